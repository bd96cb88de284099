import { defineAction } from '../../../engine/actions/define.js';
import { inputOf, outputOf } from '../../../engine/actions/fields.js';
import { NOTHING } from '../../../engine/actions/ownership.js';

export const worktree = defineAction({
  description:
    "Makes a throwaway copy of the work tree as it is now, for a call's `in`. It is a repository of its own, and links to the installed dependencies.",
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({}, []),
  output: outputOf({ path: { type: 'string', description: "The project's folder in the copy." } }),
  standIn: { path: '.' },
  describe: () => 'make a throwaway copy of the work tree',
  run: async (_, context) => ({ path: await (await import('../scratch/throwaway.js')).makeThrowaway(context) }),
});

export const discard = defineAction({
  description: 'Deletes the throwaway copies that this run has made.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({}, []),
  output: outputOf({}),
  standIn: {},
  describe: () => 'delete the throwaway copy',
  async run(_, context) {
    (await import('../scratch/throwaway.js')).discardThrowaways(context);
    return {};
  },
});
