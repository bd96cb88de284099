import { defineAction, flag, inputOf, NOTHING, outputOf, text, texts, valueAt } from '../../sdk/index.js';
import { spanFields } from './span.js';

export const hunks = defineAction({
  description: 'Lists what has changed since a snapshot as the smallest pieces that git.patch can give apart.',
  effect: 'measure',
  input: inputOf(spanFields, ['since']),
  output: outputOf({
    hunks: {
      type: 'array',
      description: 'Each is an edited line, a run of changed lines, or a whole file that is new, deleted or not text.',
      items: outputOf({
        id: { type: 'integer', description: 'For git.patch, with the same `since` and `until`.' },
        file: text("Relative to the project's root."),
        line: { type: 'integer', description: 'Its first line after the change, or 0 for a whole file.' },
        end_line: { type: 'integer', description: 'Its last, which is one less for a deletion.' },
      }),
    },
  }),
  standIn: { hunks: [] },
  run: async (span, { snapshots }) => ({ hunks: (await import('./hunks.js')).hunksOf(await snapshots.patch(span)) }),
});

export const patch = defineAction({
  description: 'Gives what has changed since a snapshot as a patch, which git.apply takes in this project or another.',
  effect: 'measure',
  input: inputOf(
    {
      ...spanFields,
      paths: texts('Only these files and folders.'),
      hunks: { type: 'array', items: { type: 'integer' }, description: 'Only these, of the ids that git.hunks gives.' },
      from_top: flag("Paths start at the top of the work tree, as a person's own `git apply` reads them."),
    },
    ['since'],
  ),
  output: outputOf({
    patch: text("A unified diff with paths from the project's root. Empty when nothing changed."),
  }),
  standIn: { patch: 'diff --git a/src/example.ts b/src/example.ts\n' },
  async run({ paths, hunks: ids, from_top, ...span }, { snapshots }) {
    const whole = await snapshots.patch(span, { paths, fromTop: from_top });
    return { patch: ids ? (await import('./hunks.js')).patchOfHunks(whole, ids) : whole };
  },
});

export const apply = defineAction({
  description: 'Applies a patch to the files, wholly or not at all. The index stays as it is.',
  effect: 'write',
  claims: () => NOTHING,
  exclusive: true,
  input: inputOf({ patch: text("A unified diff with paths from the project's root.") }, ['patch']),
  output: outputOf({
    applied: flag('False when it does not fit these files, which are then unchanged.'),
    detail: text('Why it does not fit, or empty.'),
    files: texts('The files that changed.'),
  }),
  standIn: { applied: true, detail: '', files: [] },
  describe: () => 'apply a patch',
  recall({ result }) {
    const changedNothing = valueAt(result, 'applied') === false;
    const why = changedNothing ? 'It does not fit the files.' : undefined;
    return { attempt: { changedNothing, what: 'a patch', by: 'git', why, ready: true } };
  },
  run: (given, { snapshots }) => snapshots.apply(given.patch),
});
