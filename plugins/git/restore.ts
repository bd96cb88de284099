import { defineAction, flag, inputOf, NOTHING, outputOf, text, textAt, texts } from '../../sdk/index.js';

export const restore = defineAction({
  description:
    'Takes back what the run has done since a snapshot to the files, the index, HEAD, branches and stashes. What it removes is saved first.',
  effect: 'write',
  claims: () => NOTHING,
  exclusive: true,
  input: inputOf(
    {
      snapshot: text('The id of the snapshot.'),
      files: { type: 'boolean', default: true, description: 'False leaves the files alone, and restores the rest.' },
      quiet: flag(
        'The user is not told where the replaced files were saved, as after a trial. Anything else is still told.',
      ),
    },
    ['snapshot'],
  ),
  output: outputOf({
    files: texts('The files that were rewritten or deleted.'),
    saved: { type: ['string', 'null'], description: 'The folder that holds what was overwritten or deleted.' },
    left: {
      ...texts("The files that still hold some of the run's changes, since someone else has written there too."),
      default: [],
    },
    replaced: {
      ...text('A snapshot of the files as they were just before, or empty when none was rewritten.'),
      default: '',
    },
  }),
  standIn: { files: [], saved: null, left: [], replaced: '' },
  describe: ({ files }) => `put ${files ? 'the files' : 'the index and HEAD'} back as they were at the snapshot`,
  recall: ({ input }) => ({ restored: { snapshot: textAt(input, 'snapshot'), files: input.files !== false } }),
  async run({ snapshot, files, quiet }, context) {
    // A second go after a crash finds some of the files already put back.
    let replaced = textAt(context.remembered, 'replaced');
    const onReplacing = (id: string): void => {
      replaced ||= id;
      context.remember({ replaced });
    };
    const restored = await context.snapshots.restore(
      snapshot,
      files ? { onReplacing, quiet } : { paths: [], history: true },
    );
    return { ...restored, replaced };
  },
});
