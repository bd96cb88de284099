import { defineAction } from '../../sdk/index.js';

export const exists = defineAction({
  description: 'Says whether a path exists, and what it is. Symbolic links are followed.',
  effect: 'read',
  input: {
    type: 'object',
    properties: { path: { type: 'string', minLength: 1, description: 'Relative to the project.' } },
    required: ['path'],
    additionalProperties: false,
  },
  output: {
    type: 'object',
    properties: {
      exists: { type: 'boolean', description: 'Whether anything is there.' },
      kind: { enum: ['file', 'directory', 'other', null], description: 'What is there, or null.' },
    },
    required: ['exists', 'kind'],
    additionalProperties: false,
  },
  standIn: { exists: false, kind: null },
  run({ path }, { files }) {
    const entry = files.stat(path);
    if (!entry) return { exists: false, kind: null };
    if (entry.isFile()) return { exists: true, kind: 'file' };
    return { exists: true, kind: entry.isDirectory() ? 'directory' : 'other' };
  },
});
