import { defineAction } from '../../engine/actions/define.js';
import { manifestKeys } from '../../sdk/project-files.js';
import { CHECKERS } from '../tools/index.js';
import { checksSettings } from './sources.js';
import { scriptCommand } from './test-command.js';

const names = { type: 'array', items: { type: 'string' } } as const;

export const detectAction = defineAction({
  description: 'Lists the checks that this project has.',
  effect: 'read',
  input: { type: 'object', properties: {}, additionalProperties: false },
  output: {
    type: 'object',
    properties: {
      sources: {
        ...names,
        description: 'Those of tsc, eslint, ruff, ty and pyright that are configured, installed or not.',
      },
      commands: { ...names, description: "The names in the config's `checks`." },
      scripts: { ...names, description: 'The names of the scripts in package.json.' },
      script_commands: {
        type: 'object',
        additionalProperties: { type: 'string' },
        description: "How to run each, with the project's package manager. npm's placeholder for `test` is left out.",
      },
    },
    required: ['sources', 'commands', 'scripts', 'script_commands'],
    additionalProperties: false,
  },
  standIn: { sources: ['tsc'], commands: [], scripts: [], script_commands: {} },
  run(_input, context) {
    const commands = Object.keys(context.settings(checksSettings));
    const configured = CHECKERS.filter(
      (checker) => commands.includes(checker.name) || checker.isConfigured(context.root),
    );
    const scripts = manifestKeys(context.root, 'scripts');
    const runnable = scripts.flatMap((name) =>
      [scriptCommand(context.root, name) ?? []].flat().map((command) => [name, command]),
    );
    return {
      sources: configured.map(({ name }) => name),
      commands,
      scripts,
      script_commands: Object.fromEntries(runnable),
    };
  },
});
