// Whether an edit does nothing but take back what the latest commits did.
import { basename, extname, join, relative } from 'node:path';
import { type ActionContext, isAmong } from '../../../sdk/index.js';
import type { Facts } from '../facts-schema.js';
import type { Edit } from '../read-edits.js';
import type { Terms } from '../terms-schema.js';
import { bare, LOCK_FILE, unwrapped } from '../text/line-changes.js';
import { hasWord } from '../text/source-text.js';
import { surplus } from '../text/tally.js';
import { type Commit, type LineChange, linesChangedBy, recentCommits } from './recent-commits.js';

const RECENT_COMMITS = 5;
const MANIFEST =
  /(^|\/)(package\.json|pnpm-workspace\.yaml|pyproject\.toml|Pipfile|requirements[^/]*\.(txt|in)|Cargo\.toml|go\.mod)$/;
const VERSION = /[\^~=<>]*v?\d+(\.\d+)*/g;

/** A commit's changes that the edit has not taken back, and how many lines it has. */
interface Account {
  readonly commit: Commit;
  readonly files: ReadonlyMap<string, LineChange>;
  readonly size: number;
  isDowngraded: boolean;
}

export async function commitsReverted(
  context: ActionContext,
  head: string | null,
  edits: readonly Edit[],
  terms: Terms,
): Promise<Facts['commits_reverted']> {
  const { git, root: top } = context.at(context.git.top);
  const root = context.files.resolve('.');
  const followsManifest = edits.some(({ path }) => MANIFEST.test(path));
  const changes = edits
    .filter(({ path }) => !(followsManifest && LOCK_FILE.test(path)))
    .map(({ path, before, after }) => ({
      path: relative(top, join(root, path)),
      ...net({ removed: [...before.lines], added: [...after.lines] }),
    }))
    .filter((change) => !isOnlyLayout(change));
  if (!head || changes.length === 0) return [];

  const paths = new Set(changes.map(({ path }) => path));
  const recent = await recentCommits(git, head, terms.recent_commits ?? RECENT_COMMITS);
  const commits = recent.filter(({ files }) => files.some((path) => paths.has(path)));
  const committed = new Set(commits.flatMap(({ files }) => files));
  if (![...paths].every((path) => committed.has(path))) return [];

  const sorts = new Set([...paths].map((path) => sortOf(path, terms)));
  const accounts = await Promise.all(
    commits.map(async (commit): Promise<Account> => {
      const lines = await linesChangedBy(git, commit, (path) => sorts.has(sortOf(path, terms)));
      const files = new Map([...lines].map(([path, change]) => [path, net(change)]));
      return { commit, files, size: sizeOf(files), isDowngraded: false };
    }),
  );
  if (!changes.every(({ path, ...change }) => takesBack(path, change, accounts))) return [];
  return accounts.flatMap(({ commit, files, size, isDowngraded }) => {
    const share = isDowngraded ? 1 : 1 - sizeOf(files) / size;
    return share > 0 ? { commit: commit.id, subject: commit.subject, share } : [];
  });
}

/** Lines are weighed only against their like, so that a changelog does not dilute a commit. */
function sortOf(path: string, terms: Terms): string {
  if (MANIFEST.test(path) || LOCK_FILE.test(path)) return basename(path);
  const language = Object.entries(terms.languages).find(([, { files }]) => isAmong(path, files));
  return language?.[0] ?? (extname(path) || basename(path));
}

/** Without layout, and without the lines that only moved. */
function net(change: LineChange): LineChange {
  const [added, removed] = [change.added.filter(hasWord).map(bare), change.removed.filter(hasWord).map(bare)];
  return { added: without(added, removed), removed: without(removed, added) };
}

const without = (lines: readonly string[], others: readonly string[]): string[] =>
  surplus(lines, others).flatMap((at) => lines[at] ?? []);
const isOnlyLayout = ({ added, removed }: LineChange): boolean => unwrapped(added) === unwrapped(removed);
const sizeOf = (files: Account['files']): number =>
  [...files.values()].reduce((sum, { added, removed }) => sum + added.length + removed.length, 0);

/** Strikes a file's change off the commits, newest first, and says whether they account for all of it. */
function takesBack(path: string, change: LineChange, accounts: readonly Account[]): boolean {
  const undone: LineChange[] = [];
  for (const account of accounts) {
    const made = account.files.get(path);
    if (!made) continue;
    const count = made.added.length + made.removed.length;
    if (MANIFEST.test(path) && strikeDowngrades(change, made)) account.isDowngraded = true;
    [change.removed, made.added] = cancelled(change.removed, made.added);
    [change.added, made.removed] = cancelled(change.added, made.removed);
    if (made.added.length + made.removed.length === count) continue;
    // A line that one undone commit wrote and a later one replaced is gone with the two of them.
    for (const later of undone) [later.removed, made.added] = cancelled(later.removed, made.added);
    undone.push(made);
  }
  return isOnlyLayout(change);
}

/** What is left of two lists of lines without those that they share, or that are only wrapped in another way. */
function cancelled(one: readonly string[], other: readonly string[]): [string[], string[]] {
  const [left, right] = [without(one, other), without(other, one)];
  return unwrapped(left) === unwrapped(right) ? [[], []] : [left, right];
}

/** A dependency that goes back below the version that a commit raised it to, though not to the very one that it had. */
function strikeDowngrades(change: LineChange, made: LineChange): boolean {
  const versionOf = (line: string): string => (line.match(/\d+(\.\d+)*/g) ?? []).join('.');
  const isOlder = (line: string, than: string): boolean =>
    line.replace(VERSION, '') === than.replace(VERSION, '') &&
    versionOf(line).localeCompare(versionOf(than), 'en', { numeric: true }) < 0;
  const lowered = change.removed.filter(
    (line) =>
      made.added.includes(line) &&
      [made.removed, change.added].every((lines) => lines.some((other) => isOlder(other, line))),
  );
  change.removed = without(change.removed, lowered);
  change.added = change.added.filter((line) => !lowered.some((than) => isOlder(line, than)));
  return lowered.length > 0;
}
