import { flag, inputOf, outputOf, type Shape, text, texts } from '../../../sdk/index.js';

/** One program to run, with all that led to it resolved. It is data, so that a run keeps the plan that it began with. */
export const jobSchema = {
  type: 'object',
  properties: {
    id: text('The same for the same command in the same folder.'),
    source: text('The check that it belongs to. Empty when it is there only because another job needs it.'),
    tool: text('The tool that it calls, or empty for a command that runs whole.'),
    folder: text('Where it runs, from the root.'),
    command: text('As a person would type it there.'),
    via: text('The command that leads to it from the root, or where else it was found.'),
    role: { enum: ['check', 'test', 'build', 'other'], description: 'What it is for.' },
    writes: flag('It may change files, so it runs alone, and not in a dry run.'),
    needs: texts('The jobs that must pass before it can run.'),
    after: texts('The jobs that come before it, whether or not they pass.'),
    launch: {
      type: 'object',
      description: 'How it is started. This is for fixbook alone, and may change.',
      properties: {
        program: texts("The words before a tool's arguments."),
        args: texts("A tool's arguments."),
        expand: text('The arguments as shell text, where they hold a glob or a variable.'),
        env: { type: 'object', additionalProperties: { type: 'string' } },
        exit_code: { enum: ['own', 'doubtful', 'ignored'], description: 'Whether exit 0 can hide a failure.' },
        files: {
          type: 'object',
          description: "Patterns for the project's files, which are added as arguments.",
          properties: { include: texts('All must match.'), exclude: texts('None may match.') },
          required: ['include', 'exclude'],
        },
      },
      required: ['program', 'args', 'expand', 'env', 'exit_code'],
    },
  },
  required: ['id', 'source', 'tool', 'folder', 'command', 'via', 'role', 'writes', 'needs', 'after', 'launch'],
} as const;

export type Job = Shape<typeof jobSchema>;

export const vocabularySchema = {
  type: 'object',
  description:
    'Globs for the words in the names of scripts, targets and programs, which say what those are for. One that starts with a dash is for a flag.',
  properties: {
    check: texts('It checks.'),
    test: texts('It runs tests.'),
    build: texts('It makes files that a check may need.'),
    chore: texts('It only clears up, though it stands in a check or a build.'),
    rewrite: texts('It rewrites files, unless it also says that it checks.'),
    never: texts('It must not be run unless the user names it.'),
  },
  required: ['check', 'test', 'build', 'chore', 'rewrite', 'never'],
} as const;

export type Vocabulary = Shape<typeof vocabularySchema>;

const hookSchema = inputOf(
  {
    run: text('The command.'),
    types: texts("The kinds of file that it is given, by pre-commit's names. With none, it is given no files."),
    args: texts('Its arguments, unless the project gives others.'),
  },
  ['run'],
);

/** What a playbook tells `check.plan`. */
export const rulesSchema = inputOf(
  {
    vocabulary: vocabularySchema,
    hooks: {
      type: 'object',
      additionalProperties: hookSchema,
      description: "What pre-commit's published hooks run, by id.",
    },
    skip: texts('Globs for the tools, scripts, targets and commands to leave out.'),
    skip_folders: texts('Globs for the packages whose own scripts and configs are not looked at.'),
    naming_scripts: texts('A tool with no config at the root is known by the one of these scripts that runs it.'),
  },
  ['vocabulary', 'hooks', 'skip', 'skip_folders', 'naming_scripts'],
);
export type Rules = Shape<typeof rulesSchema>;

const leftOutSchema = outputOf({
  what: text('The command, tool or hook.'),
  kind: { enum: ['check', 'test', 'other'], description: 'What it seems to be for.' },
  barred: flag('It is unsafe, or the policy skips it. Not even a lack of other checks is a reason to run it.'),
  why: text('Why it is not run.'),
});

export type LeftOut = Shape<typeof leftOutSchema>;

const jobsSchema = { type: 'array', items: jobSchema } as const;

export const planSchema = {
  type: 'object',
  description: 'What `check.plan` gave.',
  properties: {
    sources: texts('The names of the checks that were found, and of those in the config.'),
    jobs: { ...jobsSchema, description: 'What the checks that were found run.' },
    formatters: { ...jobsSchema, description: 'The calls by which the project formats its code.' },
    left_out: { type: 'array', items: leftOutSchema, description: 'What was found and is not run.' },
    vocabulary: vocabularySchema,
  },
  required: ['sources', 'jobs', 'formatters', 'left_out', 'vocabulary'],
} as const;

export type Plan = Shape<typeof planSchema>;

export const NO_VOCABULARY: Vocabulary = { check: [], test: [], build: [], chore: [], rewrite: [], never: [] };

/** A job's command with its folder, for a message. */
export function labelOf({ command, folder }: Pick<Job, 'command' | 'folder'>): string {
  return folder === '.' ? command : `${command} (in ${folder})`;
}
