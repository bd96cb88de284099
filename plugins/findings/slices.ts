import { defineAction, FixbookError, inputOf, isMap, outputOf, text, texts } from '../../sdk/index.js';
import { asGlobs, asLine, asList } from './loose-values.js';

export const slices = defineAction({
  description: "Reads a plan's slices. A missing file has none.",
  effect: 'read',
  input: inputOf({ file: { type: 'string', minLength: 1, description: 'YAML with a list of `slices`.' } }, ['file']),
  output: outputOf({
    slices: {
      type: 'array',
      description: "In the plan's order.",
      items: outputOf({
        id: text('Its id, or else its number.'),
        touched_paths: texts('Globs. A folder has become one for what is under it.'),
        out_of_scope: texts('What the slice leaves alone, in words.'),
      }),
    },
  }),
  standIn: { slices: [] },
  run({ file }, { files }) {
    const data = files.readYaml(file);
    const list = (isMap(data) && 'slices' in data ? data.slices : data) ?? [];
    if (!Array.isArray(list) || !list.every((slice) => isMap(slice))) {
      throw new FixbookError('bad-slices', `${file} does not hold a list of \`slices\`.`, {
        hint: 'Write `slices:`, and under it one entry for each, with `id` and `touched_paths`.',
      });
    }
    return {
      slices: list.map((slice, index) => ({
        id: asLine(slice.id) || String(index + 1),
        touched_paths: asGlobs(slice.touched_paths),
        out_of_scope: asList(slice.out_of_scope),
      })),
    };
  },
});
