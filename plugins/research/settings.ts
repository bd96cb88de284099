import { defineSettings, durationSchema } from '../../sdk/index.js';

const url = { type: 'string', pattern: '^https?://[^\\s/@]+(/\\S*)?$' } as const;

const schema = {
  type: 'object',
  description: 'Where errors may be looked up. Nothing is sent anywhere until a source is turned on.',
  properties: {
    github: { type: 'boolean', default: false, description: 'Search GitHub issues.' },
    stack_exchange: { type: 'boolean', default: false, description: 'Search Stack Exchange.' },
    github_url: { ...url, default: 'https://api.github.com', description: "GitHub's API." },
    stack_exchange_url: { ...url, default: 'https://api.stackexchange.com/2.3', description: "Stack Exchange's API." },
    stack_exchange_site: { type: 'string', default: 'stackoverflow', description: 'Which of its sites to search.' },
    private_words: {
      type: 'array',
      items: { type: 'string', minLength: 1 },
      default: [],
      description: 'More names to keep out of queries.',
    },
    timeout: {
      ...durationSchema,
      exclusiveMinimum: 0,
      default: '10s',
      description: 'The longest wait for one answer, or for a rate limit.',
    },
  },
  additionalProperties: false,
} as const;

export const researchSettings = defineSettings('research', schema);
