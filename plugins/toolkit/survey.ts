import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { defineAction, flag, inputOf, outputOf, setup, text, texts } from '../../sdk/index.js';
import { isPackage, oldestPython, TYPE_CHECKERS } from './packages/checker-config.js';
import { pathsFromRoot, pythonPackages, sharesOf } from './packages/python-packages.js';

const CHECKERS: readonly string[] = ['ruff', ...TYPE_CHECKERS];

const packageSchema = outputOf({
  path: text('Its folder, from the root. The root itself is `.`.'),
  is_package: flag('False for a root that only lists the members, and has some scripts.'),
  python_version: text("The oldest Python that it runs on, or else the root's, or empty."),
  installed: texts('The checkers that are installed for it.'),
  configured: texts("Those that have a config in it, or else at the root. Its own type checker hides the root's."),
  dependencies: texts('The packages that it declares.'),
});

export const survey = defineAction({
  description: 'Says which Python checkers and packages a project has, and what it depends on. It runs no checker.',
  effect: 'read',
  input: inputOf({ paths: texts('Give only the packages that have Python files in these files and folders.') }),
  output: outputOf({
    installed: texts("Those of ruff, ty, mypy and pyright that are installed or in the config's `checks`."),
    configured: texts('Those that have a config.'),
    dependencies: texts(
      'The packages in pyproject.toml, Pipfile, setup.cfg, setup.py and requirements files, in lower case.',
    ),
    prefix: text("The project's folder in its repository, such as `api/`, or empty."),
    packages: { type: 'array', items: packageSchema, description: 'Empty unless there are packages below the root.' },
  }),
  standIn: { installed: ['ruff', 'ty'], configured: [], dependencies: [], prefix: '', packages: [] },
  async run({ paths = [] }, context) {
    const { root, provided } = context;
    const project = await context.survey();
    const checkers = provided.tools.filter(({ name }) => CHECKERS.includes(name));
    const installedIn = (folder: string): string[] =>
      checkers
        .map(({ name }) => name)
        .filter((name) => project.declared.includes(name) || setup.locateTool(folder, name));
    const configured = checkers.filter(project.isConfigured).map(({ name }) => name);
    const dependencies = project.pythonDependencies();

    function configuredIn(folder: string): string[] {
      const own = checkers.filter((tool) => tool.isConfigured(folder)).map(({ name }) => name);
      const hasTypeChecker = own.some((name) => name !== 'ruff');
      return [...new Set([...configured.filter((name) => name === 'ruff' || !hasTypeChecker), ...own])];
    }

    const all = pythonPackages(root, project);
    const shares = all.length === 1 ? [] : await sharesOf(all, pathsFromRoot(root, paths) ?? [], context);
    const folder = relative(context.git.top, realpathSync(root));
    return {
      installed: installedIn(root),
      configured,
      dependencies,
      prefix: folder && `${folder}/`,
      packages: shares.map(({ of: one }) => ({
        path: one.path,
        is_package: isPackage(one.folder),
        python_version: oldestPython(one.folder) || oldestPython(root),
        installed: installedIn(one.folder),
        configured: one.path === '.' ? configured : configuredIn(one.folder),
        dependencies: one.path === '.' ? dependencies : [...one.dependencies],
      })),
    };
  },
});
