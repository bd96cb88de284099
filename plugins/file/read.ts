import { defineAction, documents, flag, inputOf, outputOf, text, textAt } from '../../sdk/index.js';

/** Parsed YAML takes about a hundred times its size in memory. */
const LARGEST_YAML = 8 * 2 ** 20;

export const read = defineAction({
  description: 'Reads a text, JSON or YAML file. A missing file is a result, not an error.',
  effect: 'read',
  input: inputOf(
    {
      path: { type: 'string', minLength: 1, description: 'The file, relative to the project.' },
      format: { enum: ['text', 'json', 'yaml'], default: 'text', description: 'How to parse it into `data`.' },
    },
    ['path'],
  ),
  output: outputOf({
    exists: flag('Whether the file is there.'),
    text: text('Its text, with no BOM and with LF line ends. Empty when it is missing.'),
    data: { description: 'Its parsed value. Null for `text`, and when it is missing.' },
  }),
  standIn: { exists: false, text: '', data: null },
  recall: ({ input }) => ({ read: [textAt(input, 'path')] }),
  run({ path, format }, { files }) {
    const file = files.read(path, format === 'yaml' ? LARGEST_YAML : undefined);
    if (!file) return { exists: false, text: '', data: null };
    const parse = { text: () => null, json: documents.parseJson, yaml: documents.parseYaml }[format];
    return { exists: true, text: file.text, data: parse(file.text, path) };
  },
});
