import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { defineAction, inputOf, outputOf, setup, text, texts } from '../../sdk/index.js';

export const survey = defineAction({
  description: 'Says which Python checkers a project has, and what it depends on. It runs nothing.',
  effect: 'read',
  input: inputOf({}),
  output: outputOf({
    installed: texts("Those of ruff, ty and pyright that are installed or in the config's `checks`."),
    configured: texts('Those that have a config.'),
    dependencies: texts(
      'The packages in pyproject.toml, Pipfile, setup.cfg, setup.py and requirements files, in lower case.',
    ),
    prefix: text("The project's folder in its repository, such as `api/`, or empty."),
  }),
  standIn: { installed: ['ruff', 'ty'], configured: [], dependencies: [], prefix: '' },
  async run(_input, context) {
    const { root, provided } = context;
    const project = await context.survey();
    const checkers = provided.tools.filter(({ name }) => ['ruff', 'ty', 'pyright'].includes(name));
    const folder = relative(context.git.top, realpathSync(root));
    return {
      installed: checkers
        .map(({ name }) => name)
        .filter((name) => project.declared.includes(name) || setup.locateTool(root, name)),
      configured: checkers.filter(project.isConfigured).map(({ name }) => name),
      dependencies: project.pythonDependencies(),
      prefix: folder && `${folder}/`,
    };
  },
});
