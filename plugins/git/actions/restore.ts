import { defineAction } from '../../../engine/actions/define.js';
import { inputOf, outputOf, texts } from '../../../engine/actions/fields.js';

export const restore = defineAction({
  description: 'Goes back to a snapshot: files, index, HEAD, branches and stashes. What it removes is saved first.',
  effect: 'write',
  input: inputOf(
    {
      snapshot: { type: 'string', description: 'The id of the snapshot.' },
      files: { type: 'boolean', default: true, description: 'False leaves the files alone, and restores the rest.' },
    },
    ['snapshot'],
  ),
  output: outputOf({
    files: texts('The files that were rewritten or deleted.'),
    saved: { type: ['string', 'null'], description: 'The folder that holds what was overwritten or deleted.' },
  }),
  standIn: { files: [], saved: null },
  describe: ({ files }) => `put ${files ? 'the files' : 'the index and HEAD'} back as they were at the snapshot`,
  async run({ snapshot, files: withFiles }, context) {
    const { restoreSnapshot } = await import('../snapshots.js');
    const { files, saved, recover } = await restoreSnapshot(
      context,
      snapshot,
      withFiles ? {} : { paths: [], history: true },
    );
    if (recover) context.notify(recover);
    return { files, saved };
  },
});
