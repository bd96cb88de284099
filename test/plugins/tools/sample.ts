import { relative, resolve } from 'node:path';
import { createExec, newMark } from '../../../host/exec.ts';
import { callTool } from '../../../plugins/check/call-tool.ts';
import { folder } from '../../support/project.ts';

/** A project made of a sample's common files and some more, with the sample's npm packages linked in. */
export function projectOf(sample, files) {
  const project = folder({ ...sample.files, ...files });
  for (const name of sample.packages ?? []) project.install(...[name].flat());
  return project;
}

/** Calls a tool as `argv` says, and gives `use` the request. */
export function withCall(tool, project, argv, use) {
  const length = argv[1] === '-m' ? 3 : 1;
  const launch = { folder: project.root, program: argv.slice(0, length), args: argv.slice(length), timeoutMs: 0 };
  const place = { root: project.root, exec: createExec(project.root, newMark()) };
  return callTool(tool, launch, place, (call) =>
    use({ ...call, paths: [], cache: `${call.scratch}/cache`, isFirst: true, build: false }),
  );
}

export const measure = (tool, project, argv = tool.usual([])) =>
  withCall(tool, project, argv, (request) => tool.measure(request));

/** One line for each finding, to compare at a glance. */
export const briefly = (project, findings) =>
  findings
    .map(({ kind = 'finding', file, line = 0, code = '' }) =>
      `${kind} ${file ? relative(project.root, resolve(project.root, file)) : ''}:${line} ${code}`.trim(),
    )
    .sort();
