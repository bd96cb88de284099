import { commitHookFields, inputOf, outputOf, protectedPathsField, type Shape, text, texts } from '../../sdk/index.js';
import { brainField } from './brain-field.js';

const file = inputOf(
  {
    path: text('Its path in the brain.'),
    content: text('Its new text. Empty removes it.'),
    expect: { ...text('The committed text that `content` replaces. Empty for a new file.'), default: '' },
    expect_from: text('In place of `expect`: a commit that has that text, as a hook may have reformatted it.'),
    merge: { type: 'object', description: 'In place of `content`: fields to merge into a YAML file.' },
    redact: { type: 'boolean', default: false, description: 'Hides the tokens and keys in the text.' },
  },
  ['path'],
);

export const commitInput = inputOf(
  {
    brain: brainField,
    message: text('The commit message.'),
    files: { type: 'array', items: file, description: 'What to write.' },
    protected_paths: protectedPathsField,
    ...commitHookFields,
  },
  ['brain', 'message', 'files'],
);

export const commitOutput = outputOf({
  commit: { type: ['string', 'null'], description: 'The new commit. Null when there was nothing to commit.' },
  uncommitted: texts('The files that were merged into and not committed, as they held uncommitted work.'),
});

export type CommitInput = Shape<typeof commitInput>;
export type CommitResult = Shape<typeof commitOutput>;
