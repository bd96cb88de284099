import { defineAction, flag, inputOf, outputOf, text, texts } from '../../sdk/index.js';
import { spanFields } from './span.js';

export const diff = defineAction({
  description: 'Reports what has changed since a snapshot, under the ignore rules as they were then.',
  effect: 'measure',
  input: inputOf(spanFields, ['since']),
  output: outputOf({
    files: {
      type: 'array',
      description: 'The changed files. A rename is one deleted and one added.',
      items: outputOf({
        path: text("Relative to the project's root."),
        status: { type: 'string', enum: ['added', 'modified', 'deleted'], description: 'What happened to it.' },
        added: { type: 'integer', description: 'Lines added.' },
        removed: { type: 'integer', description: 'Lines removed.' },
        binary: flag('It is not text, so no lines are counted.'),
      }),
    },
    paths: texts('The paths of those files.'),
    lines_added: { type: 'integer', description: 'Lines added in all files.' },
    lines_removed: { type: 'integer', description: 'Lines removed in all files.' },
    head_moved: flag('HEAD is at another commit.'),
    branch_moved: flag('Another branch is checked out, or none.'),
    index_changed: flag('What is staged has changed.'),
  }),
  standIn: {
    files: [{ path: 'src/example.ts', status: 'modified', added: 1, removed: 1, binary: false }],
    paths: ['src/example.ts'],
    lines_added: 1,
    lines_removed: 1,
    head_moved: false,
    branch_moved: false,
    index_changed: false,
  },
  async run(span, { snapshots }) {
    const [files, { head_moved, branch_moved, index_changed }] = await Promise.all([
      snapshots.diff(span),
      snapshots.moves(span),
    ]);
    return {
      files: files.map(({ before, after, ...file }) => file),
      head_moved,
      branch_moved,
      index_changed,
      paths: files.map(({ path }) => path),
      lines_added: files.reduce((sum, { added }) => sum + added, 0),
      lines_removed: files.reduce((sum, { removed }) => sum + removed, 0),
    };
  },
});
