import { expect } from 'vitest';
import { repositoryWithAgent } from '../../support/scripted-agent.ts';
import { needs } from '../../support/tools.ts';
import { RUFF, review, SETTINGS } from './review.ts';

const test = needs('ruff', 'ty');
const FILES = {
  ...RUFF,
  [SETTINGS]: '---\nsuppress:\n  - { code: F401, files: "**/__init__.py" }\nwatch: { error: 2 }\n---\n',
  'pkg/__init__.py': 'import sys\n',
  'pkg/a.py': 'import os\nprint(missing)\n',
};
const MEND = { write: { 'pkg/a.py': 'print("found")\n' } };

test('a crossed threshold has health-fix mend the unsuppressed findings, and only those', async () => {
  const project = repositoryWithAgent(FILES, [MEND]);
  expect(await review(project, { dispatch: true })).toMatchObject({
    exit: 0,
    outputs: {
      findings: [],
      totals: { suppressed: 1 },
      watch: { dispatched: true, fixer: { outcome: 'pass', initial: 3 } },
    },
  });
  expect([project.read('pkg/a.py'), project.read('pkg/__init__.py')]).toEqual(['print("found")\n', 'import sys\n']);
  expect(project.agent.edits()[0].prompt).not.toContain('__init__');
  expect(project.agent.edits()[0].prompt).toContain('### pkg/a.py, from line 1\n\n```\nimport os\nprint(missing)');
});

test('neither plan mode nor a dry run changes a file or calls the agent', async () => {
  const project = repositoryWithAgent(FILES, [MEND]);
  const before = project.contents();
  expect((await review(project, { dispatch: true, plan_mode: true })).message).toContain('would have dispatched');
  const rehearsal = await review(project, { dispatch: true }, { dryRun: true });
  expect([rehearsal.exit, rehearsal.outputs.totals.error, rehearsal.would.length > 0]).toEqual([1, 3, true]);
  expect([project.contents(), project.agent.calls()]).toEqual([before, []]);
});
