import { flag, inputOf, outputOf, type Shape, text, texts } from '../../../sdk/index.js';
import { languagesField } from '../terms-schema.js';

const count = (description: string, byDefault: number) =>
  ({ type: 'integer', minimum: 1, default: byDefault, description }) as const;

export const relatedInput = inputOf(
  {
    since: text('The id of a snapshot.'),
    until: text('The id of a later snapshot. By default, the files as they are now.'),
    places: {
      type: 'array',
      description: 'Where the errors are.',
      items: inputOf({ file: text('Its path.'), line: { type: 'integer', description: 'From 1, or 0.' } }, [
        'file',
        'line',
      ]),
    },
    names: texts('Words to look for in the changed lines.'),
    always: texts('Globs of the files whose hunks are wanted in any case.'),
    never: texts('Globs of the files to leave out, as lock files and binary ones always are.'),
    languages: { ...languagesField, description: 'How to find the imports of each language, as for change.watch.' },
    most_lines: count('A longer hunk is cut in pieces, and each stands by itself.', 40),
    longest_line: count('The most characters of a line.', 200),
  },
  ['since', 'places', 'languages'],
);

const hunk = outputOf({
  file: text('Its path, or the one that it had.'),
  was: text('The path that it was renamed from, or empty.'),
  status: { enum: ['added', 'modified', 'deleted', 'renamed'], description: 'What became of the file.' },
  line: { type: 'integer', description: 'Where it starts in the later text.' },
  text: text('As in a unified diff, from its `@@` line. Empty for a file that was only renamed.'),
  distance: {
    type: 'integer',
    description: 'The lines from it to the nearest of `places` in its file, or -1 with none.',
  },
  is_imported: flag('One of the files of `places` imports its file, by this path or the former one.'),
  names: texts('Those of `names` that are words of its changed lines.'),
  changed_names: texts('Those of them that it only adds, or only removes.'),
});

export const relatedOutput = outputOf({
  imports: texts('The modules that the files of `places` import.'),
  hunks: {
    type: 'array',
    items: hunk,
    description: 'In order of file and line. Of over 300, those with most ties to the errors.',
  },
});

export type Search = Shape<typeof relatedInput>;
export type Related = Shape<typeof relatedOutput>;
export type RelatedHunk = Shape<typeof hunk>;
