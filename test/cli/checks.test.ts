import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

const SCRIPTS = {
  'package.json': JSON.stringify({ scripts: { 'check-types': 'tsc -p app --noEmit', deploy: 'ship' } }),
};
const PLAN =
  /CHECKS\n {2}tsc\n {4}\. {2}tsc -p app --noEmit {2}from npm run check-types\n\nLEFT OUT\n {2}It may deploy.*\n {4}npm run deploy\n/;

test.each(['checks', 'init'])('%s prints the plan, with what is left out and why', async (command) => {
  const project = folder(SCRIPTS);
  project.install('typescript');
  expect(await fixbook(project, [command])).toMatchObject({ exit: 0, stdout: expect.stringMatching(PLAN) });
});

test('--json gives the same as data, and nothing is written', async () => {
  const project = folder(SCRIPTS);
  expect((await fixbook(project, ['checks', '--json'])).json).toMatchObject({
    checks: [{ name: 'tsc', jobs: [{ tool: 'tsc', folder: '.', command: 'tsc -p app --noEmit' }] }],
    left_out: [{ what: 'npm run deploy', kind: 'other' }],
  });
  expect(Object.keys(project.contents())).toEqual(['package.json']);
});

test.each([
  ['@biomejs/biome', { 'biome.json': '{}\n' }, ['biome', 'ci', '.']],
  ['prettier', { '.prettierrc': 'tabWidth: 4\nprintWidth: 60\n' }, ['prettier', '--check', '.']],
])('the files that init writes pass %s', async (name, files, [program, ...args]) => {
  const project = folder(files);
  project.install(name);
  await fixbook(project, ['init', '--hooks', '--agent', 'claude']);
  const { status, stderr } = spawnSync(project.path(`node_modules/.bin/${program}`), args, {
    cwd: project.root,
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  expect((await fixbook(project, ['check', 'health-fix'])).exit).toBe(0);
});
