import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import {
  type ExecResult,
  isError,
  type MeasureRequest,
  nothingChecked,
  parsing,
  type Report,
  reportOf,
  setup,
} from '../../../sdk/index.js';
import { readCall, withoutSwitches } from './options.js';
import { tscParser } from './parser.js';
import { planBuild, type TypeScriptProject } from './projects.js';
import { copyForBuild } from './scratch-copy.js';

/** The list of files comes after the errors, so it also shows that the compiler came to its end. */
const REPORTING = ['--pretty', 'false', '--listFiles'];

/** Dependents need the output even of a project with errors. An absolute `outDir` must not lead out of the copy. */
function emitInto(copy: string, { outputs }: TypeScriptProject): string[] {
  return ['--noEmitOnError', 'false', ...outputs.flatMap(([option, path]) => [`--${option}`, copy + path])];
}

/** Turns off an option that the config sets, and that would keep the compiler from checking. */
function turnedOff(config: string, option: string): string[] {
  return setup.compilerOption(config, option) === true ? [`--${option}`, 'false'] : [];
}

/** tsc prints a name that holds a line break over several lines, of which the parser sees the last. */
function wholeNames(output: string, cwd: string): Map<string, string> {
  const names = new Map<string, string>();
  let lastEnd = 0;
  for (const { 0: line, 1: file = '', index } of output.matchAll(/^(.*?)\(\d+,\d+\): .*\n?/gm)) {
    const before = output.slice(Math.max(lastEnd, index - 4096), index).split('\n');
    lastEnd = index + line.length;
    if (names.has(file)) continue;
    const candidates = before.map((_, count) => before.slice(-1 - count).join('\n') + file);
    names.set(file, candidates.find((name) => existsSync(resolve(cwd, name))) ?? file);
  }
  return names;
}

/** The report of one run of the compiler in `cwd`, with the paths of a copy put back. */
function read(result: ExecResult, command: string, cwd: string, copy = ''): Report {
  const original = (text: string): string => (copy ? text.replaceAll(copy, '') : text);
  const reads = original(result.stdout).match(/^\/.*\.\w+$/gm) ?? [];
  const names = wholeNames(result.stdout, cwd);
  const findings = parsing.read(result.stdout, [tscParser]).findings.map(({ file, message, ...rest }) => ({
    ...rest,
    file: file && original(resolve(cwd, names.get(file) ?? file)),
    message: original(message),
  }));
  return { ...reportOf('tsc', command, result, { findings, finished: reads.length > 0 }), reads };
}

/** Measures with tsc, or with a program that takes its arguments. `cache` is where it may keep its build info. */
export async function measureTypes(request: MeasureRequest, cache: string): Promise<Report> {
  const { args, shown, build, run } = request;
  const folder = realpathSync(request.folder);
  const { configs, namesSources, options } = readCall(args, folder);
  if (configs.length === 0 && !namesSources)
    throw nothingChecked('tsc found no tsconfig.json.', 'Add one with `tsc --init`, or choose another check.');
  const { projects, cycles } = await planBuild(configs);
  if (cycles.length > 0) return { exitCode: 1, findings: cycles };

  const asWritten = withoutSwitches(args, ['--pretty']);
  const isSingle = projects.length === 1 && projects[0]?.config === configs[0];
  if (build && (isSingle || namesSources)) {
    // A build that is up to date lists nothing.
    const forced = asWritten.some((arg) => arg === '-b' || arg === '--build') ? ['--force'] : [];
    return read(await run([...asWritten, ...forced, ...REPORTING]), shown, folder);
  }
  if (namesSources) return read(await run([...options, '--noEmit', ...REPORTING]), shown, folder);

  const report = await checkProjects(projects, options, cache, { ...request, folder });
  if (build) {
    const built = await run([...asWritten, '--pretty', 'false']);
    if (!built.ok && !report.findings.some(isError)) return read(built, shown, folder);
  }
  const needsBuildMode = !isSingle && args.join(' ') === '--noEmit';
  return { ...report, command: needsBuildMode ? shown.replace('--noEmit', '--build') : shown };
}

/**
 * Each project gets a compiler of its own, since `--build` must write, and may skip the projects that depend on one
 * with errors. Where later projects need the output of earlier ones, they are all built in a copy.
 */
async function checkProjects(
  projects: readonly TypeScriptProject[],
  options: readonly string[],
  cache: string,
  { folder, paths, shown, scratch, isFirst, run }: MeasureRequest,
): Promise<Report> {
  const folders = setup.foldersUpToRepository(folder);
  const builders = projects.slice(0, -1).filter(({ emits }) => emits);
  // Plug'n'Play resolves nothing outside the project, so there the build is made in place.
  const canCopy = !setup.usesPlugAndPlay(folder);
  const copy = builders.length > 0 && canCopy ? join(realpathSync(scratch), 'copy') : '';
  if (copy) copyForBuild([...folders, ...projects.flatMap((project) => project.folders)], copy);
  // Build info that outlived its output would keep that from being written again.
  const buildInfo = join(builders.length > 0 ? scratch : cache, 'build-info');
  if (isFirst) rmSync(buildInfo, { recursive: true, force: true });
  mkdirSync(buildInfo, { recursive: true });

  const reports: Report[] = [];
  for (const [index, project] of projects.entries()) {
    const args = [
      ...['--project', relative(folder, project.config), ...options, ...REPORTING],
      ...['--incremental', '--tsBuildInfoFile', join(buildInfo, `${index}.tsbuildinfo`)],
      ...(builders.includes(project)
        ? emitInto(copy, project)
        : ['--noEmit', ...turnedOff(project.config, 'emitDeclarationOnly')]),
      ...turnedOff(project.config, 'noCheck'),
    ];
    reports.push(read(await run(args, { cwd: copy + folder }), shown, copy + folder, copy));
  }

  const targets = paths.map((path) => resolve(folder, path));
  const isTarget = (file: string): boolean =>
    targets.length === 0 || targets.some((target) => `${file}/`.startsWith(`${target}/`));
  const reads = reports.flatMap((report) => report.reads ?? []);
  // An error that stops tsc from checking matters wherever it is.
  const findings = reports
    .flatMap((report) => report.findings)
    .filter(({ kind, file = '' }) => kind !== 'finding' || isTarget(file));
  if (findings.length === 0 && !reads.some(isTarget))
    throw nothingChecked('tsc found no files to check.', 'Check the paths, and `include` in tsconfig.json.');
  const failed = reports.find(({ exitCode }) => exitCode !== 0);
  return {
    exitCode: failed && findings.length > 0 ? failed.exitCode : 0,
    findings: parsing.withoutRepeats(findings),
    reads,
  };
}
