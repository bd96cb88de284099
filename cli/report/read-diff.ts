import { posix } from 'node:path';
import { asFixbookError } from '../../engine/errors/fixbook-error.js';
import { filesChanged, patchOf } from '../../runtime/runs/run-changes.js';
import type { StoredRun } from '../../runtime/runs/run-store.js';
import type { Write } from '../../runtime/runs/writes.js';
import type { FileChange } from '../../workspace/git/snapshots.js';
import { safe } from './html.js';

const MOST_FILES = 40;
/** A file with more changed lines is generated, and is not read at all. */
const MOST_CHANGED_LINES = 20_000;

export interface Diff {
  readonly files: readonly FileChange[];
  /** The first files, each with its lines of the patch. */
  readonly shown: readonly { readonly file: FileChange; readonly lines: readonly string[] }[];
  /** Why there is no diff. */
  readonly missing?: string;
}

export async function readDiff(run: StoredRun, { before, after, elsewhere }: Write): Promise<Diff> {
  if (elsewhere) return { files: [], shown: [], missing: "Only the project's own files are recorded." };
  if (!before || !after) return { files: [], shown: [], missing: 'The files were not recorded after this step.' };
  try {
    const files = await filesChanged(run, before, after);
    const first = files.slice(0, MOST_FILES);
    const paths = first
      .filter(({ binary, added, removed }) => !binary && added + removed <= MOST_CHANGED_LINES)
      .map(({ path }) => path);
    const sections = sectionsOf(paths.length > 0 ? String(await patchOf(run, before, after, paths)) : '');
    const folder = run.header.batch?.folder ?? run.header.root;
    const linesOf = ({ path }: FileChange): string[] => sections.get(headerOf(posix.join(folder, path))) ?? [];
    return { files, shown: first.map((file) => ({ file, lines: linesOf(file) })) };
  } catch (error) {
    const { code, message } = asFixbookError(error);
    const why = code === 'unknown-snapshot' ? 'Its snapshots are gone.' : message;
    return { files: [], shown: [], missing: `The diff cannot be shown. ${why}` };
  }
}

function headerOf(path: string): string {
  const quoted = (name: string): string => (JSON.stringify(name) === `"${name}"` ? name : JSON.stringify(name));
  return `diff --git ${quoted(`a/${path}`)} ${quoted(`b/${path}`)}`;
}

/** Each file's hunks and changes of mode, by its `diff --git` line. */
function sectionsOf(patch: string): Map<string, string[]> {
  const sections = new Map<string, string[]>();
  let lines: string[] = [];
  let inHunks = false;
  for (const line of patch.split('\n')) {
    if (line.startsWith('diff --git ')) {
      [lines, inHunks] = [sections.get(line) ?? [], false];
      sections.set(line, lines);
    }
    inHunks ||= line.startsWith('@@');
    // After a hunk's numbers git quotes an earlier line, cut short, and so perhaps half of a secret.
    const text = /^@@ .*? @@/.exec(line)?.[0] ?? line.replace(/\r$/, '');
    if (text && (inHunks || /^(old|new) mode /.test(text))) lines.push(safe(text));
  }
  return sections;
}
