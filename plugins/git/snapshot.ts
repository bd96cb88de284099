import { defineAction, flag, inputOf, outputOf, text, textAt } from '../../sdk/index.js';

export const snapshot = defineAction({
  description: "Records the files, the index, HEAD and the branch, apart from the repository's own history.",
  effect: 'measure',
  input: inputOf({ identify: flag('Also works out `tree`.') }),
  output: outputOf({
    id: text('For git.diff, git.restore and git.commit.'),
    tree: text(
      'With `identify`, a hash that two snapshots share exactly when their files have the same paths, content and modes. Otherwise empty.',
    ),
  }),
  standIn: { id: 'snapshot', tree: '' },
  recall: ({ result }) => ({ took: textAt(result, 'id') }),
  async run({ identify }, { snapshots }) {
    const id = await snapshots.take();
    return { id, tree: identify ? await snapshots.identify(id) : '' };
  },
});
