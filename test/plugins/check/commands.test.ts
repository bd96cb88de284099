import { expect, test } from 'vitest';
import { checkPlugin } from '../../../plugins/check/index.js';
import { provisionsOf } from '../../../runtime/project/provisions.js';
import { folder } from '../../support/project.js';
import { brief, check, run } from './check.js';

const TSC_LINE = 'a.ts(1,1): error TS2322: Wrong.';
const PASSES = '#!/bin/sh\n';

test('a command that exits 0 has no errors, whatever it prints', async () => {
  expect(await run(folder(), `echo '${TSC_LINE}'`)).toMatchObject({
    clean: true,
    checks: [{ status: 'clean', exit_code: 0 }],
  });
});

test('output that cannot be read is one printable error, the same from run to run', async () => {
  const project = folder({
    build: '#!/bin/sh\nseq 500\nprintf "\\033[31mfailed\\033[0m\\007 in $$ms at $(mktemp -u)\\n"\nexit 3\n',
  });
  const [first, second] = [await run(project, './build'), await run(project, './build')];
  expect(first.diagnostics).toMatchObject([{ kind: 'unreadable', severity: 'error', tool: 'command' }]);
  expect(first.diagnostics[0].message).toMatch(
    /^`.\/build` failed with exit code 3\..*\n500\nfailed in \d+ms at \S+$/s,
  );
  expect(second.diagnostics[0].message).not.toBe(first.diagnostics[0].message);
  expect(second.diagnostics[0].fingerprint).toBe(first.diagnostics[0].fingerprint);
});

test.each([
  ['times out', 'sleep 60', '300ms'],
  ['is killed', 'kill -9 $$', '1m'],
])('a command that %s is unreadable, though it had printed errors', async (_, ending, timeout) => {
  expect(brief(await run(folder(), `echo '${TSC_LINE}'; ${ending}`, { timeout }))).toEqual(['unreadable :0']);
});

test.each(['exit 0', 'echo []; exit 2', 'echo \'[{"code":\'; exit 1'])(
  'a checker that does `%s` is unreadable',
  async (script) => {
    expect(brief(await run(folder({ '.venv/bin/ruff': `#!/bin/sh\n${script}\n` }), 'ruff'))).toEqual(['unreadable :0']);
  },
);

test.each(['no-such-program --flag', 'npm run absent', 'argv'])('%s is a missing tool', async (source) => {
  const config = { checks: { argv: ['no-such-program'] } };
  const running = check(folder({ 'package.json': '{}' }), 'run', { sources: [source] }, config);
  await expect(running).rejects.toMatchObject({ code: 'missing-tool', hint: expect.stringContaining('Install') });
});

test('a missing checker is an error with its remedy', async ({ onTestFinished }) => {
  const { PATH } = process.env;
  onTestFinished(() => void Object.assign(process.env, { PATH }));
  process.env.PATH = '';
  await expect(run(folder(), 'eslint')).rejects.toMatchObject({
    code: 'missing-tool',
    hint: expect.stringContaining('npm install'),
  });
});

test('no sources, a path that is absent and a path outside the project are refused', async () => {
  const project = folder({ '.venv/bin/ruff': PASSES });
  await expect(check(project, 'run', { sources: [] })).rejects.toMatchObject({ code: 'nothing-checked' });
  await expect(run(project, 'ruff', { paths: ['absent.py'] })).rejects.toMatchObject({ code: 'nothing-checked' });
  await expect(run(project, 'ruff', { paths: ['../a.py'] })).rejects.toMatchObject({ code: 'outside-project' });
});

test("paths arrive as arguments, and the project's own programs come first", async () => {
  const project = folder({ 'node_modules/.bin/ls': '#!/bin/sh\nprintf "%s\\n" "$@" > arguments\n', 'app/a': '' });
  await run({ root: project.path('app') }, 'ls -l', { paths: ['a b', '$(echo x);', '-r'] });
  expect(project.read('app/arguments')).toBe('-l\na b\n$(echo x);\n./-r\n');
});

test.each([
  ['tsc+lint', ['tsc', 'lint']],
  ['tsc + npm test', ['tsc', 'npm test']],
  ['npm run build+npm test+lint', ['npm run build', 'npm test', 'lint']],
  ['lint+g++ x.c', ['lint', 'g++ x.c']],
  ['echo a+b +lint "x+tsc"', ['echo a+b +lint "x+tsc"']],
  ['tsc+tsc', ['tsc']],
])('%s names the checks %j', async (entry, names) => {
  const project = folder({ 'node_modules/.bin/npm': PASSES, 'node_modules/.bin/g++': PASSES });
  const { checks } = await check(project, 'run', { sources: [entry] }, { checks: { tsc: 'true', lint: ['true'] } });
  expect(checks.map(({ source }) => source)).toEqual(names);
});

test('commands run one after another', async () => {
  const sources = ['sleep 0.1; touch first', 'test -e first'];
  expect((await check(folder(), 'run', { sources })).clean).toBe(true);
});

test('a dry run skips commands, and assumes an error that a later measurement finds fixed', () => {
  const { effectOf, standIn } = checkPlugin.actions.run;
  const provided = provisionsOf([]);
  const effect = (source, checks = {}) => effectOf({ sources: [source] }, { provided, settings: () => checks });
  expect([effect('eslint+tsc'), effect('tsc+npm test'), effect('tsc', { tsc: 'make' })]).toEqual([
    'measure',
    'write',
    'write',
  ]);
  const { diagnostics: baseline } = standIn({ sources: ['tsc'] });
  expect(baseline).toMatchObject([{ message: expect.stringContaining('placeholder') }]);
  expect(standIn({ sources: ['tsc'], baseline })).toMatchObject({ clean: true, fixed: baseline });
});

test('a command that throws its exit code away is judged by its output', async () => {
  const project = folder({ log: 'a.ts(1,7): error TS2322: Wrong.\n' });
  expect(brief(await run(project, 'cat log | tee copy'))).toEqual(['finding a.ts:1 TS2322']);
  expect((await run(project, 'echo fine || true')).clean).toBe(true);
  await expect(run(project, 'no-such-checker || true')).rejects.toMatchObject({ code: 'missing-tool' });
});
