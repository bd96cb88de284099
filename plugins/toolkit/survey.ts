import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { defineAction, inputOf, outputOf, setup, text } from '../../sdk/index.js';
import { checksSettings, isConfiguredFor } from '../check/sources.js';
import { ruff } from '../tools/astral/ruff/index.js';
import { ty } from '../tools/astral/ty/index.js';
import { pyright } from '../tools/pyright/index.js';

const names = { type: 'array', items: { type: 'string' } } as const;

export const survey = defineAction({
  description: 'Says which Python checkers a project has, and what it depends on. It runs nothing.',
  effect: 'read',
  input: inputOf({}, []),
  output: outputOf({
    installed: {
      ...names,
      description: "Those of ruff, ty and pyright that are installed or in the config's `checks`.",
    },
    configured: { ...names, description: 'Those that have a config.' },
    dependencies: {
      ...names,
      description:
        'The packages in pyproject.toml, Pipfile, setup.cfg, setup.py and requirements files, in lower case.',
    },
    prefix: text("The project's folder in its repository, such as `api/`, or empty."),
  }),
  standIn: { installed: ['ruff', 'ty'], configured: [], dependencies: [], prefix: '' },
  async run(_input, context) {
    const { dependenciesOf } = await import('../check/plan/python-dependencies.js');
    const { root } = context;
    const checks = context.settings(checksSettings);
    const checkers = [ruff, ty, pyright];
    const folder = relative(context.git.top, realpathSync(root));
    return {
      installed: checkers.map(({ name }) => name).filter((name) => name in checks || setup.locateTool(root, name)),
      configured: checkers.filter((checker) => isConfiguredFor(checker, root)).map(({ name }) => name),
      dependencies: dependenciesOf(root),
      prefix: folder && `${folder}/`,
    };
  },
});
