import { defineAction, inputOf, outputOf } from '../../sdk/index.js';

const commit = outputOf({
  commit: { type: 'string', description: 'Its hash.' },
  subject: { type: 'string', description: 'The first line of its message.' },
});

export const pickaxe = defineAction({
  description: 'Finds the commits that added or removed a text in a folder, in whichever repository holds it.',
  effect: 'read',
  input: inputOf(
    {
      path: { type: 'string', default: '.', description: 'The folder.' },
      text: { type: 'string', description: 'What to look for. With none, every commit to the folder counts.' },
      any_change: {
        type: 'boolean',
        default: false,
        description: 'Also counts a change to a line that keeps the text.',
      },
      limit: { type: 'integer', minimum: 1, default: 1, description: 'The most commits to give.' },
    },
    [],
  ),
  output: outputOf({ commits: { type: 'array', items: commit, description: 'The last first. None outside git.' } }),
  standIn: { commits: [] },
  run: async (search, context) => ({
    commits: await (await import('../../workspace/git/history/pickaxe.js')).pickaxe(search, context),
  }),
});
