import { defineAction, flag, inputOf, outputOf, text, wording } from '../../../sdk/index.js';

const name = (description: string) => ({ type: 'string', minLength: 1, description }) as const;
const where = {
  repository: name("owner/name, or a URL. The default is the branch's remote, or else GITHUB_REPOSITORY."),
  head: name('The branch. The default is the current one.'),
} as const;
const body = text('Markdown. Secrets are hidden, mentions are muted, and what is too long is cut.');
const number = { type: 'integer', description: "The pull request's number." } as const;
const url = text('Where a person can read it.');
const writesNoFile = { effect: 'write', elsewhere: true } as const;

const named = (head: string | undefined): string => head ?? 'the current branch';
const within = (repository: string | undefined): string => (repository ? ` in ${repository}` : '');

export const find = defineAction({
  description: "Finds a branch's open pull request.",
  effect: 'read',
  input: inputOf(where),
  output: outputOf({
    pull_request: {
      ...outputOf({
        number,
        url,
        title: text('Its title.'),
        base: text('The branch that it would be merged into.'),
        author: text("Its author's login."),
        ours: flag('Whether fixbook opened it, as the user or app of this token.'),
      }),
      type: ['object', 'null'],
      description: 'Null when the branch has none.',
    },
  }),
  standIn: { pull_request: null },
  run: async (input, context) => (await import('./find.js')).findPullRequest(input, context),
});

export const open = defineAction({
  description: 'Opens a pull request from a pushed branch, or updates the one that fixbook opened from it.',
  ...writesNoFile,
  input: inputOf(
    {
      title: { type: 'string', pattern: '\\S', description: 'One line. Line breaks become spaces.' },
      body: { ...body, default: '' },
      ...where,
      base: name("The branch to merge a new one into. The default is the repository's default branch."),
      commit: {
        type: 'string',
        pattern: '^[0-9a-f]{7,64}$',
        description:
          'What the branch must have on GitHub. The default is its tip here, if there is such a branch here.',
      },
      draft: { ...flag('Opens a new one as a draft.'), default: false },
    },
    ['title'],
  ),
  output: outputOf({
    status: {
      enum: ['opened', 'updated', 'unchanged', 'theirs'],
      description: '`theirs`: the branch has one whose text someone else wrote or edited, and it is left as it is.',
    },
    number,
    url,
  }),
  standIn: { status: 'opened', number: 0, url: '' },
  doing: () => 'Opening a pull request',
  describe: ({ title, head, repository }) =>
    `open or update the pull request ${wording.preview(title, 120)} from ${named(head)}${within(repository)}`,
  run: async (input, context) => (await import('./open.js')).openPullRequest(input, context),
});

export const comment = defineAction({
  description: 'Keeps one comment on a pull request up to date.',
  ...writesNoFile,
  input: inputOf(
    {
      body,
      key: { ...name('Which comment it is. Each key has one.'), maxLength: 200 },
      number: { ...number, minimum: 1, description: 'The pull request. The default is the open one of `head`.' },
      ...where,
      create: { ...flag('With false, a comment that is not there yet is not written.'), default: true },
    },
    ['body', 'key'],
  ),
  output: outputOf({
    status: {
      enum: ['created', 'updated', 'unchanged', 'absent'],
      description: '`absent`: there is none, and `create` is false.',
    },
    number,
    url: text("The comment's address, or the pull request's when it is absent."),
  }),
  standIn: ({ number = 0 }) => ({ status: 'created' as const, number, url: '' }),
  doing: () => 'Commenting on the pull request',
  describe: ({ key, number, head, repository }) =>
    `keep the comment ${wording.preview(key)} on the pull request ${number ?? `of ${named(head)}`}${within(repository)}`,
  run: async (input, context) => (await import('./comment.js')).keepComment(input, context),
});

export const threads = defineAction({
  description: "Reads a pull request's unresolved review threads.",
  effect: 'read',
  input: inputOf({ number: { ...number, minimum: 1 }, repository: where.repository }, ['number']),
  output: outputOf({
    repository: text('owner/name.'),
    branch: text('The branch that is to be merged.'),
    checked_out: flag('Whether the commit that is checked out here has all of it.'),
    threads: {
      type: 'array',
      items: outputOf({
        id: text("GitHub's id of it."),
        path: text('Relative to the project. It may lead outside.'),
        exists: flag('Whether that is a file of the project.'),
        line_start: { type: 'integer', description: '0 for a whole file, and for lines that are changed or gone.' },
        line_end: { type: 'integer', description: 'Never before `line_start`.' },
        hunk: text('The part of the diff that it was written on, which ends at its line.'),
        comments: {
          type: 'array',
          description: 'Oldest first, and at least one.',
          items: outputOf({
            author: text("Its author's login."),
            association: text('OWNER, MEMBER, COLLABORATOR, CONTRIBUTOR, NONE, ...'),
            body: text('Markdown.'),
            url,
          }),
        },
      }),
    },
  }),
  standIn: { repository: 'owner/name', branch: 'topic', checked_out: true, threads: [] },
  doing: () => 'Reading the review',
  run: async (input, context) => (await import('./threads.js')).readThreads(input, context),
});

export const awaitToken = defineAction({
  description: 'Pauses the run unless there is a token, so that all before it can run without one.',
  ...writesNoFile,
  input: inputOf({}),
  output: outputOf({}),
  standIn: {},
  describe: () => 'pause here unless there is a token for GitHub',
  run: async (_input, context) => (await import('./await-token.js')).awaitToken(context),
});
