import { defineAction, EVERYTHING, inputOf, outputOf, text } from '../../sdk/index.js';

const input = inputOf(
  {
    name: { type: 'string', minLength: 1, description: 'The name of the branch.' },
    create: {
      type: 'boolean',
      default: true,
      description: 'True makes a new one at HEAD; false takes one that exists.',
    },
  },
  ['name'],
);

const output = outputOf({
  status: {
    type: 'string',
    enum: ['checked_out', 'exists', 'missing', 'blocked'],
    description:
      'Only `checked_out` changes anything. `exists`: the name is taken, here or on a remote. `blocked`: uncommitted work is in the way, or a branch such as `fix` for `fix/a`.',
  },
  detail: text('Why it was not checked out, or empty.'),
});

export const branch = defineAction({
  description: 'Checks out a new branch, or one that exists. Uncommitted work comes along, and is never overwritten.',
  effect: 'write',
  claims: ({ create }) => (create ? { paths: [], git: true } : EVERYTHING),
  exclusive: true,
  input,
  output,
  standIn: { status: 'checked_out', detail: '' },
  describe: ({ name, create }) => `${create ? 'create and check out' : 'check out'} the branch ${name}`,
  run: ({ name, create }, { git }) => git.branch(name, create),
});
