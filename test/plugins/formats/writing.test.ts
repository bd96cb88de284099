import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadPlaybook, runPlaybook } from '../../../runtime/index.ts';
import { folder } from '../../support/project.ts';

const text = fc.string({ unit: fc.constantFrom(...'aZ /%:,#\r\n"é😀\u202e\u001b') });
const position = fc.nat(3);
const finding = fc.record({
  tool: fc.constantFrom('ruff', 'pyright', 'other'),
  code: fc.constantFrom('', 'F401', 'a:b', 'E1'),
  severity: fc.constantFrom('error', 'warning', 'info', 'hint'),
  file: fc.oneof(text, fc.constant('a')),
  cell: fc.option(position),
  line: position,
  column: position,
  end_line: fc.option(position),
  end_column: position,
  message: text,
  suggested_fix: fc.option(text),
  fingerprint: text,
  category: fc.constant(null),
});
const findings = fc
  .sample(finding, { seed: 1, numRuns: 300 })
  .map((one) => ({ ...one, end_column: one.end_line === null ? null : one.end_column }));

async function documentOf(format, override, listed = findings) {
  const files = override ? { '.fixbook/playbooks/render-triage.yaml': `extends: render-triage\n${override}` } : {};
  const block = { pass: 'all', project_tier: 'full', ty_coverage_gap: false, in_baseline: 0, skipped: [] };
  const inputs = {
    format,
    prefix: 'a b/',
    tools: ['ty', 'ruff'],
    totals: { error: 1, warning: 0, info: 0, hint: 0, suppressed: 0 },
    block: { ...block, findings: listed },
  };
  const playbook = await loadPlaybook('render-triage', { cwd: folder({ ...files, a: 'one\ntwo\nthree\n' }).root });
  const { outputs, error } = await runPlaybook(playbook, { inputs });
  expect(error).toBeFalsy();
  return outputs.document;
}

test.each(['sarif', 'github'])(
  '%s is the same from the format as from the templates that overrides see',
  async (format) => {
    const override = 'policy: { top_codes: 3 }';
    const written = await documentOf(format);
    expect(written.length).toBeGreaterThan(findings.length * 20);
    expect(written.includes('primaryLocationLineHash')).toBe(format === 'sarif');
    expect(written).toBe(await documentOf(format, override));
    expect(await documentOf(format, '', [])).toBe(await documentOf(format, override, []));
  },
);

test.each([
  ['sarif', 'templates: { region: { params: [f], value: { startLine: 99 } } }', '"region":{"startLine":99}'],
  ['github', 'templates: { span: { params: [f], text: ",line=99" } }', ',line=99,title='],
])('an override of a template still changes %s', async (format, override, expected) => {
  expect(await documentOf(format, override)).toContain(expected);
});
