import { execa } from 'execa';
import { expect } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { repositoryWithAgent } from '../../support/scripted-agent.ts';
import { needs } from '../../support/tools.ts';

const TEST = `import { test } from 'node:test';\ntest('runs', () => {});\n`;

needs('ruff')(
  "ruff's report goes to a result branch by the printed command, and only what ruff confirms lands",
  async () => {
    const files = {
      'ruff.toml': 'lint.select = ["F"]\n',
      'a.py': 'import os\n',
      'b.py': 'import sys\n',
      'a.test.js': TEST,
      'package.json': '{"type":"module"}',
    };
    const edits = [{ write: { 'a.py': 'x = 1\n' } }, { write: { 'b.py': 'import sys  # Needed.\n' } }];
    const reply = { deviated_from_suggested_fix: false };
    const project = repositoryWithAgent(
      files,
      edits.map((edit) => ({ ...edit, reply })),
      { checks: { test: 'node --test' } },
    );
    await execa('ruff', ['check', '--no-cache', '--exit-zero', '--output-format=sarif', '--output-file=ruff.sarif'], {
      cwd: project.root,
    });

    const { next } = (await fixbook(project, ['run', 'import-findings', 'ruff.sarif', '--json'])).json.outputs;
    const imported = project.read('docs/findings.json');
    const { items, branches } = (await fixbook(project, [...next.split(' ').slice(1), '--jobs', '1', '--json'])).json
      .outputs;
    expect(items).toMatchObject([
      { status: 'landed' },
      { status: 'failed', message: expect.stringContaining('ruff still reports the finding:\n  b.py:1 F401') },
    ]);
    expect(JSON.parse(project.git('show', `${branches[0].branch}:${items[0].outputs.record}`))).toMatchObject({
      files_changed: ['a.py'],
      scanner_run: expect.stringContaining('ruff no longer reports it'),
    });
    expect(project.read('docs/findings.json')).toBe(imported);
  },
);
