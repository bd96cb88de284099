import { defineAction, flag, inputOf, outputOf, texts } from '../../sdk/index.js';

export const status = defineAction({
  description: 'Reports the state of the repository.',
  effect: 'read',
  input: inputOf({}),
  output: outputOf({
    repository: flag('The project is in a git repository.'),
    branch: { type: ['string', 'null'], description: 'The branch that is checked out. Null when HEAD is detached.' },
    head: { type: ['string', 'null'], description: 'The commit that is checked out. Null before the first.' },
    operation: {
      type: ['string', 'null'],
      enum: ['merge', 'rebase', 'cherry-pick', 'revert', 'bisect', null],
      description: 'What git is in the middle of, if anything.',
    },
    has_identity: flag('Git has a name and an address to commit with.'),
    dirty: texts('The paths with staged, unstaged or untracked work.'),
  }),
  standIn: { repository: true, branch: 'main', head: '0'.repeat(40), operation: null, has_identity: true, dirty: [] },
  run: (_, { git }) => git.status(),
});
