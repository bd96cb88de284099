import { join } from 'node:path';
import { defineAction, replaceFile, Secrets } from '../../sdk/index.js';

export const attach = defineAction({
  description: "Keeps text among the run's records, outside the project's files, so that a prompt can point to it.",
  effect: 'measure',
  input: {
    type: 'object',
    properties: {
      name: {
        type: 'string',
        pattern: '^\\w[\\w.-]*$',
        description: 'A file name of letters, digits, dots and dashes.',
      },
      content: { type: 'string', description: 'The text. It replaces any that had this name.' },
      hide_secrets: {
        type: 'boolean',
        default: false,
        description: 'As in the journal. It is not for a patch or a copy, which must stay whole.',
      },
    },
    required: ['name', 'content'],
    additionalProperties: false,
  },
  output: {
    type: 'object',
    properties: { path: { type: 'string', description: 'Where it is, as an absolute path.' } },
    required: ['path'],
    additionalProperties: false,
  },
  standIn: ({ name }) => ({ path: name }),
  run({ name, content, hide_secrets: hides }, { runDirectory }) {
    const path = join(runDirectory, 'attached', name);
    replaceFile(path, hides ? new Secrets().hide(content) : content);
    return { path };
  },
});
