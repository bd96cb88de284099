import {
  defineAction,
  durationSchema,
  inputOf,
  NOTHING,
  outputOf,
  textAt,
  texts,
  toMilliseconds,
  valueAt,
} from '../../sdk/index.js';

const output = outputOf({
  status: {
    type: 'string',
    enum: ['rebased', 'conflict', 'blocked', 'failed'],
    description: 'Only `rebased` changes anything. `blocked` means that uncommitted work is in the way.',
  },
  detail: { type: 'string', description: 'What was done, or why not.' },
  files: texts('The files that changed, that conflict, or that are in the way.'),
});

export const rebase = defineAction({
  description: 'Rebases the current branch on the one that git.push pushes to. Uncommitted work stays as it is.',
  effect: 'write',
  claims: () => NOTHING,
  exclusive: true,
  input: inputOf({ timeout: { ...durationSchema, default: '5m', description: 'How long the fetch may take.' } }),
  output,
  standIn: { status: 'rebased', detail: '', files: [] },
  doing: () => 'Rebasing on the remote branch',
  describe: () => 'fetch the remote branch and rebase the current branch on it',
  recall({ remembered }) {
    const files = valueAt(remembered, 'result', 'files') as string[] | undefined;
    return { broughtIn: files && { since: textAt(remembered, 'snapshot'), files } };
  },
  run: ({ timeout }, { git }) => git.rebase(toMilliseconds(timeout)),
});
