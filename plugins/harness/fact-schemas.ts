import { flag, outputOf, type Shape, text, texts } from '../../sdk/index.js';

export const count = (description: string) => ({ type: 'integer', description }) as const;

const statement = outputOf({
  field: { enum: ['verification', 'verificationCommands'], description: 'The field that holds it.' },
  slot: text('Its key there, such as `build` or `custom`, with `test` given as `tests`. Empty when it has none.'),
  text: text('As written. It may be a command, a sentence or a past result.'),
  program: text('Its first word, after any `NAME=value`.'),
  installed: flag("That word is a program: the shell's, the project's, or on PATH."),
});

export const statements = (description: string) => ({ type: 'array', items: statement, description }) as const;

export const workItem = outputOf({
  id: text('Its id.'),
  name: text('Its name, or else its id.'),
  description: text('Its description, or empty.'),
  status: text('Such as `pending`, `passing` or `escalated`, or empty.'),
  archived: flag('It is in the archive.'),
  issue: { type: ['integer', 'null'], description: 'The number of its GitHub issue, or null.' },
  branch: text('Its branch, or empty.'),
  related_files: texts('Its `relatedFiles`.'),
  attempts: count('How many attempts it has had.'),
  max_attempts: count('How many it may have, or 0 when it does not say.'),
  verification: statements('All that it says about how to verify it.'),
  record: { type: 'object', description: 'The entry as it is in the file.' },
});

const experience = outputOf({
  feature: text('The feature or fix that it was for, or empty.'),
  attempt: count('Its number, or 0.'),
  timestamp: text('When it was recorded, or empty.'),
  approach: text('What was tried.'),
  result: text("In a loop's history, such as `failed`. Otherwise empty."),
  files: texts('The files that it changed.'),
  errors: texts('The errors that it met.'),
  root_cause: text('Why it failed, or empty.'),
  prevention: text('How to avoid that, or empty.'),
  patterns: texts('What can be used again.'),
});

export const experiences = (description: string) => ({ type: 'array', items: experience, description }) as const;

export const loop = outputOf({
  feature: text('The feature or fix that it works on. Empty when there is no loop.'),
  type: text('Such as `fix`, or empty.'),
  status: text('Such as `in_progress`, `completed` or `escalated`, or empty.'),
  linked_to: text('For a fix, the name of its feature.'),
  attempt: count('The attempt that it is at, or 0.'),
  max_attempts: count('How many it may have, or 0.'),
  run: text('The run of fixbook that last began or continued it, from `fixbookRun`, or empty.'),
  history: experiences('Its attempts so far.'),
  record: { type: 'object', description: 'The state as it is in the file.' },
});

export type Statement = Shape<typeof statement>;
export type WorkItem = Shape<typeof workItem>;
export type Experience = Shape<typeof experience>;
export type Loop = Shape<typeof loop>;
