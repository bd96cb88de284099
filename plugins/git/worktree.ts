import { defineAction, flag, inputOf, outputOf, type Shape, text, texts } from '../../sdk/index.js';

const elsewhere = { effect: 'write', elsewhere: true } as const;
const path = text('What git.worktree gave.');
const textOrNull = (description: string) => ({ type: ['string', 'null'], description }) as const;

export const worktree = defineAction({
  ...elsewhere,
  description:
    "Makes a private copy of the work tree as it is now, for a call's `in`. It is a repository of its own, with the same HEAD and index.",
  input: inputOf({
    link_dependencies: { ...flag('Link in what is installed, package by package.'), default: true },
    copy_dependencies: flag('Copy it instead, which is slower, so that other versions can be installed there.'),
    ignored: {
      ...inputOf({
        skip: { ...texts('Globs, from the top of the work tree, for those to leave out.'), default: [] },
        link: { ...texts('Globs for those to link in, in place of copying them.'), default: [] },
        max_mb: { type: 'number', minimum: 0, default: 200, description: 'A larger file or folder is left out.' },
      }),
      description: 'Copy the files that git ignores too.',
    },
    results: { ...texts('Globs for files that are part of the result even where git ignores them.'), default: [] },
  }),
  output: outputOf({
    path: text("The project's folder in the copy."),
    source: text('The folder that it is a copy of.'),
    too_large: texts('The ignored files and folders that were left out for their size.'),
  }),
  standIn: { path: '.', source: '.', too_large: [] },
  doing: () => 'Making a private work tree',
  describe: () => 'make a private copy of the work tree',
  run: (input, { git }) => git.openTree(input),
});

export const rewind = defineAction({
  ...elsewhere,
  description: "Gives a private copy a commit's files. What is installed or ignored there stays.",
  input: inputOf({ path, commit: text('Its id.') }, ['path', 'commit']),
  output: outputOf({ replaced: text("A snapshot of the copy's files as they were, for a call with `in`.") }),
  standIn: { replaced: 'snapshot' },
  describe: ({ commit }) => `check out ${commit.slice(0, 10)} in the private copy`,
  run: async ({ path, commit }, { git }) => ({ replaced: await git.rewindTree(path, commit) }),
});

export const discard = defineAction({
  ...elsewhere,
  description: 'Deletes a private copy, or all that this run has made of this work tree.',
  input: inputOf({ path }),
  output: outputOf({}),
  standIn: {},
  describe: () => 'delete the private copy',
  async run({ path }, { git }) {
    await git.discardTree(path);
    return {};
  },
});

const mergeSchema = outputOf({
  is_empty: flag('The work in the copy changed no file, and made no commit or branch.'),
  files: texts('What it changed.'),
  commit: textOrNull('Its last commit, as made in the copy.'),
  new_branch: textOrNull('The branch that it switched to.'),
  conflicts: texts('The files in which it conflicts with what is now here: on disk, staged or committed.'),
  obstacle: {
    enum: ['pushed', 'rewritten', 'branch_taken', null],
    description:
      'Why its commits cannot come here: they are pushed and HEAD has moved, it rewrote or merged history, or its branch is in use.',
  },
  meanwhile: {
    ...outputOf({
      files: texts('The files that have changed, or the first 100.'),
      branch: textOrNull('The branch that is checked out now.'),
      switched: flag('That is another one than before.'),
      has_start: flag('HEAD still contains the commit that the copy started from.'),
      operation: textOrNull('A merge, rebase or the like that is in progress.'),
    }),
    description: 'What has happened in this work tree since the copy was made.',
  },
});

const NOTHING_TO_MERGE: Shape<typeof mergeSchema> = {
  is_empty: true,
  files: [],
  commit: null,
  new_branch: null,
  conflicts: [],
  obstacle: null,
  meanwhile: { files: [], branch: null, switched: false, has_start: true, operation: null },
};

export const merge = defineAction({
  ...elsewhere,
  description: 'Works out how the work in a private copy goes into this work tree as it now is. It changes neither.',
  input: inputOf({ path, dropped: { ...texts('Globs for new files that are no part of the result.'), default: [] } }, [
    'path',
  ]),
  output: mergeSchema,
  standIn: NOTHING_TO_MERGE,
  doing: () => 'Merging the result',
  describe: () => "merge the private copy's result",
  async run({ path, dropped }, { git }) {
    const merged = await git.mergeTree(path, dropped);
    return merged ? { is_empty: false, ...merged } : NOTHING_TO_MERGE;
  },
});

export const preview = defineAction({
  ...elsewhere,
  description: 'Makes a private copy what this work tree would be after that merge, so that it can be checked there.',
  input: inputOf({ path, alone: { ...flag('Make it what the work in it left instead.'), default: false } }, ['path']),
  output: outputOf({}),
  standIn: {},
  describe: () => 'put the merged files in the private copy',
  async run({ path, alone }, { git }) {
    await git.previewTree(path, alone);
    return {};
  },
});

const landedSchema = outputOf({
  landed: flag('False when the work tree has changed since git.worktree_merge.'),
  files: texts('What was written or removed.'),
  commit: textOrNull('HEAD afterwards.'),
  others: texts('The other files that have changed since the merge, or the first 100.'),
});

export const land = defineAction({
  description: 'Carries out that merge: the files, then the index, then the branch.',
  effect: 'write',
  // The files are known only once the plan has been read.
  claims: () => ({ paths: [], git: true }),
  input: inputOf(
    {
      path,
      exact: {
        ...flag('Refuse if any file has changed since the merge, and not only one that it writes.'),
        default: true,
      },
    },
    ['path'],
  ),
  output: landedSchema,
  standIn: { landed: true, files: [], commit: null, others: [] },
  describe: () => 'write the merged files',
  run: ({ path, exact }, { git }) => git.landTree(path, exact),
});

const keptSchema = outputOf({
  branch: textOrNull('Null outside a repository, and when no commit could hold any of the work.'),
  commit: textOrNull("The branch's tip."),
  left_out: texts(
    "The files whose change is only in the patch, since it cannot be parted from the user's uncommitted work.",
  ),
  patch: textOrNull('A file with all of the change, for `git apply`.'),
  saved: textOrNull('A folder with the results that git ignores.'),
});

export const keep = defineAction({
  ...elsewhere,
  description: 'Puts the work in a private copy on a branch, and in a patch beside the journal.',
  input: inputOf(
    {
      path,
      branch: text('Its name. One that exists is moved.'),
      message: text('For the commit of what was left uncommitted.'),
    },
    ['path', 'branch', 'message'],
  ),
  output: keptSchema,
  standIn: ({ branch }) => ({ branch, commit: null, left_out: [], patch: null, saved: null }),
  describe: ({ branch }) => `keep the result on ${branch}`,
  run: ({ path, branch, message }, { git }) => git.keepTree(path, branch, message),
});
