// Which commits of a clone are replayed, and which are set aside. None of it is fixbook's code, or the inspection would
// grade itself.
import { execFileSync } from 'node:child_process';
import { parsePatch } from 'diff';

export interface Fix {
  hash: string;
  subject: string;
  patch: string;
  /** It adds a suppression or a cast, so the inspection is right to refuse it. */
  silences: boolean;
}

/** So that no repository outweighs the others. */
const MOST_COMMITS = 25;
const MOST_FILES = 20;
const MOST_LINES = 400;

const FIX = 'fix(?:e[sd]|ing)?';
const CHECKER = String.raw`\w*lint(?:s|ers?|ing)?|ruff|flake8|clippy|vet|staticcheck|mypy|pyright|tsc|typecheck\w*`;
const FAULT = String.raw`types|typings?|type[ -](?:check|error|issue|hint|annotation)\w*|builds?|compil\w+|warnings?`;
const FIXES_A_CHECK = [
  new RegExp(String.raw`^(?=.*\b${FIX}\b)(?=.*\b(?:${CHECKER})\b)`, 'i'),
  // Further from the verb, these are mostly about what the program does: "fix(paths): defer path warnings".
  new RegExp(String.raw`\b${FIX}\W+(?:\w+ )?(?:${FAULT})\b`, 'i'),
];
const OTHER_WORK = /\b(typos?|spelling|docs?|documentation|javadoc|readme|changelog|revert)\b/i;
const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|pyi?|go|rs|java)$/;

/** Suppressions, and the casts that give up a type. A cast to a real type is not among them. */
const SILENCERS: [files: RegExp, markers: RegExp[]][] = [
  [
    /\.([cm]?[jt]sx?|vue|svelte)$/,
    [
      /@ts-(ignore|expect-error|nocheck)/g,
      /(eslint|oxlint|tslint)[-:]disable|(biome|prettier|deno-lint|svelte)-ignore|(istanbul|[cv]8) ignore/g,
      /(\bas|\bextends|[:<>,|&=])\s*any\b(?! \w)|\bas (any|never|unknown (\/\*.*?\*\/ )?as)\b/g,
    ],
  ],
  [
    /\.pyi?$/,
    [
      /#\s*noqa|(pylint|ruff|flake8):\s*(disable|noqa)|pragma: no cover|fmt:\s*(off|skip)/gi,
      /(type|pyright|ty):\s*ignore/g,
      /(:|->|\bcast\()\s*"?(\w+\.)?Any\b/g,
    ],
  ],
  [/\.go$/, [/\/\/\s*(nolint|lint:ignore|#nosec)/g]],
  [/\.rs$/, [/\b(allow|expect)\([a-z_:, ]*(\)+\]|$)|rustfmt::skip/gm, /^.\s*clippy::\w+,?\s*$/gm]],
  [/\.java$/, [/@SuppressWarnings|NOSONAR|NOPMD/g]],
];

export const git = (cwd: string, ...args: string[]): string =>
  execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 30 });

/** The newest commits whose subject says that they fix what a checker reports, and that make a small change to code. */
export function fixesIn(clone: string): Fix[] {
  const fixes: Fix[] = [];
  const log = git(clone, 'rev-list', '--min-parents=1', '--max-parents=1', '--format=%H %s', 'HEAD', '--');
  for (const [, hash = '', subject = ''] of log.matchAll(/^([\da-f]{40,}) (.*)$/gm)) {
    if (!saysItFixesACheck(subject)) continue;
    const diff = (...options: string[]): string => git(clone, 'diff-tree', '-r', ...options, `${hash}^`, hash);
    if (!isSmallChangeToCode(diff('--numstat', '-z'))) continue;
    const patch = diff('--patch', '--binary', '--find-renames');
    if (fixes.push({ hash, subject, patch, silences: addsSilencer(patch) }) === MOST_COMMITS) break;
  }
  return fixes;
}

function saysItFixesACheck(subject: string): boolean {
  return FIXES_A_CHECK.some((check) => check.test(subject)) && !OTHER_WORK.test(subject);
}

function isSmallChangeToCode(numstat: string): boolean {
  const files = [...numstat.matchAll(/(\S+)\t(\S+)\t([^\0]+)\0/g)].map(([, added, removed, path = '']) => ({
    path,
    lines: Number(added) + Number(removed) || 0, // A binary file has no count.
  }));
  const lines = files.reduce((sum, file) => sum + file.lines, 0);
  return files.length <= MOST_FILES && lines <= MOST_LINES && files.some(({ path }) => SOURCE.test(path));
}

/** Whether some file has more of one marker in its added lines than in its removed ones, or silences something new. */
function addsSilencer(patch: string): boolean {
  return parsePatch(patch).some(({ newFileName = '', hunks }) => {
    const count = (sign: '+' | '-', marker: RegExp): number =>
      hunks.flatMap(({ lines }) => lines).flatMap((line) => (line.startsWith(sign) && line.match(marker)) || []).length;
    const [, markers = []] = SILENCERS.find(([files]) => files.test(newFileName)) ?? [];
    const side = (without: '+' | '-'): string =>
      hunks.flatMap(({ lines }) => lines.filter((line) => !line.startsWith(without))).join('\n');
    const [before, after] = [silencedIn(side('+')), silencedIn(side('-'))];
    const times = (all: string[], one: string): number => all.filter((other) => other === one).length;
    return (
      markers.some((marker) => count('+', marker) > count('-', marker)) ||
      (SOURCE.test(newFileName) &&
        !before.includes('"all"') &&
        after.some((one) => times(after, one) > times(before, one)))
    );
  });
}

/** What no count of markers shows: each warning in Java's and Rust's lists, and a Go file's leaving the build, in either spelling. */
function silencedIn(text: string): string[] {
  const lists = text.match(/@SuppressWarnings\s*\([^)]*\)/g) ?? [];
  const lints = Array.from(text.matchAll(/\ballow\(([^)]*)\)/g), ([, list = '']) => list.match(/[\w:]+/g) ?? []);
  const leavesBuild = /^.\/\/ ?(go:|\+)build ignore\b/m.test(text);
  return [...lists.flatMap((list) => list.match(/"[^"]*"/g) ?? []), ...lints.flat(), ...(leavesBuild ? ['build'] : [])];
}
