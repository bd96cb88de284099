import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { checkout, folder } from '../support/project.ts';
import { needs } from '../support/tools.ts';
import { phased } from './phased-playbook.ts';
import { newPage } from './report-browser.ts';

const ODD_FILE = './a "b" <i>&amp; `c` #1; *d* \\N direction LR %%.yaml';

/** Every kind of state, under names that are keywords of Mermaid or DOT. */
const awkward = () =>
  folder({
    [ODD_FILE]: 'playbook: inner\nformat: 1\nstart: done\nstates: { done: { outcome: pass } }',
    'odd.yaml': `
playbook: odd
format: 1
tables: { sorts: { any: { then: { seen: true } } } }
start: graph
finally: style
states:
  graph:
    do: file.exists
    with: { path: x }
    on_error: a-b
    next:
      end: { when: result.exists, to: node }
      x--x: { when: run.dry_run, to: node }
      class: { to: subgraph }
  node: { call: '${ODD_FILE}', next: a_b }
  subgraph: { table: sorts, each: [{}], next: a_b }
  a_b: { approve: Sure?, next: default }
  default: { next: end }
  end: { outcome: pass }
  a-b: { outcome: fail, exit: 1 }
  style: { outcome: error }
`,
  });

const squeezed = (texts) =>
  texts
    .map((text) => text.replace(/\s/g, ''))
    .filter(Boolean)
    .sort();
const STATES = [
  'graph file.exists',
  `node call ${ODD_FILE}`,
  'subgraph table sorts · each',
  'a_b approve',
  'default',
  'end pass, exit 0',
  'a-b fail, exit 1',
  'style error, exit 2',
  'any other error',
];
const RULES = ['end x--x', 'class', 'on_error', 'finally'];

async function drawnByMermaid(source) {
  const page = await newPage();
  await page.addScriptTag({ path: join(checkout, 'node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js') });
  await page.evaluate(async (text) => {
    document.body.innerHTML = (await globalThis.mermaid.render('drawn', text)).svg;
  }, source);
  return page;
}

needs('chromium')('Mermaid draws keywords and punctuation as they were written', async () => {
  const page = await drawnByMermaid((await fixbook(awkward(), ['graph', 'odd.yaml'])).stdout);
  expect(squeezed(await page.locator('.node').allTextContents())).toEqual(squeezed([...STATES, 'start']));
  expect(squeezed(await page.locator('g.edgeLabel').allTextContents())).toEqual(squeezed(RULES));
  expect(await page.locator('path.edge-pattern-dotted').count()).toBe(2);
});

needs('chromium')('Mermaid draws every state of health-fix', async () => {
  const { json } = await fixbook(folder(), ['graph', 'health-fix', '--all', '--json']);
  const page = await drawnByMermaid(json.graph);
  const markers = 2 + json.phases.filter(({ on_error }) => on_error).length;
  expect(await page.locator('.node').count()).toBe(json.states.length + markers);
});

needs('chromium')('the SVG is a valid file with the same words, and a colour for each kind', async () => {
  const project = awkward();
  const { stdout } = await fixbook(folder(), ['graph', 'odd.yaml', '-C', project.root, '--out', 'art/odd.svg']);
  expect(stdout.trim()).toBe(project.path('art/odd.svg'));
  const page = await newPage();
  await page.goto(`file://${project.path('art/odd.svg')}`);
  const drawn = await page.evaluate(() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const words = (selector) =>
      all(selector).map((one) =>
        all('text', one)
          .map((text) => text.textContent)
          .join(''),
      );
    return {
      root: document.documentElement.namespaceURI,
      states: words('.node'),
      rules: words('.edge'),
      dashed: all('.edge [stroke-dasharray]').length,
      fills: new Set(all('.node:not(.entry, .uncaught) > :nth-child(2)').map((one) => one.getAttribute('fill'))).size,
    };
  });
  expect(drawn).toMatchObject({ root: 'http://www.w3.org/2000/svg', dashed: 2, fills: 7 });
  expect(squeezed(drawn.states)).toEqual(squeezed(STATES));
  expect(squeezed(drawn.rules)).toEqual(squeezed(RULES));
});

test('phases are folded but for those that are opened, and states are drawn as they were written', async () => {
  const { json } = await fixbook(folder(phased), [
    'graph',
    'ship.yaml',
    '--open',
    'verify',
    '--format',
    'dot',
    '--json',
  ]);
  expect(
    json.graph
      .match(/"[^"]+" -> "[^"]+"/g)
      .join('\n')
      .replaceAll('"', '')
      .split('\n'),
  ).toEqual([
    '(start) -> lint',
    'lint -> verify',
    'verify -> verify',
    'verify -> [release]',
    '[release] -> done',
    '[release] -> [rescue]',
    '[verify] -> [rescue]',
  ]);
  for (const words of ['if policy.lint', '• tests: shell.run', '3. fail, exit 1 · if !steps', 'after: file.exists'])
    expect(json.graph).toContain(words);
  expect(json.graph).not.toMatch(/:(if|error|failure|\d)|version/);
  expect(json.states.map(({ name }) => name).sort()).toEqual(['done', 'gave_up', 'lint', 'read', 'verify', 'version']);
});

needs('chromium')('Mermaid draws folded and open phases', async () => {
  const page = await drawnByMermaid((await fixbook(folder(phased), ['graph', 'ship.yaml', '--open', 'verify'])).stdout);
  expect(await page.locator('.cluster').allTextContents()).toEqual(['verify']);
  expect(squeezed(await page.locator('.node').allTextContents())).toEqual(
    expect.arrayContaining([
      ...squeezed(['release Name the release. 2 states', 'lint if policy.lint shell.run', 'any error here']),
      expect.stringMatching(/^verify1\.shell\.run.*2\.checks:branches•types/),
    ]),
  );
});

test('an override is merged in', async () => {
  const project = folder({
    '.fixbook/playbooks/health-fix.yaml':
      'extends: health-fix\nstart: ask\nstates:\n  ask: { approve: Begin?, next: choose_checks }',
  });
  const { json } = await fixbook(project, ['graph', 'health-fix', '--format', 'dot', '--all', '--json']);
  expect(json.states).toContainEqual({ name: 'ask', kind: 'approve', subject: null, each: false, exit: null });
  expect(json.graph).toContain('"(start)" -> "ask"');
  expect(json.graph).toContain('"ask" -> "choose_checks"');
});

test.each([
  [['health-fx'], 'health-fix'],
  [['health-fix', '--open', 'nothing'], 'has no phase "nothing"'],
  [['health-fix', '--format', 'png'], 'mermaid'],
  [['health-fix', '--out', '.'], 'That path is a folder'],
])('graph %j exits 2 with a remedy', async (args, remedy) => {
  const { exit, stderr } = await fixbook(folder(), ['graph', ...args]);
  expect(exit).toBe(2);
  expect(stderr).toContain(remedy);
});

test("a folded phase's arrow counts its unnamed moves, so that a named one does not seem the only way", async () => {
  const project = folder({
    'two.yaml': `
start: pick
phases:
  work:
    states:
      pick: { next: { at_once: { when: run.dry_run, to: done }, later: { to: wait } } }
      wait: { next: done }
states: { done: { outcome: pass } }
`,
  });
  expect((await fixbook(project, ['graph', 'two.yaml'])).stdout).toMatch(/at_once.*1 more/);
});
