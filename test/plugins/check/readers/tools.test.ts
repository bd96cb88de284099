import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toDiagnostics } from '../../../../plugins/check/identity/to-diagnostics.ts';
import { BUILT_IN_TOOLS } from '../../../../plugins/tools/index.ts';
import { readOutput } from '../../../../sdk/parsing/read-output.ts';
import type { Report } from '../../../../sdk/report.ts';
import { folder } from '../../../support/project.ts';
import { briefly } from '../../tools/sample.ts';
import { cutAt, type Damage, damage, exitCode, isWhole, seeded, share, unlessRefused } from './damage.ts';
import { type Call, RECORDINGS, replay } from './recording.ts';

const tools = await Promise.all(
  BUILT_IN_TOOLS.map(async (tool) => ({
    name: tool.name,
    tool,
    sample: (await import(`../../tools/samples/${tool.name.replace(':', '-')}.ts`)).default,
  })),
);

/** These print nothing when all is well, so their exit code is their report. */
const SILENT_WHEN_CLEAN = ['go-build', 'gofmt', 'cargo-fmt'];

const spoiled = ({ stdout, stderr, files }: Call, spoil: Damage, exitCode: number | null): Call => ({
  exitCode,
  stdout: spoil(stdout),
  stderr: spoil(stderr),
  files: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, spoil(text)])),
});
/** The last program is the one that checks. Those before it list packages. */
const withLast = (calls: readonly Call[], spoil: Damage, code: number | null): Call[] =>
  calls.map((call) => (call === calls.at(-1) ? spoiled(call, spoil, code) : call));
const isClean = (report: Report | null): boolean =>
  report?.findings.every(({ severity }) => severity === 'info') ?? false;

describe.each(tools)('$name', ({ name, tool, sample }) => {
  const { clean = [], findings = [], log = '' } = RECORDINGS[name] ?? {};

  function measurer(files: object = sample.findings.files) {
    const project = folder({ ...sample.files, ...files });
    const scratch = folder().path('scratch');
    const measure = (calls: readonly Call[]): Promise<Report | null> => {
      rmSync(scratch, { recursive: true, force: true });
      return unlessRefused(() => replay(tool, calls, project.root, scratch));
    };
    return { project, measure };
  }

  test('reads its recordings as it reads the real tool', async () => {
    const { project, measure } = measurer();
    expect(briefly(project, (await measure(findings))?.findings)).toEqual(sample.findings.expected);
    expect(isClean(await measurer(sample.clean).measure(clean))).toBe(true);
  });

  test('is never clean on silence, or on a report that is cut', async () => {
    const { measure } = measurer();
    const code = exitCode.filter((one) => one !== 0 || !SILENT_WHEN_CLEAN.includes(name));
    const property = fc.asyncProperty(share, code, async (part, code) => {
      expect(isClean(await measure(withLast(findings, cutAt(part), code)))).toBe(false);
      expect(isClean(await measure(withLast(clean, cutAt(0), code)))).toBe(false);
    });
    await fc.assert(property, { ...seeded(8), examples: SILENT_WHEN_CLEAN.includes(name) ? [] : [[0, 0]] });
  });

  test('gives whole findings or a clear error on a garbled report, and is never clean when it fails', async () => {
    const { project, measure } = measurer();
    const recorded = fc.constantFrom(findings, clean);
    const code = fc.option(exitCode, { nil: undefined, freq: 2 });
    const property = fc.asyncProperty(recorded, fc.nat(1), damage, code, async (calls, back, spoil, code) => {
      const target = calls.at(-1 - back) ?? calls.at(-1);
      const played = calls.map((call) =>
        call === target ? spoiled(call, spoil, code === undefined ? call.exitCode : code) : call,
      );
      const report = await measure(played);
      expect(report?.findings.filter((one) => !isWhole(one)) ?? []).toEqual([]);
      toDiagnostics(report?.findings ?? [], project.root);
      if (played.at(-1)?.exitCode !== 0) expect(isClean(report)).toBe(false);
    });
    await fc.assert(property, seeded(20));
  });

  test.runIf(tool.parser)("its parser gives whole findings on garbled output, its own or another tool's", () => {
    const own = fc.constantFrom(log, ...findings.map(({ stdout, stderr }) => `${stdout}\n${stderr}`));
    const any = fc.constantFrom(...Object.values(RECORDINGS).map((one) => one.log));
    const property = fc.property(fc.array(fc.tuple(fc.oneof(own, own, any), damage), { maxLength: 3 }), (parts) => {
      const output = parts.map(([text, spoil]) => spoil(text)).join('\n');
      const read = readOutput(output, tool.parser ? [tool.parser] : []);
      expect(read.findings.filter((one) => !isWhole(one))).toEqual([]);
    });
    fc.assert(property, seeded(20));
  });
});
