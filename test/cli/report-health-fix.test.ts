import { expect } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { folder, repository } from '../support/project.ts';
import { needs } from '../support/tools.ts';
import { openReport } from './report-browser.ts';

const AGENT = `
import { execSync } from 'node:child_process';
import fs from 'node:fs';
if (JSON.parse(fs.readFileSync(process.env.FIXBOOK_REQUEST)).mode === 'ask') process.exit();
const counter = new URL('count', import.meta.url);
fs.appendFileSync(counter, '.');
const round = fs.statSync(counter).size;
const [from, to] = [["'1'", '1'], ['b;', 'b + nothing;'], ["'2'", "'two'"], ["'2'", '2']][round - 1];
fs.writeFileSync('a.ts', fs.readFileSync('a.ts', 'utf8').replace(from, to));
if (round === 3) execSync('git commit -qam sneaked');
console.log(JSON.stringify({ summary: 'Edit ' + round, cost_usd: 0.25 }));
`;

needs('chromium')('a health-fix run that progresses, regresses and is rejected is told in full', async () => {
  const project = repository({
    'tsconfig.json': '{ "compilerOptions": { "strict": true, "noEmit": true, "lib": ["es5"], "types": [] } }',
    'a.ts': "export const a: number = '1';\nexport const b: number = '2';\nexport const c = a + b;\n",
    '.fixbook/config.yaml': `
agent: { use: command, command: [node, ${folder({ 'agent.mjs': AGENT }).path('agent.mjs')}] }
policy: { health-fix: { flat_rounds: 5 } }`,
  });
  project.install('typescript');
  const { exit, stderr } = await fixbook(project, ['run', 'health-fix']);
  expect(exit, stderr).toBe(0);
  const { page, json, texts } = await openReport(project);

  expect(project.git('status', '--porcelain', '--untracked-files=all')).toBe('');
  expect(json.left_out).toEqual([]);
  expect(await texts('h1')).toEqual(['health-fix pass']);
  expect(await texts('.figures dd')).toEqual([
    expect.stringMatching(/s$/),
    '$1.00',
    String(json.spent.agent_calls),
    expect.any(String),
  ]);

  expect(await texts('.chart h2')).toEqual(['Errors per round']);
  expect(await texts('.tick')).toEqual(['start', '1', '2', '3', '4']);
  expect(await texts('.plot')).toEqual(['2', '1', '1', '1', '0']);
  expect(await texts('.undone .tick')).toEqual(['2', '3']);

  const edits = '.attempt:has(.prompt)';
  expect(await texts(`${edits} .badge`)).toEqual(['Kept', 'Undone', 'Undone', 'Kept']);
  expect(await texts(`${edits} ins`)).toEqual([
    '+export const a: number = 1;',
    '+export const c = a + b + nothing;',
    "+export const b: number = 'two';",
    '+export const b: number = 2;',
  ]);
  expect(await texts(`${edits} .held dt`)).toEqual(['✓ progress', '✓ regressing', '✓ moved_head', '✓ progress']);
  expect((await texts(`${edits} .said`)).slice(2, 4)).toEqual([
    expect.stringContaining('Assumed'),
    expect.stringContaining('from 1 to 2'),
  ]);
  expect((await texts('.prompt'))[0]).toContain('TS2322');

  const path = '.playbook[open] .path';
  expect(await texts(`${path} .node text`)).toEqual(expect.arrayContaining(['attempt ×4', 'roll_back', 'pass']));
  expect(await texts(`${path} .node text`)).not.toContain('give_up');
  expect(await texts('.playbook > summary b')).toContain('inspected-edit');

  await page.locator('.playbook[open] > .path a', { hasText: 'keep_or_undo' }).click();
  await page.locator('#phase-0-keep_or_undo .path a', { hasText: 'roll_back' }).click();
  expect(await page.locator('li:target .step').innerText()).toContain('roll_back');
  expect(await page.locator('li:target').isVisible()).toBe(true);
  await page.locator('.playbook[open] .all').click();
  await page.locator('.playbook[open] > .whole a', { hasText: /^\s*record/ }).click();
  expect(await page.locator('#phase-0-record .untaken text', { hasText: /^give_up$/ }).isVisible()).toBe(true);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).not.toBe(light);

  await page.setViewportSize({ width: 360, height: 740 });
  await page.locator('details').evaluateAll((all) => all.map((one) => one.setAttribute('open', '')));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
