import { defineAction } from '../../engine/actions/define.js';
import { CHECKERS } from './checkers/built-in.js';
import { manifestKeys } from './project-files.js';
import { checksSettings } from './sources.js';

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
    },
    required: ['sources', 'commands', 'scripts'],
    additionalProperties: false,
  },
  standIn: { sources: ['tsc'], commands: [], scripts: [] },
  run(_input, context) {
    const commands = Object.keys(context.settings(checksSettings));
    const configured = CHECKERS.filter(
      (checker) => commands.includes(checker.name) || checker.isConfigured(context.root),
    );
    return { sources: configured.map(({ name }) => name), commands, scripts: manifestKeys(context.root, 'scripts') };
  },
});
