import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runTool, temporaryProject } from 'fixbook/testing';
import { todo } from './index.js';

test('a note is found', async (t) => {
  const project = temporaryProject({ 'a.txt': 'Done.\nTODO: more\n' });
  t.after(project.remove);
  const { diagnostics } = await runTool(todo, project);
  assert.deepEqual(
    diagnostics.map(({ file, line }) => `${file}:${line}`),
    ['a.txt:2'],
  );
});
