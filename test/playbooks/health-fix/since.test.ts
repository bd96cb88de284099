import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { loopbackGitHub } from '../../support/github.ts';
import { repositoryWithAgent } from '../../support/scripted-agent.ts';
import { brokenProject, cheaplyChecked, healthFix, lastCommit, mend, right, wrong } from './broken-project.ts';

const SINCE = ['--since', 'base'];
const failing = (name) => `export function ${name}(): number {\n  return '${name}';\n}\n`;
const working = (name) => `export function ${name}(): number {\n  return 1;\n}\n`;

/** Commits a change on a branch that leaves `base`. */
function branchOff(project, files, removed = []) {
  project.git('branch', 'base');
  project.git('switch', '--quiet', '--create', 'topic');
  if (removed.length > 0) project.git('rm', '--quiet', ...removed);
  project.write(files);
  project.git('add', '--all');
  project.git('commit', '--quiet', '--message', 'Take prices in cents');
}

test('of 122 old errors and six that a branch adds, just the six are fixed', async () => {
  const debt = (file) => Array.from({ length: 10 }, (_, n) => failing(`old${file}_${n}`)).join('');
  const old = Object.fromEntries(Array.from({ length: 12 }, (_, file) => [`src/old${file}.ts`, debt(file)]));
  const user = (value) => `import { price } from './price';\nprice(${value});\n`;
  const env = (reads) =>
    `const env: Record<string, string> = {};\n${reads.map((read) => `env${read};\n`).join('')}export {};\n`;
  const fix = {
    'src/cart.ts': user(1),
    'src/till.ts': user(2),
    'src/new.ts': right('e') + right('f') + right('c') + right('d'),
    'src/old0.ts': working('first') + debt(0),
  };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    types: [],
    lib: ['es5'],
    noPropertyAccessFromIndexSignature: true,
  };
  const project = brokenProject([{ write: fix }], {
    files: {
      ...old,
      'tsconfig.json': JSON.stringify({ compilerOptions, include: ['src'] }),
      'src/b.ts': env(['.OLD']),
      'src/new.ts': wrong('e') + right('f'),
      'src/price.ts': 'export const price = (amount: string) => amount;\n',
      'src/cart.ts': user("'1'"),
      'src/till.ts': user("'2'"),
    },
  });
  const change = {
    'src/price.ts': 'export const price = (cents: number) => cents;\n',
    'src/new.ts': right('e') + right('f') + wrong('c') + wrong('d'),
    'src/a.ts': `// Edited.\n${wrong('renamed')}`,
    'src/b.ts': env(['.NEW', '.OLD']),
    'src/old0.ts': failing('first') + debt(0),
    'src/moved/renamed.ts': debt(1),
    'src/old2.ts': debt(2).replace(failing('old2_4'), ''),
    'src/old3.ts': failing('old2_4') + debt(3),
  };
  branchOff(project, change, ['src/old1.ts']);

  const { json } = await fixbook(project, ['run', 'health-fix', '--json', ...SINCE]);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 6, old: 122, rounds: 1, blockers: [] } });
  expect(json.message).toContain('Fixed 6 errors: tsc reports no new errors since base.');
  expect(lastCommit(project)).toEqual(['src/b.ts', ...Object.keys(fix)].sort());
  expect(project.read('src/b.ts').replaceAll('"', "'")).toBe(env(["['NEW']", '.OLD']));
  const [{ prompt }] = project.agent.edits();
  expect(prompt).toContain('Take prices in cents');
  const listed = prompt.split('## Errors')[1].split('\n## ')[0];
  expect(listed.match(/src\/\S+:\d+/g).sort()).toEqual(
    ['cart.ts:2', 'new.ts:3', 'new.ts:4', 'old0.ts:2', 'till.ts:2'].map((place) => `src/${place}`),
  );
  expect(project.git('log', '-1', '--format=%B').split('\n')).toEqual([
    'chore: fix tsc errors (6 resolved)',
    '',
    "- TS2322 Type 'string' is not assignable to type 'number'.",
    '  3 in src/new.ts, src/old0.ts',
    "- TS2345 Argument of type 'string' is not assignable to parameter of type 'number'.",
    '  2 in src/cart.ts, src/till.ts',
    "- TS4111 Property 'NEW' comes from an index signature, so it must be accessed with ['NEW'].",
    '  1 in src/b.ts',
  ]);
  expect(json.outputs.summary).toMatch(/Fixed by the built-in fixer: 1 error.*Fixed by the agent: 5 errors/s);
});

test("in a private tree and on a detached HEAD, old errors that the branch's syntax error hid stay old", async () => {
  const project = brokenProject([{ write: { 'src/c.ts': right('c') } }]);
  branchOff(project, { 'src/c.ts': 'export const c = (;\n' });
  project.git('update-ref', 'refs/remotes/origin/main', 'base');
  project.git('switch', '--quiet', '--detach');
  const { json } = await healthFix(project, ['--since', 'origin/main', '--worktree']);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 1, old: 2, rounds: 1 } });
  expect(lastCommit(project)).toEqual(['src/c.ts']);
  expect(json.outputs.commit).toBe(project.git('rev-parse', 'HEAD'));
});

test('a test that the branch broke counts, one that failed before does not, and an unreadable check is named', async () => {
  const testOf = (name, sum) =>
    `require('node:test')('${name}', () => require('node:assert').equal(require('./sum.cjs')(2, 3), ${sum}));\n`;
  const files = {
    'sum.cjs': 'module.exports = (a, b) => a + b;\n',
    'sum.test.cjs': testOf('adds', 5) + testOf('never passed', 0),
    'opaque.sh': '#!/bin/sh\necho it is broken; exit 1\n',
  };
  const fix = { write: { 'sum.cjs': 'module.exports = (x, y) => Number(x) + y;\n' } };
  const project = repositoryWithAgent(files, [fix], { checks: { test: 'node --test', opaque: './opaque.sh' } });
  branchOff(project, { 'sum.cjs': 'module.exports = (x, y) => String(x) + y;\n' });

  const { json } = await healthFix(project, SINCE);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 1, old: 2, rounds: 1 } });
  expect(json.message).toMatch(/Not checked:\n {2}opaque: It fails in the base too/);
  expect(project.agent.edits()[0].prompt.split('## Errors')[1].split('\n## ')[0]).not.toContain('never passed');
});

test("a fix on the default branch gets a branch and a pull request, and a bot's pull request gets a comment", async () => {
  const github = await loopbackGitHub();
  const odd = 'src/@team ```.ts';
  const edits = [{ write: { ...mend('a', 'b').write, [odd]: right('c') } }, mend('d')];
  const project = cheaplyChecked(edits, { files: { [odd]: wrong('c') } });
  const remote = github.host(project);
  const start = project.git('rev-parse', 'HEAD');
  const flags = ['--set', 'pull_request=true', '--set', 'push=true'];

  const { outputs } = (await healthFix(project, flags, { env: github.env })).json;
  const [pull] = github.pulls;
  expect(pull).toMatchObject({ html_url: outputs.pull_request, title: outputs.title, base: { ref: 'main' } });
  expect([remote.git('rev-parse', 'main'), remote.git('rev-parse', pull.head.ref)]).toEqual([start, outputs.commit]);
  expect(pull.body).toMatch(/### Fixed by the agent: 3 errors\n\n````\n.*\n {2}3 in src\/@team ```\.ts.*\n````\n/);

  branchOff(project, { 'src/d.ts': wrong('d') });
  project.git('push', '--quiet', 'origin', 'topic');
  const theirs = github.addPull({ head: 'topic', body: 'Bumps it.', user: { login: 'dependabot[bot]', type: 'Bot' } });
  expect((await healthFix(project, [...flags, ...SINCE], { env: github.env })).exit).toBe(0);
  expect(github.pulls).toHaveLength(2);
  expect(theirs.body).toBe('Bumps it.');
  expect(theirs.comments).toMatchObject([
    { body: expect.stringContaining('1 of 1 error that this branch introduced') },
  ]);
});
