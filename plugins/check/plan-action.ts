import { defineAction, inputOf, text, texts } from '../../sdk/index.js';
import { planSchema, vocabularySchema } from './plan/job.js';
import { knownTo } from './sources.js';

const hookSchema = inputOf(
  {
    run: text('The command.'),
    types: texts("The kinds of file that it is given, by pre-commit's names. With none, it is given no files."),
    args: texts('Its arguments, unless the project gives others.'),
  },
  ['run'],
);

export const planAction = defineAction({
  description:
    "Works out what the project checks, from its tools' configs, scripts, workspaces, Makefile, pre-commit config and CI. It runs nothing.",
  effect: 'read',
  input: inputOf(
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
  ),
  output: { ...planSchema, description: 'The plan, for `check.run`, `check.fix` and `check.format`.' },
  standIn: ({ vocabulary }) => ({ sources: [], jobs: [], formatters: [], left_out: [], vocabulary }),
  async run(rules, context) {
    const { discover } = await import('./plan/discover/index.js');
    return discover(knownTo(context), rules);
  },
});
