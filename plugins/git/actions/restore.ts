import { defineAction } from '../../../engine/actions/define.js';
import { inputOf, outputOf, pathList } from './fields.js';

export const restore = defineAction({
  description: 'Goes back to a snapshot: files, index, HEAD, branches and stashes. What it removes is saved first.',
  effect: 'write',
  input: inputOf({ snapshot: { type: 'string', description: 'The id of the snapshot.' } }, ['snapshot']),
  output: outputOf({
    files: pathList('The files that were rewritten or deleted.'),
    saved: { type: ['string', 'null'], description: 'The folder that holds what was overwritten or deleted.' },
  }),
  standIn: { files: [], saved: null },
  describe: () => 'put the files back as they were at the snapshot',
  async run({ snapshot }, context) {
    const { restoreSnapshot } = await import('../snapshots.js');
    const { files, saved, recover } = await restoreSnapshot(context, snapshot);
    if (recover) context.notify(recover);
    return { files, saved };
  },
});
