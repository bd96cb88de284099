import { defineAction, flag, inputOf, outputOf, texts } from '../../sdk/index.js';
import { spanFields } from './span.js';

export const meanwhile = defineAction({
  description: "Reports what has changed since a snapshot and is no work of the run's steps: a person's, or a check's.",
  effect: 'measure',
  input: inputOf({ since: spanFields.since }, ['since']),
  output: outputOf({
    paths: texts('The files that others have changed, made or deleted.'),
    busy: texts('Those of them that a process has open for writing.'),
    rewritten: texts('Other files that were written, and are again as they were: by a stash and its pop, say.'),
    branch_moved: flag('Someone has checked out another branch, or none.'),
  }),
  standIn: { paths: [], busy: [], rewritten: [], branch_moved: false },
  run: ({ since }, { snapshots }) => snapshots.meanwhile(since),
});
