import { defineSettings, durationSchema, type Shape } from '../../sdk/index.js';

export const trackerNames = ['local', 'beads', 'github'] as const;
export type TrackerName = (typeof trackerNames)[number];

export const PUBLIC_GITHUB = 'https://api.github.com';
export const REPOSITORY_PATTERN = '^\\w[\\w.-]*/(?!\\.\\.?$)[\\w.-]+$';

const schema = {
  type: 'object',
  description: 'Where issues are filed.',
  properties: {
    use: {
      enum: trackerNames,
      default: 'local',
      description: '`local` keeps them as files in .fixbook/issues, as the others do while they are out of reach.',
    },
    repository: {
      type: 'string',
      pattern: REPOSITORY_PATTERN,
      description: 'For `github`: owner/name. The default is that of the `origin` remote.',
    },
    base_url: {
      type: 'string',
      pattern: '^https?://[^\\s/@]+(/\\S*)?$',
      default: PUBLIC_GITHUB,
      description: 'For `github`: its API. The token, from GH_TOKEN or GITHUB_TOKEN, goes to this host only.',
    },
    timeout: { ...durationSchema, default: '20s', description: 'The longest wait for one answer. 0 is no limit.' },
    max_wait: { ...durationSchema, default: '1m', description: 'The longest that one action waits for a rate limit.' },
  },
  additionalProperties: false,
} as const;

export type TrackerSettings = Shape<typeof schema>;

export const trackerSettings = defineSettings('tracker', schema);
