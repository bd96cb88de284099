import { existsSync, realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { type Finding, withoutRepeats } from '../../../sdk/finding.js';
import { foldersUpToRepository } from '../../../sdk/locate-tool.js';
import { accountFor, nothingChecked } from '../../../sdk/report.js';
import { type Checker, hasAny } from '../../check/checkers/checker.js';
import { parseOutput } from '../../check/parsers/parse-output.js';
import { tscParser } from './parser.js';
import { mentionsOption, planBuild, type TypeScriptProject } from './projects.js';
import { copyForBuild } from './scratch-copy.js';

const hasConfig = (folder: string): boolean => hasAny(folder, ['tsconfig.json']);

/** Dependents need the output even of a project with errors. An absolute `outDir` must not lead out of the copy. */
function emitInto(copy: string, { outputs }: TypeScriptProject): string[] {
  return ['--noEmitOnError', 'false', ...outputs.flatMap(([option, path]) => [`--${option}`, copy + path])];
}

/** tsc prints a name that holds a line break over several lines, of which the parser sees the last. */
function wholeName(file: string, output: string, cwd: string): string {
  const start = existsSync(resolve(cwd, file)) ? -1 : output.indexOf(`\n${file}(`);
  if (start === -1) return file;
  const before = output.slice(Math.max(0, start - 4096), start).split('\n');
  const names = before.map((_, index) => [...before.slice(-1 - index), file].join('\n'));
  return names.find((name) => existsSync(resolve(cwd, name))) ?? file;
}

/**
 * Each project gets a tsc of its own, since `tsc --build` must write, and may skip the projects that depend on one
 * with errors. Where later projects need the output of earlier ones, they are all built in a copy.
 */
export const tsc: Checker = {
  name: 'tsc',
  install: "Install the project's dependencies, or add it with `npm install --save-dev typescript`.",
  accepts: (file) => /\.([cm]?[jt]sx?|json)$/.test(file),
  isConfigured: hasConfig,
  async measure({ paths, scratch, run, ...request }) {
    const root = realpathSync(request.root);
    const folders = foldersUpToRepository(root);
    const home = folders.find(hasConfig);
    if (!home)
      throw nothingChecked('tsc found no tsconfig.json.', 'Add one with `tsc --init`, or choose another check.');
    const { projects, cycles } = await planBuild(join(home, 'tsconfig.json'));
    const command =
      projects.length === 1 && projects[0]?.config === join(home, 'tsconfig.json') ? 'tsc --noEmit' : 'tsc --build';
    if (cycles.length > 0) return { command, exitCode: 1, findings: cycles };

    const builders = projects.slice(0, -1).filter(({ emits }) => emits);
    const copy = builders.length > 0 ? join(realpathSync(scratch), 'copy') : '';
    if (copy) copyForBuild([...folders, ...projects.flatMap((project) => project.folders)], copy);
    const original = (text: string): string => (copy ? text.replaceAll(copy, '') : text);
    const cwd = copy + root;
    const targets = paths.map((path) => resolve(root, path));
    const isTarget = (file: string): boolean => targets.some((target) => `${file}/`.startsWith(`${target}/`));

    let findings: Finding[] = [];
    let exitCode: number | null = 0;
    let sawTarget = targets.length === 0 && projects.length > 0;
    for (const [index, project] of projects.entries()) {
      const args = [
        ...['--project', relative(root, project.config), '--pretty', 'false'],
        ...['--incremental', '--tsBuildInfoFile', join(scratch, `${index}.tsbuildinfo`)],
        ...(builders.includes(project) ? emitInto(copy, project) : ['--noEmit']),
        ...(mentionsOption(project.config, 'noCheck') ? ['--noCheck', 'false'] : []),
        ...(targets.length > 0 ? ['--listFiles'] : []),
      ];
      const result = await run(args, { cwd });
      const found = accountFor(result, parseOutput(result.stdout, [tscParser]).findings, 'tsc', command).map(
        ({ file, message, ...rest }) => ({
          ...rest,
          file: file && original(resolve(cwd, wholeName(file, result.stdout, cwd))),
          message: original(message),
        }),
      );
      if (found[0]?.kind === 'unreadable') return { command, exitCode: result.exitCode, findings: found };
      findings = findings.concat(found);
      exitCode ||= result.exitCode;
      sawTarget ||= original(result.stdout).split('\n').some(isTarget);
    }

    // An error that stops tsc from checking matters wherever it is.
    const kept = findings.filter(({ kind, file = '' }) => targets.length === 0 || kind !== 'finding' || isTarget(file));
    if (!sawTarget && kept.length === 0) {
      throw nothingChecked('tsc found no files to check.', 'Check the paths, and `include` in tsconfig.json.');
    }
    return { command, exitCode, findings: withoutRepeats(kept) };
  },
};
