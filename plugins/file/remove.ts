import { createHash } from 'node:crypto';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { defineAction, disk, flag, inputOf, outputOf } from '../../sdk/index.js';

export const remove = defineAction({
  description: "Removes a file, after saving a copy among the run's records. A missing file is fine.",
  effect: 'write',
  claims: ({ path }) => ({ paths: [path] }),
  input: inputOf({ path: { type: 'string', minLength: 1, description: 'The file, relative to the project.' } }, [
    'path',
  ]),
  output: outputOf({
    removed: flag('False when there was no such file.'),
    saved: { type: ['string', 'null'], description: 'The absolute path of the copy, or null.' },
  }),
  standIn: { removed: true, saved: null },
  describe: ({ path }) => `remove ${path}`,
  run(input, context) {
    const target = context.files.removable(input.path);
    const path = context.files.relative(target);
    // A folder for each step, since one run may remove the same path twice.
    const step = createHash('sha256').update(context.stepKey).digest('hex').slice(0, 12);
    const saved = join(context.runDirectory, 'removed', step, path);
    const entry = disk.entryAt(target);
    if (entry?.isFile() || entry?.isSymbolicLink()) {
      rmSync(saved, { force: true });
      cpSync(target, saved, { verbatimSymlinks: true });
    }
    if (!context.files.remove(input.path) && !disk.entryAt(saved)) return { removed: false, saved: null };
    context.notify(`Removed ${path}. A copy is at ${saved}`);
    return { removed: true, saved };
  },
});
