import { defineAction, inputOf, outputOf, text, texts } from '../../sdk/index.js';

export const base = defineAction({
  description:
    'Finds the commit that a change started from, and says what differs now, committed or not. With no input, that is HEAD.',
  effect: 'measure',
  input: inputOf({
    since: text("A branch, tag or commit. The base is where HEAD's history left it."),
    commit: text('The base itself.'),
  }),
  output: outputOf({
    commit: text("The base's id."),
    snapshot: text("A snapshot that holds the base's files, for the `since` of other actions."),
    tree: text('A hash of those files, as git.snapshot gives it.'),
    now: text('A snapshot of the files as they are.'),
    tree_now: { ...text('Their hash.'), default: '' },
    files: texts('The paths that differ.'),
    renames: {
      type: 'array',
      items: outputOf({ from: text('In the base.'), to: text('Now.') }),
      description: 'The files that were renamed, with or without `git mv`.',
    },
    commits: {
      type: 'array',
      items: outputOf({ id: text('Its id.'), subject: text("Its message's first line.") }),
      description: 'The latest 100 since the base, newest first, without merges.',
    },
    prefix: text("The project's folder in its repository, such as `api/`. Empty at the top."),
  }),
  standIn: {
    commit: '0'.repeat(40),
    snapshot: 'base',
    tree: 'base',
    now: 'snapshot',
    tree_now: 'now',
    files: ['src/example.ts'],
    renames: [],
    commits: [],
    prefix: '',
  },
  run: (choice, { git }) => git.base(choice),
});
