import { join, resolve } from 'node:path';
import {
  type ExecResult,
  type Finding,
  groupBy,
  interruptionOf,
  isMap,
  type JsonMap,
  mapsIn,
  nothingChecked,
  parsing,
  type Report,
  reportOf,
  type ToolCall,
  textAt,
  textsIn,
  valueAt,
} from '../../../sdk/index.js';
import { flagsOf, type GoCommand } from './command.js';
import { isSyntaxError, moduleErrors, packageOf } from './compiler-output.js';

interface LoadError {
  readonly Pos?: string;
  readonly Err: string;
  readonly ImportStack?: readonly string[];
}

/** An entry of `go list -json`. With `-test`, a package has further entries for its tests. */
export interface Package {
  readonly ImportPath: string;
  readonly Dir?: string;
  readonly ForTest?: string;
  /** The patterns that name it. An entry for a test binary has none. */
  readonly Match?: readonly string[];
  readonly GoFiles?: readonly string[];
  readonly CgoFiles?: readonly string[];
  readonly TestGoFiles?: readonly string[];
  readonly XTestGoFiles?: readonly string[];
  readonly Deps?: readonly string[];
  readonly Error?: LoadError;
  readonly DepsErrors?: readonly LoadError[];
}

export interface Listing {
  readonly entries: readonly Package[];
  /** The packages that the command names, but for those that cannot be loaded. */
  readonly loaded: readonly Package[];
  /** The arguments that name just those. One that cannot be loaded would stop Go from checking any. */
  readonly patterns: readonly string[];
  readonly unloaded: readonly string[];
  /** Why they cannot be loaded. */
  readonly findings: readonly Finding[];
}

const FIELDS = 'ImportPath,Dir,ForTest,Match,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles,Deps,Error,DepsErrors';
const CHOOSING_FILES = [
  'tags',
  'mod',
  'modfile',
  'overlay',
  'race',
  'msan',
  'asan',
  'compiler',
  'buildvcs',
  'trimpath',
];
const BAD_MODULE = /^go: .*(go\.(mod|work|sum)|inconsistent vendoring).*(\n\t.*)*/m;

export async function goList(
  { run }: ToolCall,
  command: GoCommand,
  more: readonly string[],
): Promise<{ result: ExecResult; entries: Package[] }> {
  const flags = flagsOf(command, (name) => CHOOSING_FILES.includes(name));
  const result = await run(['list', '-e', `-json=${FIELDS}`, ...flags, ...more, ...command.packages], {
    cwd: command.cwd,
  });
  return { result, entries: parsing.splitJson(result.stdout).documents.filter(isMap).map(packageIn) };
}

function packageIn(entry: JsonMap): Package {
  // Go leaves out what is empty.
  const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);
  const listAt = (key: string): string[] | undefined => unlessEmpty(textsIn(valueAt(entry, key)));
  const errorsAt = (key: string): LoadError[] =>
    mapsIn(entry[key]).map((error) => ({
      Pos: textAt(error, 'Pos'),
      Err: textAt(error, 'Err'),
      ImportStack: textsIn(valueAt(error, 'ImportStack')),
    }));
  return {
    ImportPath: textAt(entry, 'ImportPath'),
    Dir: textAt(entry, 'Dir') || undefined,
    ForTest: textAt(entry, 'ForTest') || undefined,
    Match: listAt('Match'),
    GoFiles: listAt('GoFiles'),
    CgoFiles: listAt('CgoFiles'),
    TestGoFiles: listAt('TestGoFiles'),
    XTestGoFiles: listAt('XTestGoFiles'),
    Deps: listAt('Deps'),
    Error: errorsAt('Error')[0],
    DepsErrors: unlessEmpty(errorsAt('DepsErrors')),
  };
}

/** The packages that a command is about, or the report of why Go cannot name them. */
export async function listPackages(tool: string, call: ToolCall, command: GoCommand): Promise<Listing | Report> {
  const withTests = ['vet', 'test'].includes(command.subcommand);
  const { result, entries } = await goList(call, command, withTests ? ['-test'] : []);
  if (!result.ok || interruptionOf(result)) {
    return reportOf(tool, call.shown, result, { findings: refusals(tool, result, command.cwd), finished: false });
  }
  if (entries.length === 0) throw noPackages(call);
  const unloaded = new Set(entries.filter((entry) => entry.Error || entry.DepsErrors).map(ownerOf));
  const loaded = entries.filter((entry) => entry.ImportPath === ownerOf(entry) && !unloaded.has(entry.ImportPath));
  // `go build` passes over a package of tests alone only when a wildcard matches it.
  const named = loaded.filter((entry) => withTests || hasSource(entry)).map(({ ImportPath }) => ImportPath);
  const patterns = unloaded.size > 0 ? named : command.packages.length > 0 ? command.packages : ['.'];
  return { entries, loaded, patterns, unloaded: [...unloaded], findings: loadErrors(tool, entries, command.cwd) };
}

export const hasSource = ({ GoFiles, CgoFiles }: Package): boolean => Boolean(GoFiles ?? CgoFiles);

export function noPackages({ shown }: ToolCall): Error {
  return nothingChecked(`\`${shown}\` found no Go package to check.`, 'Check its patterns and build tags.');
}

/** The packages that cannot be loaded, those that failed, and those that need one that failed. */
export function uncheckedPackages({ entries, unloaded }: Listing, failedIds: readonly string[]): string[] {
  const failed = new Set(failedIds);
  const stopped = entries.filter(({ ImportPath, Deps = [] }) => [ImportPath, ...Deps].some((id) => failed.has(id)));
  return [...new Set([...unloaded, ...failedIds.map(packageOf), ...stopped.map(ownerOf)])].sort();
}

/** The report where the listing is all there is, since no package can be loaded. */
export function nothingLoaded({ findings, unloaded }: Listing): Report {
  return { exitCode: 1, findings, unchecked: unloaded };
}

/** Completes the report on the packages that could be loaded. */
export function withLoadErrors(listing: Listing, report: Report, unchecked: readonly string[]): Report {
  const exitCode = report.exitCode === 0 && listing.findings.length > 0 ? 1 : report.exitCode;
  return { ...report, exitCode, findings: [...listing.findings, ...report.findings], unchecked };
}

function ownerOf({ ImportPath, ForTest, Match }: Package): string {
  return ForTest ?? (Match ? ImportPath : ImportPath.replace(/\.test$/, ''));
}

function refusals(tool: string, { stderr }: ExecResult, cwd: string): Finding[] {
  const placed = moduleErrors(tool, stderr.split('\n'));
  if (placed.length > 0) return placed.map((error) => ({ ...error, file: resolve(cwd, error.file ?? '') }));
  const message = BAD_MODULE.exec(stderr)?.[0];
  return message ? [{ tool, kind: 'config', message }] : [];
}

function loadErrors(tool: string, entries: readonly Package[], cwd: string): Finding[] {
  const toFinding = ({ Pos, Err, ImportStack = [] }: LoadError, home = ''): Finding => {
    const place = parsing.placeIn(/^(?<file>.+?):(?<line>\d+)(?::(?<column>\d+))?$/.exec(Pos ?? ''));
    const cycle = Err.startsWith('import cycle')
      ? ImportStack.slice(ImportStack.indexOf(ImportStack.at(-1) ?? ''))
      : [];
    const message = cycle.length > 0 ? `${Err}: ${[...new Set(cycle)].sort().join(', ')}` : Err;
    const kind = isSyntaxError(Err) ? 'syntax' : 'collection';
    return { tool, kind, ...place, file: place.file ? resolve(cwd, place.file) : home, message };
  };
  const all = [
    ...entries.flatMap(({ Error: error, Dir = '', GoFiles: [file] = [] }) =>
      error ? toFinding(error, file && resolve(Dir, file)) : [],
    ),
    ...entries.flatMap(({ DepsErrors = [] }) => DepsErrors.map((error) => toFinding(error))),
  ];
  // Each package that needs a broken one repeats its error.
  const repeats = groupBy(all, ({ file, line, column, message }) => [line && file, line, column, message].join());
  return [...repeats.values()].flatMap((same) => same.slice(0, 1));
}

export function testFilesOf({ Dir = '', TestGoFiles = [], XTestGoFiles = [] }: Package): string[] {
  return [...TestGoFiles, ...XTestGoFiles].map((file) => join(Dir, file));
}
