import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { repository } from '../../support/project.ts';
import * as h from './harnessed.ts';

test("a failed attempt is recorded and restored, and the next is committed without the user's work", async () => {
  const stray = { ...h.WRONG, write: { ...h.WRONG.write, 'src/stray.js': 'export const a = 1;\n' } };
  const project = h.harnessed([stray, h.RIGHT], { feature: { ...h.WITH_BUILD, name: 'セッション 🔑' } });
  project.write({ 'notes.txt': 'mine\n', 'README.md': 'staged\n' });
  project.git('add', 'README.md');
  const { json, stderr } = await project.fix('feature-001', h.BUG);

  const branch = 'fix/feature-001-token-expiry-comes-at-once';
  const commit = project.git('rev-parse', branch);
  expect(json).toMatchObject({ outcome: 'verified', exit: 0, outputs: { fix: h.ID, branch, commit, attempts: 2 } });
  expect(project.git('log', '-1', '--format=%B')).toBe(
    `fix(feature-001): ${h.BUG}\n\nConverted the units.\n\nVerification passed:\n- Build: ✅\n- Tests: ✅\n- Lint: not checked\n- Typecheck: not checked\n\nRelated to #1`,
  );
  expect(project.committed()).toEqual([h.ACTIVE, h.FAILURES, h.SUCCESSES, 'src/token.js']);
  expect(project.git('status', '--short')).toBe('M  README.md\n?? .claude-harness/loops/\n?? notes.txt');
  h.expectAlignedBox(stderr);
  h.expectAlignedBox(json.message);

  const [fix, loop] = [project.json(h.ACTIVE).fixes[0], project.json(h.STATE)];
  const [failure, success] = [project.json(h.FAILURES).entries[1], project.json(h.SUCCESSES).entries[0]];
  for (const [kind, record] of Object.entries({ fix, loop, failure, success })) h.expectRecord(kind, record);
  expect(fix).toMatchObject({ status: 'passing', phase: 'complete', attempts: 2, github: { branch } });
  expect(loop).toMatchObject({ status: 'completed', attempt: 2, finalCommit: commit });
  expect(loop.history).toMatchObject([{ result: 'failed', filesCreated: ['src/stray.js'] }, { result: 'passed' }]);
  expect(failure.rootCause).toContain('expiry has not come after a minute');
  expect(success).toMatchObject({ patterns: ['exp is in seconds'], verificationResults: { lint: 'not_checked' } });
  expect(project.agent.edits()[1].prompt).toMatch(/Stored exp in milliseconds[\s\S]*Attempt 1: 比較を厳密にした/);
});

test('the example is fixed by hand, as its README says, and a dry run first changes nothing', async () => {
  const project = repository(h.example);
  const before = project.contents();
  const dry = await fixbook(project, ['run', 'fix', 'feature-001', h.BUG, '--dry-run']);
  expect([dry.exit, project.contents(), project.git('branch')]).toEqual([0, before, '* main']);
  expect(dry.stderr).toContain('Would run npm test.');
  expect(dry.stdout).not.toContain('PASSED');

  expect((await fixbook(project, ['run', 'fix', 'feature-001', h.BUG])).exit).toBe(3);
  expect((await fixbook(project, ['hook', 'session-start'])).stdout).toContain(`ACTIVE FIX: ${h.ID} (attempt 1/10)`);
  project.write(h.RIGHT.write);
  const { exit, stdout } = await fixbook(project, ['resume', 'last']);
  expect(exit).toBe(0);
  expect(stdout).toMatch(/FIX VERIFIED[\s\S]*not checked:[\s\S]*Sign in and reload the page/);
  expect(await fixbook(project, ['hook', 'session-start'])).toMatchObject({ exit: 0, stdout: '' });
});

test("a fix in a file that holds the user's edits is verified, and stays uncommitted", async () => {
  const project = h.harnessed([
    { shell: "sed -i.bak 's/token.exp <=/token.exp * 1000 <=/' src/token.js && rm src/*.bak" },
  ]);
  project.write({ 'src/token.js': `${h.example['src/token.js']}export const mine = 1;\n` });
  const { json } = await project.fix('feature-001', h.BUG);
  expect(json).toMatchObject({ outcome: 'verified', outputs: { commit: null } });
  expect(json.message).toContain('Uncommitted work was already in src/token.js');
  expect(project.read('src/token.js')).toMatch(/\* 1000[\s\S]*mine/);
  expect(project.git('rev-list', '--count', 'HEAD')).toBe('1');
});

test('an older project gets the next number, a branch of its own in any script, and --test-pattern', async () => {
  const project = h.harnessed([h.RIGHT], {
    files: {
      '.claude-harness/feature-archive.json': JSON.stringify({
        archived: [{ id: 'feature-002', name: 'Old', verification: 'mvn compile SUCCESS' }],
        archivedFixes: [{ id: 'fix-feature-002-041' }],
      }),
      'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
      'test/other.test.js': "import { test } from 'node:test';\ntest('unrelated', () => { throw new Error('no'); });\n",
    },
  });
  project.git('branch', 'fix/feature-002-срок-истёк');
  const { json } = await project.fix('feature-002', 'Срок истёк: ~^?*', '--test-pattern', 'expiry has');
  expect(json.outputs).toMatchObject({ fix: 'fix-feature-002-042', not_checked: ['mvn compile SUCCESS'] });
  expect([json.outcome, project.git('branch', '--show-current')]).toEqual(['verified', 'fix/feature-002-срок-истёк-2']);
  expect(project.json(h.ACTIVE).fixes[0].verification.tests).toBe("npm test -- '--test-name-pattern=expiry has'");
});
