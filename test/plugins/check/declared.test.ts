import { expect, test } from 'vitest';
import { folder } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { brief, check, run } from './check.ts';

const declared = (project, own) => check(project, 'run', { sources: ['own'] }, { checks: { own } });

test('plain lines are read by default, where they name a file', async () => {
  const output = 'a.c:3:7: error: Bad. [-Wall]\na.c:4: W100 Odd.\na.c:5: note: See here.\n12:30:45: Starting\n';
  const { diagnostics } = await run(folder({ 'a.c': '', output }), 'cat output; exit 1');
  expect(diagnostics).toMatchObject([
    { file: 'a.c', line: 3, column: 7, code: '-Wall', message: 'Bad.' },
    { file: 'a.c', line: 4, column: 0, code: 'W100', message: 'Odd.' },
  ]);
});

test('a pattern is read from its folder, whatever the exit code, and its fix is run there', async () => {
  const own = {
    run: 'grep -Hn TODO *.txt | sed "s/^/in /"; true',
    cwd: 'docs',
    pattern: '^in (?<file>[^:]+):(?<line>\\d+):(?<code>TODO) (?<message>.*)',
    fix: 'sed -i.bak /TODO/d *.txt && rm *.bak',
  };
  const project = folder({ 'docs/a.txt': 'Text\nTODO more\n' });
  const { diagnostics } = await declared(project, own);
  expect(diagnostics).toMatchObject([{ source: 'own', file: 'docs/a.txt', line: 2, code: 'TODO', message: 'more' }]);
  const fixed = await check(project, 'fix', { diagnostics, typescript_fixes: [] }, { checks: { own } });
  expect(fixed.applied).toEqual([{ tool: 'own', fix: own.fix, count: 1 }]);
  expect((await declared(project, own)).clean).toBe(true);
});

needs('ruff').for(['sarif', 'rdjson', 'junit'])('a report in %s is read, and fails the check', async (format) => {
  const run = `ruff check --no-cache --isolated --select F --output-format ${format}`;
  const { diagnostics, jobs } = await declared(folder({ 'api/a.py': 'import os\n' }), { run, format, cwd: 'api' });
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining('unused') }]);
  expect(jobs).toMatchObject([{ passed: false, evidence: 'complete' }]);
});

test.each(['sarif', 'checkstyle', 'junit', 'rdjson'])('silence is no clean %s report', async (format) => {
  expect(brief(await declared(folder(), { run: 'true', format }))).toEqual(['unreadable :0']);
});

test('a whole report does not vouch for a cut one beside it', async () => {
  const project = folder({ output: '<checkstyle/>\n<checkstyle><file name="a">' });
  expect(brief(await declared(project, { run: 'cat output', format: 'checkstyle' }))).toEqual(['unreadable :0']);
});

test.each([
  [{ run: 'true', pattern: '(?<file>' }, 'checks.own.pattern'],
  [{ run: 'true', pattern: '.*' }, 'checks.own.pattern'],
  [{ run: 'true', format: 'sarif', pattern: '(?<file>.*)' }, 'checks.own.format'],
  [{ run: 'true', cwd: 'absent' }, 'checks.own.cwd'],
])('%j is refused, with the key to correct', async (own, key) => {
  await expect(declared(folder(), own)).rejects.toMatchObject({
    code: 'bad-config',
    hint: expect.stringContaining(key),
  });
});
