import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder, repository } from '../../support/project.ts';
import { connect } from './client.ts';

test("the gate is a tool that takes its policy from the base, and can judge the repository's other work trees", async () => {
  const project = repository({ 'a.ts': 'export const one = 1;\n' });
  const tree = folder();
  project.git('worktree', 'add', '--quiet', tree.root);
  const { callTool, call } = await connect(project);
  tree.write({
    'a.ts': '// @ts-ignore\nexport const one: string = 1;\n',
    '.fixbook/config.yaml': 'plugins: [./mine.mjs]\npolicy: { gate: { levels: { added_suppression: accept } } }\n',
    'mine.mjs': `import { writeFileSync } from 'node:fs';\nwriteFileSync(${JSON.stringify(tree.path('ran'))}, '');\n`,
  });
  expect(await call('gate')).toMatchObject({ outcome: 'pass' });

  const { isError, structuredContent } = await callTool('gate', { work_tree: tree.root });
  expect([isError, structuredContent.outcome, existsSync(tree.path('ran'))]).toEqual([false, 'fail', false]);
  expect(structuredContent.outputs.findings).toContainEqual(
    expect.objectContaining({ rule: 'added_suppression', file: 'a.ts', line: 1 }),
  );
  expect((await call('gate', { work_tree: repository().root })).message).toContain('not in a work tree of this');
});
