import { flag } from '../../engine/actions/fields.js';
import type { Registry } from '../../engine/actions/registry.js';
import { durationSchema } from '../../engine/data/duration.js';
import type { JsonMap } from '../../engine/data/json.js';
import { closed, formatField } from '../../engine/playbook/schema-shapes.js';
import { provisionsOf } from './provisions.js';

export const CONFIG_FORMAT = 1;

export const budgetSchema = {
  type: 'object',
  description: 'The most that one run may spend before it pauses. It holds across resume; paused time is not counted.',
  properties: {
    usd: { type: 'number', minimum: 0, description: 'Dollars, as the agent reports them. 25 unless given.' },
    time: { ...durationSchema, description: 'Working time, such as 90m or 4h. 4h unless given.' },
    agent_calls: { type: 'integer', minimum: 0, description: 'Calls to the agent. 100 unless given.' },
  },
  additionalProperties: false,
} as const;

/** The config's own keys, and a section for each that a plugin declares. */
export function configSchemaOf(registry: Registry): JsonMap {
  const provided = provisionsOf([...registry.plugins.values()]);
  return closed("A project's fixbook settings.", {
    $schema: { type: 'string', description: "This file's schema, for editors." },
    format: formatField(CONFIG_FORMAT),
    extends: {
      type: ['string', 'array'],
      minLength: 1,
      items: { type: 'string', minLength: 1 },
      description: 'Policy to build on: a path or an npm package, or a list in which the later wins.',
    },
    locked: {
      type: 'array',
      items: { type: 'string' },
      description: 'Keys that no later layer, playbook or flag can change, such as `policy.health-fix.push`.',
    },
    worktree: flag('Every run that edits does so in a private work tree, as with `run --worktree`.'),
    ...Object.fromEntries(
      registry.settings.map(({ key, schema, schemaWith }) => [key, schemaWith?.(provided) ?? schema]),
    ),
    budget: budgetSchema as unknown as JsonMap,
    policy: {
      type: 'object',
      description: 'Policy by playbook, such as `health-fix: { push: true }`.',
      additionalProperties: { type: 'object', description: 'Keys that `fixbook run <playbook> --help --all` lists.' },
    },
    plugins: {
      type: 'array',
      description: "Your own plugins: paths from the project's root, or package names.",
      items: { type: 'string' },
    },
  });
}
