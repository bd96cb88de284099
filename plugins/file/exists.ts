import { defineAction, flag, inputOf, outputOf } from '../../sdk/index.js';

export const exists = defineAction({
  description: 'Says whether a path exists, and what it is. Symbolic links are followed.',
  effect: 'read',
  input: inputOf({ path: { type: 'string', minLength: 1, description: 'Relative to the project.' } }, ['path']),
  output: outputOf({
    exists: flag('Whether anything is there.'),
    kind: { enum: ['file', 'directory', 'other', null], description: 'What is there, or null.' },
  }),
  standIn: { exists: false, kind: null },
  run({ path }, { files }) {
    const entry = files.stat(path);
    if (!entry) return { exists: false, kind: null };
    if (entry.isFile()) return { exists: true, kind: 'file' };
    return { exists: true, kind: entry.isDirectory() ? 'directory' : 'other' };
  },
});
