import { defineAction, inputOf, outputOf, setup, texts } from '../../sdk/index.js';
import { scriptCommand } from './plan/test-command.js';
import { isConfiguredFor, knownTo } from './sources.js';

export const detectAction = defineAction({
  description: 'Lists the checkers and scripts at the root of the project. `check.plan` looks further.',
  effect: 'read',
  input: inputOf({}),
  output: outputOf({
    sources: texts('The checkers that have a config at the root, installed or not.'),
    commands: texts("The names in the config's `checks`."),
    scripts: texts('The names of the scripts in package.json.'),
    script_commands: {
      type: 'object',
      additionalProperties: { type: 'string' },
      description: "How to run each, with the project's package manager. npm's placeholder for `test` is left out.",
    },
  }),
  standIn: { sources: ['tsc'], commands: [], scripts: [], script_commands: {} },
  run(_input, context) {
    const { root, tools, config } = knownTo(context);
    const commands = Object.keys(config);
    const checkers = tools.filter((tool) => tool.role === 'checker' && isConfiguredFor(tool, root));
    const isReplaced = (name: string): boolean => checkers.some(({ replaces }) => replaces?.includes(name));
    const configured = tools.filter(
      (tool) => commands.includes(tool.name) || (checkers.includes(tool) && !isReplaced(tool.name)),
    );
    const scripts = setup.manifestKeys(root, 'scripts');
    const runnable = scripts.flatMap((name) =>
      [scriptCommand(root, name) ?? []].flat().map((command) => [name, command]),
    );
    return {
      sources: configured.map(({ name }) => name),
      commands,
      scripts,
      script_commands: Object.fromEntries(runnable),
    };
  },
});
