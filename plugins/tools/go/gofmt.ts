import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  argv,
  defineTool,
  type EditRequest,
  type ExecResult,
  type Finding,
  FixbookError,
  groupBy,
  interruptionOf,
  nothingChecked,
  type Report,
  reportOf,
  type ToolCall,
  type Use,
} from '../../../sdk/index.js';
import { goCommand, goTool, isCallOf } from './command.js';
import { placedErrors } from './compiler-output.js';
import { listPackages } from './packages.js';

const NAME = 'gofmt';
const FLAGS = ['-l', '-d', '-w', '-e', '-s'];
const DIFF = /^diff (?:-u )?(\S[^\t]*\.go)\.orig /;

const unformatted = (file: string): Finding => ({
  tool: NAME,
  file,
  line: 0,
  code: 'format',
  message: 'The file is not formatted as gofmt would format it.',
});
const pathsIn = (args: readonly string[]): string[] => argv.without(args, FLAGS, ['-r']).filter((arg) => arg !== '--');
/** Both programs come here. Only gofmt's arguments start with one of its flags. */
const isGoFmt = (args: readonly string[]): boolean =>
  !argv.has(args.slice(0, 1), ...FLAGS, '-r') && isCallOf('fmt', goCommand(args, '.'));

function understand(args: readonly string[]): Use | null {
  if (isGoFmt(args)) return 'rewrites';
  const paths = pathsIn(args);
  // With no path it reads its input.
  if (!args[0]?.startsWith('-') || paths.length === 0 || paths.some((path) => path.startsWith('-'))) return null;
  return argv.has(args, '-w') ? 'rewrites' : argv.has(args, '-l', '-d') ? 'checks' : null;
}

export const gofmt = defineTool({
  name: NAME,
  role: 'formatter',
  ...goTool,
  programs: ['gofmt', 'go'],
  parser: { text: (lines) => lines.flatMap((line) => DIFF.exec(line)?.[1] ?? []).map(unformatted) },
  isConfigured: () => false,
  usual: (paths) => ['gofmt', '-l', ...(paths.length > 0 ? paths : ['.'])],
  understand,

  async measure(request) {
    const { args, folder, shown } = request;
    const paths = isGoFmt(args) ? await filesOfPackages(request) : pathsIn(args);
    if ('exitCode' in paths) return paths;
    const result = await runGofmt(request, ['-l', '-e'], paths);
    // It is silent on no files, as it is on formatted ones.
    if (result.ok && !(await holdGoFiles(paths.map((path) => resolve(folder, path))))) {
      throw nothingChecked(`\`${shown}\` found no Go file to check.`, 'Check its paths.');
    }
    const listed = [...new Set(result.stdout.split('\n').filter(Boolean))].map(unformatted);
    // After an error, the parser finds more in the rest of the line.
    const byLine = groupBy(placedErrors(NAME, result.stderr.split('\n')), ({ file, line }) => `${file}:${line}`);
    const errors = [...byLine.values()].flatMap(([first]): Finding[] => (first ? [{ ...first, kind: 'syntax' }] : []));
    const unread = [...result.stderr.matchAll(/^(?:open|l?stat|read) (.+): ([^:\n]+)$/gm)].map(
      ([, file, reason]): Finding => ({ tool: NAME, kind: 'unreadable', file, message: `gofmt skipped it: ${reason}` }),
    );
    return reportOf(NAME, shown, result, { findings: [...listed, ...errors, ...unread], finished: result.ok });
  },

  fix: format,
  formatter: { isUsedBy: (args) => understand(args) !== null, isConfigured: goTool.isConfigured, format },
});

function runGofmt({ args, run, exec }: ToolCall, flags: string[], paths: readonly string[]): Promise<ExecResult> {
  const all = [...flags, ...argv.only(args, ['-s'], ['-r']), '--', ...paths];
  return isGoFmt(args) ? exec(['gofmt', ...all], { stdin: '' }) : run(all, { stdin: '' });
}

async function format(request: EditRequest): Promise<void> {
  if (request.files.length === 0) return;
  // It leaves a file that does not parse as it is, and formats the others.
  const interruption = interruptionOf(await runGofmt(request, ['-w'], request.files));
  if (interruption) throw new FixbookError('fixer-failed', `gofmt ${interruption}.`);
}

/** `go fmt` has no way to check, so gofmt is given the files that it would be. */
async function filesOfPackages(call: ToolCall): Promise<string[] | Report> {
  const listing = await listPackages(NAME, call, goCommand(call.args, call.folder));
  if ('exitCode' in listing) return listing;
  const { default: glob } = await import('fast-glob');
  return listing.entries.flatMap(({ Dir }) => (Dir ? glob.sync('[!_]*.go', { cwd: Dir, absolute: true }) : []));
}

async function holdGoFiles(paths: readonly string[]): Promise<boolean> {
  const { default: glob } = await import('fast-glob');
  for (const cwd of paths) {
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return true;
    for await (const _ of glob.stream('**/[!.]*.go', { cwd, dot: true, followSymbolicLinks: false })) return true;
  }
  return false;
}
