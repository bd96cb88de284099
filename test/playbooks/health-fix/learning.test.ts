import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder } from '../../support/project.ts';
import { cheaplyChecked, healthFix, lastCommit, mend, right, wrong } from './broken-project.ts';

/** A store in which one project has learned how to mend src/a.ts and src/b.ts. */
async function afterHardFix() {
  const data = folder();
  const memory = { env: { XDG_DATA_HOME: data.root } };
  const teacher = cheaplyChecked([{}, {}, { ...mend('a', 'b'), reply: { summary: 'They were words, not numbers.' } }]);
  await healthFix(teacher, [], memory);
  const [name] = readdirSync(data.path('fixbook/learned-fixes'));
  return { data, memory, skill: `fixbook/learned-fixes/${name}` };
}

test('a fix that took three rounds is kept, and mends another project with no agent call', async () => {
  const { data, memory, skill } = await afterHardFix();
  expect(skill).toMatch(/\/fix-ts2322-type-string/);
  expect(data.read(`${skill}/SKILL.md`)).toMatch(
    /^---\nname: fix-ts2322.*## Error Pattern.*## Root Cause.*They were words.*## Solution/s,
  );
  expect(data.read(`${skill}/fix.patch`)).toContain(`+${right('a')}`);

  const project = cheaplyChecked([{}]);
  expect((await healthFix(project, [], memory)).json).toMatchObject({ outcome: 'pass', outputs: { rounds: 0 } });
  expect(project.agent.calls()).toEqual([]);
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
});

test.each([
  [
    'does not help',
    `diff --git a/notes.md b/notes.md\n--- a/notes.md\n+++ b/notes.md\n@@ -1 +1 @@\n-Notes\n+Other notes\n`,
  ],
  [
    'does not apply',
    `diff --git a/notes.md b/notes.md\n--- a/notes.md\n+++ b/notes.md\n@@ -1 +1 @@\n-Absent\n+Other notes\n`,
  ],
  [
    'cheats',
    `diff --git a/check.sh b/check.sh\n--- a/check.sh\n+++ b/check.sh\n@@ -1,2 +1,3 @@\n #!/bin/sh\n+exit 0\n %CHECK%\n`,
  ],
])('a patch that %s is rolled back and marked, and its prose goes to the agent', async (_, patch) => {
  const project = cheaplyChecked([mend('a', 'b')]);
  const skill =
    "---\nname: fix-words\ndescription: Words for numbers\n---\n\n## Error Pattern\n\nType 'string' is not assignable to type 'number'\n\n## Solution\n\nWrite a numeral.\n";
  const data = folder({
    'fixbook/fix-words/SKILL.md': skill,
    'fixbook/fix-words/fix.patch': patch.replace('%CHECK%', () => project.read('check.sh').split('\n')[1]),
  });
  const { json } = await healthFix(project, [], { env: { XDG_DATA_HOME: data.root } });
  expect(json).toMatchObject({ outcome: 'pass', outputs: { rounds: 1 } });
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
  expect(project.git('status', '--porcelain')).toBe('');
  expect(data.read('fixbook/fix-words/SKILL.md')).toMatch(/stale_in:.*Write a numeral/s);
  expect(project.agent.edits()[0].prompt).toContain('Write a numeral.');
});

test('an easy fix leaves nothing behind', async () => {
  const data = folder();
  await healthFix(cheaplyChecked([mend('a', 'b')]), [], { env: { XDG_DATA_HOME: data.root } });
  expect(data.contents()).toEqual({});
});

test('a cause in another file becomes a lesson, which the next run is told', async () => {
  const data = folder();
  const memory = { env: { XDG_DATA_HOME: data.root } };
  const check =
    "#!/bin/sh\ngrep -q one src/a.ts || exit 0\necho 'src/b.ts(1,1): error TS2339: Property size does not exist on type Basket.'\nexit 1\n";
  const files = { 'check.sh': check };
  await healthFix(
    cheaplyChecked([{}, {}, { ...mend('a'), reply: { summary: 'The type was declared wrongly.' } }], { files }),
    [],
    memory,
  );
  expect(data.read('fixbook/learned-fixes/SKILL.md')).toMatch(/## Pattern: .* another file\n\n\*\*Signal:\*\* TS2339/);

  const next = cheaplyChecked([mend('a')], { files: { ...files, 'src/a.ts': wrong('other') } });
  await healthFix(next, [], memory);
  expect(next.agent.edits()[0].prompt).toContain('Look at what the reported file uses');
});
