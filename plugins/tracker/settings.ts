import { defineSettings, durationSchema, type Shape } from '../../sdk/index.js';

const schema = {
  type: 'object',
  description: 'Where issues are filed.',
  properties: {
    use: {
      type: 'string',
      default: 'local',
      description: '`local` keeps them as files in .fixbook/issues, as the others do while they are out of reach.',
    },
    timeout: { ...durationSchema, default: '20s', description: 'The longest wait for one answer. 0 is no limit.' },
    max_wait: { ...durationSchema, default: '1m', description: 'The longest that one action waits for a rate limit.' },
  },
} as const;

export type TrackerSettings = Shape<typeof schema>;

export const trackerSettings = defineSettings('tracker', schema, {
  schemaWith({ trackers }) {
    const { type: _, ...use } = schema.properties.use;
    const names = new Set(['local', ...trackers.map(({ name }) => name)]);
    const own = { ...schema.properties, use: { enum: [...names], ...use } };
    const properties = Object.assign(own, ...trackers.map(({ settings }) => settings));
    return { ...schema, properties, additionalProperties: false };
  },
});
