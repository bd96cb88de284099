import { expect } from 'vitest';
import { RunStore } from '../../../runtime/runs/run-store.ts';
import { repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { connect } from './client.ts';

const SETTINGS = '---\ntier: configured # ours\nwatch: { error: 1, dispatch: true }\n---\nOur notes.\n';

needs('ruff', 'ty')('a client reads the tier and the diagnostics, and suppresses one', async () => {
  const project = repository({
    'ruff.toml': 'lint.select = ["F"]\n',
    'app.py': 'import os\n\ncount: int = "one"\n',
    '.toolkit.local.md': SETTINGS,
  });
  const { call, callTool, tools } = await connect(project);
  expect(await tools()).toMatchObject({
    get_diagnostics: { annotations: { readOnlyHint: true } },
    suppress_diagnostic: { annotations: { readOnlyHint: false }, inputSchema: { required: ['code'] } },
    'diagnostic-review': { inputSchema: { properties: { pass: { default: 'all' } } } },
  });
  expect((await call('tier_report')).outputs).toMatchObject({
    project_tier: 'configured',
    detected: { tier: 'partial' },
    overrides: { tier: 'configured' },
  });
  expect((await call('get_diagnostics', { limit: 1 })).outputs).toMatchObject({
    findings: [{ file: 'app.py', code: 'F401', scope: { kind: 'module', source: expect.stringContaining('count') } }],
    totals: { error: 2 },
    omitted: 1,
    watch: { dispatched: false },
  });
  expect(new RunStore(project.root).list()).toEqual([]);

  const suppression = { code: 'F401', files: ['app.py'], reason: 'kept: on purpose' };
  expect((await call('suppress_diagnostic', suppression)).outcome).toBe('suppressed');
  expect((await call('suppress_diagnostic', suppression)).outcome).toBe('unchanged');
  expect(project.read('.toolkit.local.md')).toMatch(/# ours\n[\s\S]*F401[\s\S]*---\nOur notes.\n$/);
  expect(await call('get_diagnostics', { pass: 'lint' })).toMatchObject({
    outcome: 'pass',
    outputs: { findings: [], totals: { suppressed: 1 } },
  });

  project.write({ 'ruff.toml': 'lint.select = [' });
  expect(await callTool('get_diagnostics', { pass: 'lint' })).toMatchObject({
    isError: true,
    structuredContent: { message: expect.stringContaining('ruff.toml') },
  });
});
