import { defineAction } from '../../../engine/actions/define.js';
import { inputOf, outputOf, texts } from '../../../engine/actions/fields.js';

export const patch = defineAction({
  description: 'Gives what has changed since a snapshot as a patch, which git.apply takes in this project or another.',
  effect: 'measure',
  input: inputOf(
    {
      since: { type: 'string', description: 'The id of a snapshot.' },
      until: { type: 'string', description: 'The id of a later snapshot. By default, the files as they are now.' },
      paths: texts('Only these files and folders.'),
    },
    ['since'],
  ),
  output: outputOf({
    patch: {
      type: 'string',
      description: "A unified diff with paths from the project's root. Empty when nothing changed.",
    },
  }),
  standIn: { patch: 'diff --git a/src/example.ts b/src/example.ts\n' },
  async run({ since, until, paths }, context) {
    const { projectPatch } = await import('../scratch/patches.js');
    return { patch: await projectPatch(context, since, until, paths) };
  },
});

export const apply = defineAction({
  description: 'Applies a patch to the files, wholly or not at all. The index stays as it is.',
  effect: 'write',
  input: inputOf({ patch: { type: 'string', description: "A unified diff with paths from the project's root." } }, [
    'patch',
  ]),
  output: outputOf({
    applied: { type: 'boolean', description: 'False when it does not fit these files, which are then unchanged.' },
    detail: { type: 'string', description: 'Why it does not fit, or empty.' },
    files: texts('The files that changed.'),
  }),
  standIn: { applied: true, detail: '', files: [] },
  describe: () => 'apply a patch',
  run: async (given, context) => (await import('../scratch/patches.js')).applyPatch(given.patch, context),
});
