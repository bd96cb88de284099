import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diagnosticMaker } from '../../../../plugins/check/identity/to-diagnostics.ts';
import { outcomeOf } from '../../../../plugins/check/measure/outcome.ts';
import { readWhole } from '../../../../plugins/check/measure/read-whole.ts';
import { jobsFor } from '../../../../plugins/check/plan/jobs-for.ts';
import type { DeclaredCheck } from '../../../../plugins/check/sources.ts';
import { BUILT_IN_FORMATS } from '../../../../plugins/formats/index.ts';
import { BUILT_IN_TOOLS } from '../../../../plugins/tools/index.ts';
import { folder } from '../../../support/project.ts';
import { cutAt, damage, exitCode, noise, seeded, share, unlessRefused } from './damage.ts';
import { RECORDINGS, resultOf } from './recording.ts';

const REPORTS = {
  sarif: '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"x"}},"results":[]}]}',
  checkstyle: '<checkstyle><file name="a.c"></file></checkstyle>',
  junit: '<testsuite name="a"><testcase name="b"/></testsuite>',
  rdjson: '{"source":{"name":"x"},"diagnostics":[]}',
} as const;
const MILD = [
  'a.c:1:1: warning: Unused.',
  'a.c:1:1: note: Here.',
  'a.py:1:1 - information: Revealed.',
  '{"diagnostics":[{"file":"a.c","message":"Note.","severity":"info"}]}',
  '{"diagnostics":[{"message":"Note.","severity":"INFO","location":{"path":"a.c"}}]}',
  '<checkstyle><file name="a.c"><error severity="info" message="Note."/></file></checkstyle>',
  'All checks passed!',
  'No tests found',
  'sh: 1: lint: not found',
];

const format = fc.constantFrom(...(Object.keys(REPORTS) as (keyof typeof REPORTS)[]));
const declaration: fc.Arbitrary<Partial<DeclaredCheck>> = fc.oneof(
  { weight: 3, arbitrary: fc.constant({}) },
  format.map((format) => ({ format })),
  fc.constant({ pattern: '^(?<file>[^:]+):(?<line>\\d+):\\d+: (?<severity>\\w+): (?<message>.*)' }),
);
const printed = fc.oneof(
  noise,
  fc.constantFrom(...MILD, ...Object.values(REPORTS)),
  fc.constantFrom(...Object.values(RECORDINGS).map(({ log }) => log)),
);
const output = fc
  .array(fc.tuple(printed, fc.option(damage, { freq: 2 })), { maxLength: 2 })
  .map((parts) => parts.map(([text, spoil]) => spoil?.(text) ?? text).join('\n'));

/** Whether a command that ended so counts as passed. */
function judge() {
  const { root } = folder({ 'a.c': '', 'a.py': '', 'a.ts': '' });
  return async (declared: Partial<DeclaredCheck>, result: ReturnType<typeof resultOf>): Promise<boolean> => {
    const known = {
      root,
      tools: BUILT_IN_TOOLS,
      formats: BUILT_IN_FORMATS,
      config: { own: { run: './verify', ...declared } },
    };
    const [job] = jobsFor(['own'], known);
    const report = await unlessRefused(() => readWhole(result, job, root, known, []));
    return (
      report !== null && outcomeOf(job, report, root, diagnosticMaker(root), { seconds: 0, reads: [] }).result.passed
    );
  };
}

test('a command that fails never passes, whatever it prints', async () => {
  const passes = judge();
  const property = fc.asyncProperty(declaration, exitCode, output, output, async (declared, code, stdout, stderr) => {
    const hasPassed = await passes(declared, resultOf(code, stdout, stderr));
    if (code !== 0) expect(hasPassed).toBe(false);
  });
  await fc.assert(property, seeded(300));
});

test('nor does one that ran out of time, or printed more than was kept', async () => {
  const passes = judge();
  const ending = fc.constantFrom({ timedOut: true, ok: false }, { truncated: true });
  const property = fc.asyncProperty(declaration, output, ending, async (declared, stdout, ending) => {
    expect(await passes(declared, { ...resultOf(0, stdout), ...ending })).toBe(false);
  });
  await fc.assert(property, seeded(30));
});

test('one that declares a format passes only on a whole report', async () => {
  const passes = judge();
  const property = fc.asyncProperty(format, share, async (format, part) => {
    expect(await passes({ format }, resultOf(0, REPORTS[format]))).toBe(true);
    expect(await passes({ format }, resultOf(0, cutAt(part)(REPORTS[format])))).toBe(false);
  });
  await fc.assert(property, seeded(30));
});
