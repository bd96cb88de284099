// Every tool is run for real on its sample, samples/<name>.ts, and is held to the same rules.
import { rmSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { BUILT_IN_TOOLS } from '../../../plugins/tools/index.ts';
import { readOutput } from '../../../sdk/parsing/read-output.ts';
import { needs } from '../../support/tools.ts';
import { briefly, measure, projectOf, withCall } from './sample.ts';

const tools = await Promise.all(
  BUILT_IN_TOOLS.map(async (tool) => ({
    name: tool.name,
    tool,
    sample: (await import(`./samples/${tool.name.replace(':', '-')}.ts`)).default,
  })),
);

describe.each(tools)('$name', ({ tool, sample }) => {
  const test = needs(...(sample.programs ?? []));
  const usual = sample.usual ?? tool.usual([]);

  test('is clean on clean files, and understands its usual call', async () => {
    const project = projectOf(sample, sample.clean);
    expect(await measure(tool, project, usual)).toMatchObject({ exitCode: 0, findings: [] });
    expect(await withCall(tool, project, usual, ({ args, folder }) => tool.understand(args, folder))).toBe('checks');
  });

  test("gives each finding, under the project's own flags too, and changes no file", async () => {
    const { files, expected, tests } = sample.findings;
    const project = projectOf(sample, files);
    const before = project.contents();
    for (const argv of [usual, ...(sample.calls ?? [])]) {
      const report = await measure(tool, project, argv);
      expect(briefly(project, report.findings), argv.join(' ')).toEqual(expected);
      expect(report.tests?.map(({ status, name }) => `${status} ${name}`).sort(), argv.join(' ')).toEqual(tests);
    }
    expect(project.contents()).toEqual(before);
  });

  test('says that a file does not parse', async () => {
    const project = projectOf(sample, sample.syntax.files);
    const { findings } = await measure(tool, project, usual);
    expect([...new Set(briefly(project, findings))]).toEqual(sample.syntax.expected);
    expect(findings.some(({ kind }) => kind === 'syntax' || kind === 'collection')).toBe(true);
  });

  test.for(['kill -SEGV $$', 'echo Out of luck. >&2; exit 1'])('is not clean when it does `%s`', async (script) => {
    const project = projectOf(sample, sample.clean);
    const program = `node_modules/.bin/${usual[0]}`;
    rmSync(project.path(program), { force: true });
    project.write({ [program]: `#!/bin/sh\n${script}\n` });
    expect((await measure(tool, project, usual)).findings).toMatchObject([{ kind: 'unreadable' }]);
  });

  test('is not clean with nothing to check', async () => {
    const project = projectOf(sample, sample.nothing.files);
    const outcome = await measure(tool, project, usual).then(
      ({ findings }) => briefly(project, findings),
      ({ code }) => code,
    );
    expect(outcome).toEqual(sample.nothing.expected ?? 'nothing-checked');
    expect(outcome).not.toEqual([]);
  });

  if (sample.warnings) {
    test('has findings, and has not crashed, when it fails on warnings alone', async () => {
      const project = projectOf(sample, sample.warnings.files);
      const { findings, exitCode } = await measure(tool, project, sample.warnings.call);
      expect(briefly(project, findings)).toEqual(sample.warnings.expected);
      expect(exitCode).not.toBe(0);
    });
  }

  if (sample.log) {
    test('is read from a log as it is measured', async () => {
      const project = projectOf(sample, sample.findings.files);
      const { stdout, stderr } = await withCall(tool, project, sample.log, ({ args, run }) => run(args));
      const parsers = BUILT_IN_TOOLS.flatMap(({ parser }) => parser ?? []);
      expect(briefly(project, readOutput(`${stdout}\n${stderr}`, parsers).findings)).toEqual(sample.findings.expected);
    });
  }

  if (tool.fix) {
    test('makes its safe fixes in the files that it is given, and in no others', async () => {
      const { files, fixed, call = usual } = sample.fix;
      const project = projectOf(sample, files);
      const before = project.contents();
      const diagnostics = (await measure(tool, project, call)).findings
        .map((finding) => ({ ...finding, file: finding.file.replace(`${project.root}/`, '') }))
        .filter(({ file }) => file in fixed);
      await withCall(tool, project, call, (request) =>
        tool.fix({ ...request, files: Object.keys(fixed), diagnostics }),
      );
      const changed = Object.keys(project.contents()).filter((path) => project.contents()[path] !== before[path]);
      expect(Object.fromEntries(changed.map((path) => [path, project.read(path)]))).toEqual(fixed);
    });
  }

  if (tool.formatter) {
    test('formats the files that it is given, and no others', async () => {
      const { files, formatted } = sample.format;
      const project = projectOf(sample, files);
      const before = project.contents();
      await withCall(tool, project, usual, (request) =>
        tool.formatter.format({ ...request, files: Object.keys(formatted) }),
      );
      const changed = Object.keys(project.contents()).filter((path) => project.contents()[path] !== before[path]);
      expect(Object.fromEntries(changed.map((path) => [path, project.read(path)]))).toEqual(formatted);
    });
  }
});
