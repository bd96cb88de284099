import { box } from '../../engine/expressions/box.js';
import { truncate } from '../../engine/expressions/text-functions.js';
import { readLoop } from '../../plugins/harness/loop-state.js';
import { Files } from '../../sdk/context/files.js';
import { foldersUpToRepository } from '../../sdk/setup/locate-tool.js';

const LONGEST_APPROACH = 100;

/** The box for a fix that is under way in this folder or one above it, or nothing. */
export function sessionStart(root: string): string {
  for (const folder of foldersUpToRepository(root)) {
    const { feature, type, status, linked_to, attempt, max_attempts, history } = readLoop(new Files(folder));
    if (feature === '') continue;
    if (type !== 'fix' || status !== 'in_progress') return '';
    const last = history.at(-1);
    const lines = [
      `🔧 ACTIVE FIX: ${feature} (attempt ${attempt}/${max_attempts})`,
      `   Linked to: ${linked_to}`,
      last && `   Last: "${truncate(last.approach, LONGEST_APPROACH)}" → ${last.result}`,
      `   Resume: fixbook run fix ${feature}`,
    ];
    return box([lines.flatMap((line) => line?.replaceAll('\n', ' ') ?? []).join('\n')]);
  }
  return '';
}
