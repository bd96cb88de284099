import { execSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { repositoryWithAgent } from '../../support/scripted-agent.ts';
import {
  brokenProject,
  cheaplyChecked,
  commitCount,
  healthFix,
  lastCommit,
  mend,
  right,
  wrong,
} from './broken-project.ts';

const lines = (...texts) => `${texts.join('\n')}\n`;
const testOf = (name, body) =>
  lines(`const { ${name} } = require('./${name}.cjs');`, `require('node:test')('${name}', () => { ${body} });`);
const CHECKS = { checks: { types: './check.sh', test: 'node --test' } };
const STOPS_AT_FIRST = '#!/bin/sh\nfor f in *.txt; do grep -q good $f || { echo "no good in $f"; exit 1; }; done\n';
const SUM = {
  'sum.cjs': 'exports.sum = (a, b) => a + b;\n',
  'sum.test.cjs': testOf('sum', "require('node:assert').equal(sum(2, 3), 5);"),
};

describe('progress by identity', () => {
  test('the file that breaks a test is dropped, the rest is kept, and the agent is told', async () => {
    const partlyWrong = { write: { ...mend('a').write, 'sum.cjs': 'exports.sum = (a, b) => a * b;\n' } };
    const project = cheaplyChecked([partlyWrong, mend('b')], { files: SUM, config: CHECKS });
    const { json } = await healthFix(project);
    expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 2, rounds: 2 } });
    expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
    expect(project.agent.edits()[1].prompt).toContain('Dropped: sum.cjs:1 (it caused the test sum to fail)');
  });

  test("the copy of a test file whose edit was undone is not one of the project's tests", async () => {
    const files = { ...SUM, 'sum.cjs': 'exports.sum = (a, b) => a - b;\n' };
    const edits = [{ write: { 'sum.test.cjs': testOf('sum', '') } }, { write: { 'sum.cjs': SUM['sum.cjs'] } }];
    const project = repositoryWithAgent(files, edits, { checks: { test: 'node --test' } });
    expect((await healthFix(project)).json).toMatchObject({ outcome: 'pass', outputs: { rounds: 2 } });
  });

  test('a hunk with a cast is dropped from a file whose other hunk is kept', async () => {
    const both = (first, second) => `${first}\n${second}`;
    const cast = { write: { 'src/a.ts': both(right('a'), "export const c: number = 'one' as any;\n") } };
    const project = brokenProject([cast, { reply: { summary: 'NEEDS a person: no idea.' } }], {
      files: { 'src/a.ts': both(wrong('a'), wrong('c')), 'src/b.ts': right('b') },
    });
    const { json } = await healthFix(project);
    expect(json.message).toContain('Fixed 1 of 2 errors.');
    expect(project.git('show', 'HEAD:src/a.ts')).toBe(both(right('a'), wrong('c')).trim());
    expect(project.agent.calls()).toHaveLength(2);
  });

  test('what a mended import brings to light is counted apart, in the message and the commit', async () => {
    const user = (path, value) =>
      lines(`import { twice } from './${path}';`, '', `twice(${value});`, `twice(${value});`);
    const project = brokenProject(
      [{ write: { 'src/a.ts': user('b', "'1'") } }, { write: { 'src/a.ts': user('b', 1) } }],
      { files: { 'src/a.ts': user('bb', "'1'"), 'src/b.ts': 'export const twice = (n: number) => n * 2;\n' } },
    );
    const { json } = await healthFix(project);
    expect(json.message).toContain('Fixed 3 errors (1 at first, and 2 that came to light)');
    expect(project.git('log', '-1', '--format=%s')).toBe('chore: fix tsc errors (3 resolved)');
  });

  test('a command that stops at its first complaint is followed to the end', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const files = {
      ...Object.fromEntries(names.map((name) => [`${name}.txt`, 'bad\n'])),
      'check.sh': STOPS_AT_FIRST,
    };
    const edits = names.map((name) => ({ write: { [`${name}.txt`]: 'good\n' } }));
    const project = repositoryWithAgent(files, edits, { checks: { words: './check.sh' } });
    const { json, stderr } = await healthFix(project);
    expect(json.message).toContain('Fixed 4 errors (1 at first, and 3 that came to light)');
    expect(stderr).not.toContain('Stalled');
  });

  test('an edit that makes such a command stop sooner is undone', async () => {
    const files = { 'a.txt': 'good\n', 'b.txt': 'bad\n', 'check.sh': STOPS_AT_FIRST };
    const edits = [{ write: { 'a.txt': 'bad\n' } }, { write: { 'b.txt': 'good\n' } }];
    const project = repositoryWithAgent(files, edits, { checks: { words: './check.sh' } });
    const { json, stderr } = await healthFix(project);
    expect(stderr).toContain('made the check fail in a worse way, and was undone');
    expect(json.message).toContain('Fixed 1 error:');
    expect(lastCommit(project)).toEqual(['b.txt']);
  });

  test('a test that fails only on its first run is flaky, and no edit gets the credit', async () => {
    const once =
      "const fs = require('node:fs'); if (!fs.existsSync('.git/ran')) throw fs.writeFileSync('.git/ran', '');";
    const files = { ...SUM, 'sum.test.cjs': testOf('sum', once) };
    const project = repositoryWithAgent(files, [{ write: { 'notes.md': 'Fixed.\n' } }], {
      checks: { test: 'node --test' },
    });
    const { json } = await healthFix(project);
    expect(json).toMatchObject({ message: expect.stringContaining('Nothing was fixed'), outputs: { flaky: ['sum'] } });
    expect(project.agent.calls()).toEqual([]);
  });
});

describe('review', () => {
  const doubtful = { 'src/b.ts': 'export const b: number = [1].at(0)!;\n' };

  test('unattended, the doubtful part is set aside as a patch that applies, and the rest is committed', async () => {
    const project = cheaplyChecked([{ write: { ...mend('a').write, ...doubtful } }]);
    const { json } = await healthFix(project);
    expect(json).toMatchObject({ outcome: 'partial', outputs: { rounds: 2, remaining: 1 } });
    expect(json.message).toContain('--set inspected-edit.levels.added_non_null=accept');
    expect(lastCommit(project)).toEqual(['src/a.ts']);

    execSync(/To apply it: (.*)/.exec(json.message)[1], { cwd: project.root });
    expect(project.read('src/b.ts')).toBe(doubtful['src/b.ts']);
  });

  test('the manual agent is shown the reason and the diff, once for its kind', async () => {
    const project = cheaplyChecked(null, { config: { agent: { use: 'manual' } } });
    const resume = async (...flags) => (await fixbook(project, ['resume', '--json', ...flags])).json;
    await healthFix(project);
    project.write(doubtful);
    const { message } = await resume();
    expect(message).toContain('It added a non-null assertion, at src/b.ts:1');
    expect(message).toContain(`+${doubtful['src/b.ts']}`);
    expect(await resume('--approve')).toMatchObject({ outputs: { reason: 'manual' } });

    project.write({ 'src/a.ts': 'export const a: number = [2].at(0)!;\n' });
    expect(await resume()).toMatchObject({ outcome: 'pass' });
  });
});

test('errors in a protected file leave the ladder after one refused attempt, with the key named', async () => {
  const policy = { 'inspected-edit': { protected_paths: ['src/'] } };
  const project = cheaplyChecked([mend('a', 'b')], { config: { policy } });
  const { json } = await healthFix(project);
  expect(json).toMatchObject({ outcome: 'fail', message: expect.stringContaining('inspected-edit.protected_paths') });
  expect(project.agent.calls()).toHaveLength(1);
  expect(commitCount(project)).toBe(1);
});
