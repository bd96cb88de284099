import { commitHookFields, defineAction, inputOf, NOTHING, outputOf, text, texts } from '../../sdk/index.js';

const input = inputOf(
  {
    message: { type: 'string', pattern: '\\S', description: 'The commit message.' },
    since: text("The snapshot that `own` counts changes from. By default, the run's first."),
    paths: texts('Commits only these files and folders. They are not globs.'),
    mode: {
      type: 'string',
      enum: ['own', 'all'],
      default: 'own',
      description: '`own` commits what the run has changed since the snapshot; `all` commits all uncommitted work.',
    },
    ...commitHookFields,
  },
  ['message'],
);

const output = outputOf({
  status: {
    type: 'string',
    enum: [
      'committed',
      'nothing',
      'shared',
      'refused',
      'rewritten',
      'not_a_repository',
      'no_identity',
      'operation_in_progress',
    ],
    description:
      'Only `committed` makes a commit. `shared`: a file also holds uncommitted work of someone else. `refused`: a hook or the signing failed, or someone switched branch. `rewritten`: a hook changed the files, so measure them again.',
  },
  commit: { type: ['string', 'null'], description: 'The hash of the new commit.' },
  files: texts('The files that were or would have been committed. After `rewritten`, those that the hook changed.'),
  shared_files: texts('The changed files that also hold uncommitted work of someone else.'),
  detail: text('Why there is no commit, or which changes it could not hold.'),
});

export const commit = defineAction({
  description: "Commits what the run changed, and leaves the user's own work, staged or not, as it is.",
  effect: 'write',
  claims: () => NOTHING,
  exclusive: true,
  input,
  output,
  standIn: { status: 'committed', commit: '0'.repeat(40), files: [], shared_files: [], detail: '' },
  doing: () => 'Committing',
  describe: ({ message, mode }) =>
    `commit ${mode === 'all' ? 'all uncommitted work' : "the run's changes"} as "${message.trim().split('\n')[0]}"`,
  run: (given, { git }) => git.commit(given),
});
