import type { Removed } from '../history/restore-history.js';

export interface Restored {
  /** The files that were rewritten or deleted. */
  files: string[];
  /** The folder that holds what was overwritten or deleted, laid out like the work tree. */
  saved: string | null;
  /** One line that tells the user what had to stay, and how to get back what was taken away. */
  recover: string | null;
}

/** The command comes last, so that the rest of the line can be pasted. */
export function recoveryLine(
  top: string,
  saved: string | null,
  removed: readonly Removed[],
  left: readonly string[] = [],
): string | null {
  const commits = removed.map(({ label, commit }) => `${label} was ${commit.slice(0, 12)}`).join(', ');
  const parts = [
    left.length > 0 && `Not wholly put back, since someone else has written there too: ${left.join(', ')}.`,
    commits && `Kept in \`git reflog FIXBOOK_SAVED\`: ${commits}.`,
    saved && `To get the replaced files back: cp -RPf ${shellWord(`${saved}/.`)} ${shellWord(top)}`,
  ];
  return parts.filter(Boolean).join(' ') || null;
}

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
