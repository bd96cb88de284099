import { defineAction } from '../../../engine/actions/define.js';
import { inputOf, outputOf } from '../../../engine/actions/fields.js';

export const snapshot = defineAction({
  description: "Records the files, the index, HEAD and the branch, apart from the repository's own history.",
  effect: 'measure',
  input: inputOf({}, []),
  output: outputOf({ id: { type: 'string', description: 'For git.diff, git.restore and git.commit.' } }),
  standIn: { id: 'snapshot' },
  async run(_, context) {
    const { takeSnapshot } = await import('../snapshots.js');
    return { id: await takeSnapshot(context) };
  },
});
