// After adding a tool, or changing the programs that one starts: RECORD=NAME npx vitest run readers/record
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import type { Exec } from '../../../../host/exec.ts';
import { BUILT_IN_TOOLS } from '../../../../plugins/tools/index.ts';
import type { MeasureRequest, Tool, ToolCall } from '../../../../sdk/tool.ts';
import { checkout } from '../../../support/project.ts';
import { needs } from '../../../support/tools.ts';
import { projectOf, withCall } from '../../tools/sample.ts';
import { type Call, RECORDINGS, type Recording, ROOT } from './recording.ts';

/** The files that tools are told to report in. */
const REPORTS = ['report.jsonl', 'cache.json'];

const portable = (text: string, root: string): string =>
  text
    .replaceAll(root, ROOT)
    .replaceAll(dirname(realpathSync(join(checkout, 'node_modules'))), '/recorded/fixbook')
    .replaceAll(checkout, '/recorded/fixbook')
    .replaceAll(`${userInfo().homedir}/`, '/recorded/home/')
    .replaceAll(hostname(), 'host');

async function callsOf(tool: Tool, request: MeasureRequest): Promise<Call[]> {
  const { root, scratch } = request;
  const calls: Promise<Call>[] = [];
  const recording =
    (start: Exec): Exec =>
    (args, options) => {
      const result = start(args, options);
      calls.push(
        result.then(({ exitCode, stdout, stderr }) => {
          const files = REPORTS.filter((name) => existsSync(join(scratch, name))).map((name) => [
            name,
            portable(readFileSync(join(scratch, name), 'utf8'), root),
          ]);
          const [out = '', err = ''] = [stdout, stderr].map((text) => portable(text, root));
          return { exitCode, stdout: out, stderr: err, files: Object.fromEntries(files) };
        }),
      );
      return result;
    };
  await tool.measure({ ...request, run: recording(request.run), exec: recording(request.exec) });
  return Promise.all(calls);
}

async function record(tool: Tool): Promise<Recording> {
  const { default: sample } = await import(`../../tools/samples/${tool.name.replace(':', '-')}.ts`);
  const usual: string[] = sample.usual ?? tool.usual([]);
  const inProject = (files: object, argv: string[], use: (request: MeasureRequest) => Promise<unknown>) =>
    withCall(tool, projectOf(sample, files), argv, use);
  const printed = async ({ args, root, run }: ToolCall): Promise<string> => {
    const { stdout, stderr } = await run(args);
    return portable(`${stdout}\n${stderr}`, root);
  };
  return {
    args: usual.slice(usual[1] === '-m' ? 3 : 1),
    clean: await inProject(sample.clean, usual, (request) => callsOf(tool, request)),
    findings: await inProject(sample.findings.files, usual, (request) => callsOf(tool, request)),
    log: await inProject(sample.findings.files, sample.log ?? usual, printed),
  } as Recording;
}

// Only recording runs the tools, and it must find them on PATH.
(process.env.RECORD ? needs('ruff') : test)('every tool has a recording', { timeout: 900_000 }, async () => {
  const all = { ...RECORDINGS };
  const wanted = BUILT_IN_TOOLS.filter(({ name }) => ['all', name].includes(process.env.RECORD ?? ''));
  for (const tool of wanted) all[tool.name] = await record(tool);
  if (wanted.length > 0)
    writeFileSync(join(import.meta.dirname, 'fixtures/recordings.json'), `${JSON.stringify(all, null, 2)}\n`);
  expect(Object.keys(all).sort()).toEqual(BUILT_IN_TOOLS.map(({ name }) => name).sort());
});
