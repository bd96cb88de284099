import { expect, test } from 'vitest';
import { harnessPlugin } from '../../../plugins/harness/index.ts';
import { runPlaybook } from '../../../runtime/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';
import { ACTIVE } from './harnessed.ts';

const COMMANDS = [
  'npm test',
  'npm run test:auth -- --color no',
  'CI=1 NAME="a b" npm test',
  'cd api && make all',
  'go test ./...',
  'pytest -k "login and not slow"',
  'test -f dist/app.js && echo the build is OK',
  './scripts/smoke.sh',
  'node scripts/проверка.js',
  '(cd api && npm test) # it is slow',
];
const WORDS = [
  'make sure login persists',
  'go to /settings',
  'test login flow',
  'Make coffee',
  'User can log in',
  "node doesn't crash when it's idle",
  'npm test should pass',
  'npm test (42 tests)',
  'npm test - 12 passed',
  'npm run build ✅',
  'npm test が通ること',
  'mvn compile SUCCESS',
  'node starts.',
  'ログインできる',
  'N/A',
];

/** Only chooses: nothing is run, and the programs are the project's own stand-ins. */
async function choose(verification) {
  const programs = ['make', 'go', 'mvn', 'pytest'].map((name) => [`node_modules/.bin/${name}`, '#!/bin/sh\n']);
  const { root } = folder({
    ...Object.fromEntries(programs),
    'scripts/smoke.sh': '#!/bin/sh\n',
    [ACTIVE]: JSON.stringify({ features: [{ id: 'a', verification }] }),
  });
  const { feature } = await act(harnessPlugin, 'find', { id: 'a' }, { root });
  const inputs = { statements: feature.verification, verify: './check' };
  return (await runPlaybook('inherit-verification', { cwd: root, inputs })).outputs;
}

test('of the custom entries, commands are kept and words are set aside', async () => {
  const { commands, not_checked } = await choose({ custom: [...COMMANDS, ...WORDS] });
  expect([commands.custom, not_checked]).toEqual([COMMANDS, WORDS]);
});

test('a named slot is judged in the same way', async () => {
  const { commands, not_checked } = await choose({ build: COMMANDS, lint: WORDS });
  expect(commands).toMatchObject({ build: COMMANDS.join(' && '), lint: null });
  expect(not_checked).toEqual(WORDS.map((text) => `lint: ${text}`));
});

test.each([['npm test'], [['npm test']], [{ smoke: 'npm test' }]])('%j has no named slot', async (verification) => {
  const { commands, not_checked } = await choose(verification);
  expect([commands.custom, not_checked]).toEqual([[], [expect.stringContaining('npm test')]]);
});
