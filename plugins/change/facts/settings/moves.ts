import { Tally } from '../../text/tally.js';
import type { Difference } from './differences.js';

/** `extend-ignore` in one place is `ignore` in another, and a command is the same under any name. */
function markOf({ path, is_script }: Difference, item: string): string {
  return `${is_script ? '' : `.${path.at(-1)?.replace(/^extend|[-_]/g, '')}`} ${item}`;
}

/** Sets apart what one setting lost and another of the same name gained, in any section or file. */
export function markMoves(all: readonly Difference[]): void {
  const tally = (list: 'added' | 'removed'): Tally =>
    new Tally(all.flatMap((one) => one[list].map((item) => markOf(one, item))));
  const opposites = { added: tally('removed'), removed: tally('added') };
  for (const one of all) {
    for (const list of ['added', 'removed'] as const) {
      for (const item of one[list].splice(0)) one[opposites[list].take(markOf(one, item)) ? 'moved' : list].push(item);
    }
  }
}
