import { defineAction, durationSchema, inputOf, NOTHING, outputOf, text, toMilliseconds } from '../../sdk/index.js';

const output = outputOf({
  status: {
    type: 'string',
    enum: ['pushed', 'rejected', 'no_remote', 'failed'],
    description: '`rejected` means that the remote is ahead, which git.rebase can mend.',
  },
  detail: text('Where it was pushed, or why not.'),
});

export const push = defineAction({
  description: 'Pushes the current branch, and sets its upstream if it has none. It never forces and never prompts.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({
    timeout: { ...durationSchema, default: '5m', description: 'How long it may take, hooks included.' },
  }),
  output,
  standIn: { status: 'pushed', detail: '' },
  doing: () => 'Pushing',
  describe: () => 'push the current branch',
  run: ({ timeout }, { git }) => git.push(toMilliseconds(timeout)),
});
