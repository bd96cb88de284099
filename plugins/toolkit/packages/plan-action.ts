import { hash } from 'node:crypto';
import { argv, defineAction, inputOf, type JsonMap, outputOf, shell, text, texts } from '../../../sdk/index.js';
import { type Call, callsOf } from './checker-calls.js';
import { TYPE_CHECKERS } from './checker-config.js';
import { contains, pathsFromRoot, pythonPackages, sharesOf } from './python-packages.js';

const NO_WORDS = { check: [], test: [], build: [], chore: [], rewrite: [], never: [] };
const SUBCOMMANDS: Record<string, string[]> = { ruff: ['check'], ty: ['check'] };

const argsOf = ({ tool, options, targets }: Call): string[] => [...(SUBCOMMANDS[tool] ?? []), ...options, ...targets];

function commandOf(call: Call): string {
  const variables = Object.entries(call.env).map(([name, value]) => `${name}=${shell.quote([value])} `);
  const there = call.folder === '.' ? '' : `cd ${shell.quote([argv.path(call.folder)])} && `;
  return `${there}${variables.join('')}${shell.quote([call.tool, ...argsOf(call)])}`;
}

function jobOf(call: Call): JsonMap {
  const { tool, folder, env } = call;
  // It says nothing of the files that were asked for, so that mypy has one cache for a package and not one for each.
  const id = hash('sha1', JSON.stringify(['review', tool, call.package])).slice(0, 12);
  const ours = tool === 'mypy' ? ['--fixbook-keep-going'] : [];
  return {
    ...{ id, source: tool, tool, folder, command: shell.quote([tool, ...argsOf(call)]), via: tool, role: 'check' },
    ...{ writes: false, needs: [], after: [] },
    launch: { program: [tool], args: [...ours, ...argsOf(call)], expand: '', env, exit_code: 'own' },
  };
}

export const plan = defineAction({
  description:
    'Works out how to call the type checker of each Python package: from which folder, for which Python version, and with which other packages in reach. It runs no checker.',
  effect: 'read',
  input: inputOf(
    {
      tools: texts('The checkers to plan for. ruff finds the config of each file by itself, and is called once.'),
      packages: {
        type: 'array',
        description: 'The packages to check. The root is `.`.',
        items: outputOf({ path: text('From the root.'), type_checker: text('ty, mypy or pyright.') }),
      },
      paths: texts('Check only these files and folders.'),
    },
    ['tools', 'packages'],
  ),
  output: outputOf({
    plan: {
      type: ['object', 'null'],
      description:
        'For `check.run`, in place of its `paths`. Null when the paths hold nothing to check, which `check.run` will explain.',
    },
    paths: texts('The paths, from the root.'),
    checks: texts("The same calls as commands, or the names of the config's `checks` that replace them."),
  }),
  standIn: ({ tools, paths = [] }) => ({ plan: null, paths, checks: tools }),
  async run({ tools, packages, paths: given = [] }, context) {
    const survey = await context.survey();
    const all = pythonPackages(context.root, survey);
    const paths = pathsFromRoot(context.root, given);
    const shares = paths ? await sharesOf(all, paths, context) : [];
    if (!paths || shares.length === 0) return { plan: null, paths: [], checks: tools };

    const targets = paths.filter((path) => shares.some(({ files }) => files.some((file) => contains(path, file))));
    const calls = context.provided.tools.flatMap((tool): Call[] => {
      if (!tools.includes(tool.name)) return [];
      const checker = TYPE_CHECKERS.find((name) => name === tool.name);
      if (!checker)
        return [{ tool: tool.name, folder: '.', package: '.', options: [], targets: targets.map(argv.path), env: {} }];
      const own = shares.filter(({ of }) =>
        packages.some(({ path, type_checker }) => path === of.path && type_checker === checker),
      );
      return callsOf(checker, tool, own, all, paths.length === 0 || paths.includes('.'));
    });
    const isByName = (tool: string): boolean => all.length === 1 || survey.declared.includes(tool);
    return {
      plan: { sources: [], jobs: calls.map(jobOf), formatters: [], left_out: [], vocabulary: NO_WORDS },
      paths,
      checks: [
        ...new Set(calls.map((call) => (isByName(call.tool) || call.tool === 'ruff' ? call.tool : commandOf(call)))),
      ],
    };
  },
});
