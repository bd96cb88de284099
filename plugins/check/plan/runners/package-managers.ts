import { resolve } from 'node:path';
import { matching, parsing, setup, shell } from '../../../../sdk/index.js';
import type { Follower, Runner } from '../follow.js';
import { javascriptPackage, workspaceRootOf } from '../packages.js';
import type { Scope } from '../scope.js';
import type { Step } from '../step.js';
import { toolStep } from '../tool-step.js';
import { launcher } from './launchers.js';
import { readOptions } from './options.js';
import { filtered, inEach, packageFolderOf, runScript } from './scripts.js';

/** A package manager's own commands, which it prefers to a script of the same name. */
const OWN_COMMANDS =
  /^(install|i|add|remove|update|up|upgrade|publish|pack|audit|outdated|link|init|create|version|why|dedupe|deploy|prune|rebuild)$/;
const VERBS = ['run', 'run-script', 'exec', 'recursive', 'workspaces', 'foreach'];

/** What a package manager was asked to run, and where. */
interface Request {
  readonly name: string;
  readonly args: readonly shell.Word[];
  /** Whether the name is looked for among the scripts, the installed programs, or first one and then the other. */
  readonly among: 'scripts' | 'programs' | 'both';
  readonly folder: string;
  /** For a run in several packages. */
  readonly filters?: readonly string[];
  readonly withRoot?: boolean;
  readonly ifPresent?: boolean;
}

function carryOut(scope: Scope, follower: Follower, request: Request): Step[] | null {
  const { name, args, among, folder, filters } = request;
  if (name === '' || (among === 'both' && OWN_COMMANDS.test(name))) return null;
  const runIn = (home: string, cwd: string): Step[] | null => {
    // pnpm takes /a pattern/ for several scripts.
    const scripts = /^\/.+\/$/.test(name)
      ? setup.manifestKeys(home, 'scripts').filter(matcherOf(name.slice(1, -1)))
      : [name];
    if (among !== 'programs' && scripts.some((script) => setup.scriptIn(home, script))) {
      const lists = scripts.map((script) => runScript(home, script, args, scope, follower));
      return lists.every((list) => list !== null) ? lists.flat() : null;
    }
    if (among === 'scripts') return null;
    const words = [shell.word(name), ...args];
    return among === 'programs' && filters
      ? follower.words(words, { ...scope, folder: cwd })
      : follower.known(words, { ...scope, folder: cwd });
  };
  if (!filters)
    return (
      runIn(packageFolderOf(folder), folder) ??
      (request.ifPresent && !setup.scriptIn(packageFolderOf(folder), name) ? [] : null)
    );
  const top = workspaceRootOf(folder);
  const all = follower.members(top);
  const chosen = filtered(all, filters, folder);
  if (!chosen) return null;
  // The root's script of that name is most often the very one that is being followed.
  const root = request.withRoot ? [javascriptPackage(top)] : [];
  return inEach(all, [...root, ...chosen], (one) => runIn(one.folder, one.folder));
}

function matcherOf(pattern: string): (name: string) => boolean {
  const expression = parsing.unlessItFails(() => new RegExp(pattern));
  return (name) => expression !== undefined && matching.test(expression, name);
}

const untilName = (words: readonly string[]): boolean => words.some((word) => !VERBS.includes(word));
const amongFor = (words: readonly string[]): Request['among'] =>
  words.includes('exec') ? 'programs' : words.includes('run') ? 'scripts' : 'both';

export const npm: Runner = ([, ...args], scope, follower) => {
  const options = readOptions(args, {
    flags: [
      '--workspaces',
      '-ws',
      '--ws',
      '--if-present',
      '--silent',
      '-s',
      '--quiet',
      '-q',
      '--include-workspace-root',
      '--no',
      '--yes',
      '-y',
    ],
    valued: ['--workspace', '-w', '--prefix', '--loglevel'],
  });
  const [verb = '', ...words] = options?.words ?? [];
  if (!options || !['run', 'run-script', 'test', 't', 'exec', 'x'].includes(verb)) return null;
  const [name, ...rest] = [...(verb.startsWith('t') ? ['test'] : []), ...words].map(shell.word).concat(options.rest);
  const folder = resolve(scope.folder, options.values('--prefix').at(-1) ?? '.');
  const named = options.values('--workspace', '-w');
  const paths = named.flatMap((one) => [`./${one}`, `./${one}/*`].map((path) => path.replace('././', './')));
  return carryOut(scope, follower, {
    name: name?.value ?? '',
    args: rest,
    among: verb === 'exec' || verb === 'x' ? 'programs' : 'scripts',
    folder,
    filters: named.length > 0 || options.has('--workspaces', '-ws', '--ws') ? [...named, ...paths] : undefined,
    withRoot: options.has('--include-workspace-root'),
    ifPresent: options.has('--if-present'),
  });
};

export const pnpm: Runner = (words, scope, follower) => {
  if (words[1]?.value === 'dlx') return launcher(words, scope, follower);
  const options = readOptions(words.slice(1), {
    flags: [
      '-r',
      '--recursive',
      '--parallel',
      '--stream',
      '--sequential',
      '--if-present',
      '--no-bail',
      '--bail',
      '--no-sort',
      '--aggregate-output',
      '--silent',
      '-s',
      '-w',
      '--workspace-root',
      '--include-workspace-root',
      '--reporter-hide-prefix',
      '--color',
      '--fail-if-no-match',
    ],
    valued: ['--filter', '-F', '--dir', '-C', '--workspace-concurrency', '--reporter', '--loglevel'],
    stopsAfter: untilName,
  });
  if (!options) return null;
  const [name, ...args] = [...options.words.filter((word) => !VERBS.includes(word)).map(shell.word), ...options.rest];
  const given = resolve(scope.folder, options.values('--dir', '-C').at(-1) ?? '.');
  const isPattern = name?.value.startsWith('/');
  // With a pattern, --parallel is about the scripts that match it.
  const isRecursive =
    options.has('-r', '--recursive', '--filter', '-F') ||
    options.words[0] === 'recursive' ||
    (options.has('--parallel') && !isPattern);
  return carryOut(scope, follower, {
    name: name?.value ?? '',
    args,
    among: isRecursive && !options.words.includes('exec') ? 'scripts' : amongFor(options.words),
    folder: options.has('-w', '--workspace-root') ? workspaceRootOf(given) : given,
    filters: isRecursive ? options.values('--filter', '-F') : undefined,
    withRoot: options.has('--include-workspace-root'),
    ifPresent: options.has('--if-present'),
  });
};

export const yarn: Runner = (words, scope, follower) => {
  if (words[1]?.value === 'dlx') return launcher(words, scope, follower);
  const workspace = words[1]?.value === 'workspace' ? words[2]?.value : undefined;
  // Of `foreach`, the letters that choose all packages or only set the order and the output.
  const args = words
    .slice(workspace ? 3 : 1)
    .filter((word) => !(words[2]?.value === 'foreach' && /^-[AWptvi]+$/.test(word.value)));
  const options = readOptions(args, {
    flags: [
      '--silent',
      '-s',
      '-T',
      '--top-level',
      '-B',
      '--all',
      '--worktree',
      '--parallel',
      '--topological',
      '--topological-dev',
      '--verbose',
      '--interlaced',
    ],
    valued: ['--cwd', '--include', '--exclude', '--jobs', '-j'],
    stopsAfter: untilName,
  });
  if (!options) return null;
  const name = options.words.find((word) => !VERBS.includes(word)) ?? '';
  const folder = resolve(scope.folder, options.values('--cwd').at(-1) ?? '.');
  if (options.has('-T', '--top-level')) {
    const top = workspaceRootOf(folder);
    if (setup.scriptIn(top, name)) return runScript(top, name, options.rest, scope, follower);
    const through = setup.usesPlugAndPlay(folder) ? ['yarn', 'run', '-T'].map(shell.word) : [];
    const step = toolStep(through, [shell.word(name), ...options.rest], { ...scope, folder }, follower);
    return step && [step];
  }
  const isEach = options.words[0] === 'workspaces';
  const filters = [...options.values('--include'), ...options.values('--exclude').map((one) => `!${one}`)];
  return carryOut(scope, follower, {
    name,
    args: options.rest,
    among: options.words.includes('exec') ? 'programs' : isEach ? 'scripts' : 'both',
    folder,
    filters: workspace ? [workspace] : isEach ? filters : undefined,
  });
};

export const bun: Runner = (words, scope, follower) => {
  if (words[1]?.value === 'x') return npx(words.slice(1), scope, follower);
  const options = readOptions(words.slice(1), {
    flags: ['--silent', '--workspaces', '--if-present', '--parallel', '--sequential'],
    valued: ['--filter', '-F', '--cwd', '--elide-lines'],
    stopsAfter: untilName,
  });
  // Without `run`, these are Bun's own test runner and bundler.
  if (!options || (['test', 'build'].includes(options.words[0] ?? '') && !options.has('--filter', '-F'))) return null;
  const isEach = options.has('--filter', '-F', '--workspaces');
  return carryOut(scope, follower, {
    name: options.words.at(-1) ?? '',
    args: options.rest,
    among: isEach ? 'scripts' : 'both',
    folder: resolve(scope.folder, options.values('--cwd').at(-1) ?? '.'),
    filters: isEach ? options.values('--filter', '-F') : undefined,
  });
};

export const lerna: Runner = ([, ...args], scope, follower) => {
  const options = readOptions(args, {
    flags: ['--stream', '--parallel', '--no-bail', '--no-private'],
    valued: ['--scope', '--ignore', '--concurrency'],
  });
  if (options?.words[0] !== 'run') return null;
  const filters = [...options.values('--scope'), ...options.values('--ignore').map((one) => `!${one}`)];
  return carryOut(scope, follower, {
    name: options.words[1] ?? '',
    args: options.rest,
    among: 'scripts',
    folder: scope.folder,
    filters,
  });
};

/** A program that is installed is started directly. Only one that is named with its version is left to npx to fetch. */
export const npx: Runner = (words, scope, follower) => {
  const options = readOptions(words.slice(1), {
    flags: ['--no', '--no-install', '--yes', '-y', '--quiet', '-q'],
    valued: [],
    stopsAfter: (seen) => seen.length > 0,
  });
  if (!options) return launcher(words, scope, follower);
  const [name, ...args] = [...options.words.map(shell.word), ...options.rest];
  const program = name?.value.replace(/^@[^/]+\//, '') ?? '';
  const isFetched = program.includes('@') || (options.has('--yes', '-y') && !setup.locateTool(scope.folder, program));
  return isFetched ? launcher(words, scope, follower) : follower.known([shell.word(program), ...args], scope);
};
