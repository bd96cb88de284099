import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { repository } from '../support/project.ts';
import { needs } from '../support/tools.ts';
import { phased } from './phased-playbook.ts';
import { openReport } from './report-browser.ts';

const inBrowser = needs('chromium');

/** A project whose playbook starts at `first`, and whose agent is this script. */
function projectWith(states, { agent = '', top = '', files = {} } = {}) {
  return repository({
    'a.txt': 'one\n',
    'agent.cjs': `const fs = require('node:fs');\n${agent}`,
    '.fixbook/config.yaml': 'agent: { use: command, command: [node, agent.cjs] }',
    'p.yaml': `playbook: p\nformat: 1\n${top}\nstart: first\nstates:\n  done: { outcome: pass }${states}`,
    ...files,
  });
}
const EDIT = '\n  first: { do: agent.edit, with: { prompt: Edit it. }, next: done }';
const WRITE_TWO = "fs.writeFileSync('a.txt', 'two\\n');";

inBrowser('markup in prompts, replies, file names and diffs stays text, and secrets are hidden', async () => {
  const markup = '<img src=x><script>alert(1)</script>&amp; "quoted"';
  const name = '<b>"é".txt';
  const env = { MY_TOKEN: 'not-for-the-page', MY_PRIVATE_KEY: 'first-half-of-key\nsecond-half-of-key' };
  const project = projectWith(`\n  first: { do: agent.edit, with: { prompt: '${markup}' }, next: done }`, {
    agent: `const { MY_TOKEN, MY_PRIVATE_KEY } = process.env, markup = ${JSON.stringify(markup)};
      const lines = [markup, 'x'.repeat(390) + MY_TOKEN, MY_PRIVATE_KEY, 'ghp_' + 'a'.repeat(36), 'diff --git a/z b/z'];
      fs.writeFileSync(${JSON.stringify(name)}, lines.join('\\r\\n') + '\\n');
      fs.appendFileSync('a.txt', 'more\\n');
      console.log(markup);`,
    files: { 'a.txt': `${'x'.repeat(70)}${env.MY_TOKEN}\n\n\n\n\n` },
  });
  await fixbook(project, ['run', 'p.yaml'], { env });
  const { page, json, texts } = await openReport(project, { env });
  expect(await page.locator('img, script').count()).toBe(0);
  expect(await texts('.prompt, .attempt .text')).toEqual([markup, markup]);
  expect(await texts('.file-name code')).toEqual([name, 'a.txt']);
  const added = await texts('ins');
  expect([added.length, added[0], added[5]]).toEqual([7, `+${markup}`, '+diff --git a/z b/z']);
  expect(readFileSync(json.file, 'utf8')).not.toMatch(/not-for|half-of-key|ghp_a/);
});

inBrowser('a run that waits for approval shows the question and where it stands', async () => {
  const project = projectWith(`${EDIT.replace('done', 'ask')}\n  ask: { approve: Ship it?, next: done }`, {
    agent: WRITE_TWO,
  });
  await fixbook(project, ['run', 'p.yaml']);
  const { texts } = await openReport(project);
  expect(await texts('.badge')).toEqual(['paused', 'Kept so far', 'Stopped here']);
  expect(await texts('.steps .text')).toEqual(['Ship it? Not answered.']);
  expect(await texts('.path .stopped text')).toEqual(['ask', 'approve']);
});

inBrowser("a person's edit is the attempt's diff, and an undo is said", async () => {
  const project = projectWith(EDIT);
  await fixbook(project, ['run', 'p.yaml', '--agent', 'manual']);
  project.write({ 'a.txt': 'by hand\n' });
  await fixbook(project, ['resume', 'last']);
  await fixbook(project, ['undo', 'last']);
  const { texts } = await openReport(project);
  expect(await texts('.badge')).toEqual(['undone', 'Kept until undo']);
  expect(await texts('del, ins')).toEqual(['-one', '+by hand']);
});

inBrowser('a run that was cut short inside a call shows the open attempt', async () => {
  const project = projectWith('\n  first: { call: inspected-edit, with: { prompt: Edit it. }, next: done }', {
    agent: WRITE_TWO,
  });
  const { json } = await fixbook(project, ['run', 'p.yaml', '--json']);
  const journal = `.git/fixbook/runs/${json.run}/journal.jsonl`;
  const whole = project.read(journal);
  writeFileSync(project.path(journal), whole.slice(0, whole.indexOf('"type":"spend"')));
  const { texts } = await openReport(project);
  expect(await texts('.badge')).toEqual(['interrupted', 'Unfinished', 'Stopped here']);
  expect(await texts('.prompt')).toEqual(['Edit it.']);
  // The phase is marked folded and opened, and so is the state inside it.
  expect(await texts('.path .stopped title')).toEqual(['first', '[edit]', '[edit]', 'edit']);
});

inBrowser('a failure is the reason for the restore that follows, also when the snapshots are gone', async () => {
  const project = projectWith(
    `
  first: { do: git.snapshot, set: { start: "\${{ result.id }}" }, next: edit }
  edit: { do: agent.edit, with: { prompt: Edit it. }, next: read }
  read: { do: shell.run, with: { argv: [absent-program] }, next: done }
  back: { do: git.restore, with: { snapshot: "\${{ vars.start }}" }, next: over }
  over: { outcome: error }`,
    { agent: WRITE_TWO, top: 'finally: back\nvars: { start: "" }' },
  );
  await fixbook(project, ['run', 'p.yaml']);
  rmSync(project.path('.git/fixbook/snapshots'), { recursive: true });
  project.write({ '.fixbook/config.yaml': 'agent: [broken' });
  const { json, texts } = await openReport(project);
  expect(await texts('.badge')).toEqual(['error', 'Undone']);
  expect(await texts('.attempt .failed dd')).toEqual([expect.stringContaining('absent-program')]);
  expect(await texts('.path .failed title')).toEqual(['read']);
  expect(await texts('aside li')).toEqual([expect.stringContaining('snapshots are gone')]);
  expect(json.attempts).toEqual([{ key: '2', action: 'agent.edit', fate: 'restored', files: null }]);
});

inBrowser('a long run and a huge diff give a bounded page that says what it left out', async () => {
  const project = projectWith(
    `${EDIT.replace('done', 'loop')}
  loop:
    set: { lap: "\${{ vars.lap + 1 }}" }
    next: { again: { when: vars.lap < 3000, to: loop }, enough: { to: done } }`,
    {
      top: 'vars: { lap: 0 }\nprogress: { lap: "${{ vars.lap }}", to_go: "${{ 3000 - vars.lap }}" }',
      agent: `for (let n = 0; n < 50; n++) fs.writeFileSync('big' + n, 'a line\\n'.repeat(5000));
        fs.writeFileSync('a.bin', Buffer.alloc(9));`,
    },
  );
  await fixbook(project, ['run', 'p.yaml']);
  const { page, json, texts } = await openReport(project);
  expect(statSync(json.file).size).toBeLessThan(1_500_000);
  expect(await page.locator('.steps > li[id]').count()).toBe(900);
  expect(await texts('.chart h2, .bars li:last-child .tick')).toEqual(['To go per lap', '3000']);
  expect(await texts('aside li')).toEqual([expect.stringContaining('2102 of'), expect.stringContaining('3001')]);
  expect(await texts('.gap')).toEqual(
    expect.arrayContaining(['A binary file.', '11 more files left out.', '2102 steps left out.']),
  );
});

inBrowser(
  'any write that changed files is an attempt, in a subfolder too, and a restore can bring one back',
  async () => {
    const project = projectWith('', {
      files: {
        'app/p.yaml': `
playbook: p
format: 1
start: clean
states:
  clean: { do: git.snapshot, next: good }
  good: { do: file.write, with: { path: good.txt, content: "good\\n" }, next: best }
  best: { do: git.snapshot, next: back }
  back: { do: git.restore, with: { snapshot: "\${{ steps.clean.id }}" }, next: bad }
  bad: { do: shell.run, with: { script: sleep 0.1; echo bad > bad.txt }, next: forth }
  forth: { do: git.restore, with: { snapshot: "\${{ steps.best.id }}" }, next: idle }
  idle: { do: shell.run, with: { script: "true" }, next: done }
  done: { outcome: pass }`,
      },
    });
    expect((await fixbook(project, ['run', 'p.yaml', '-C', 'app'])).stderr).not.toContain('error');
    const { json, texts } = await openReport(project);
    expect(json.attempts).toEqual([
      { key: '2', action: 'file.write', fate: 'kept', files: ['good.txt'] },
      { key: '5', action: 'shell.run', fate: 'restored', files: ['bad.txt'] },
    ]);
    expect(await texts('ins')).toEqual(['+good', '+bad']);
  },
);

inBrowser('phases are folded, and a click opens one with its states as they were written', async () => {
  const project = repository(phased);
  await fixbook(project, ['run', 'ship.yaml']);
  const { page, texts } = await openReport(project);
  const outline = '.playbook > .path';
  expect(await texts(`${outline} .node title`)).toEqual(['(start)', '[verify]', '[release]']);
  expect(await texts(`${outline} .stopped title`)).toEqual(['[release]']);

  const inside = page.locator('#phase-0-verify .path');
  expect(await inside.isVisible()).toBe(false);
  await page.locator(`${outline} a`, { hasText: 'verify' }).click();
  expect(await inside.isVisible()).toBe(true);
  expect(await texts('#phase-0-verify .path text')).toEqual(
    expect.arrayContaining(['lint', 'verify ×2', 'again', 'green']),
  );
  expect(await inside.locator('.edge').count()).toBe(4);

  const rescue = page.locator('.opens', { has: page.locator('#phase-0-rescue') });
  expect(await rescue.isVisible()).toBe(false);
  await page.locator('.all').click();
  expect([await rescue.isVisible(), await inside.isVisible()]).toEqual([true, false]);
});

test('an edit in a throwaway copy is not reported as kept', async () => {
  const project = projectWith(
    `
  first: { do: git.worktree, next: try }
  try: { call: inspected-edit, in: "\${{ steps.first.path }}", with: { prompt: Edit it. }, next: drop }
  drop: { do: git.discard, next: done }`,
    { agent: WRITE_TWO },
  );
  const { exit, stderr } = await fixbook(project, ['run', 'p.yaml']);
  expect(exit, stderr).toBe(0);
  const { json } = await fixbook(project, ['report', '--json']);
  expect(json).toMatchObject({ attempts: [{ action: 'agent.edit', fate: 'elsewhere' }], left_out: [] });
});

test('--out names the file, and a run whose playbook is lost still has a page', async () => {
  const project = projectWith('\n  first: { next: done }');
  expect((await fixbook(project, ['report'])).exit).toBe(2);
  const { json } = await fixbook(project, ['run', 'p.yaml', '--json']);
  rmSync(project.path(`.git/fixbook/runs/${json.run}/playbook.json`));
  expect((await fixbook(project, ['report', json.run, '--out', 'out/r.html'])).stdout).toBe('out/r.html\n');
  expect(project.read('out/r.html')).toContain('playbook cannot be loaded');
});
