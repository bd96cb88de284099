import { join } from 'node:path';
import { defineAction, inputOf, outputOf, protectedPathsField, type Shape, text, texts } from '../../sdk/index.js';
import { brainField } from '../contract/schemas.js';
import { hookInputs } from '../git/commit.js';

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

const input = inputOf(
  {
    brain: brainField,
    message: text('The commit message.'),
    files: { type: 'array', items: file, description: 'What to write.' },
    protected_paths: protectedPathsField,
    ...hookInputs,
  },
  ['brain', 'message', 'files'],
);

const output = outputOf({
  commit: { type: ['string', 'null'], description: 'The new commit. Null when there was nothing to commit.' },
  uncommitted: texts('The files that were merged into and not committed, as they held uncommitted work.'),
});

export type CommitInput = Shape<typeof input>;
export type CommitResult = Shape<typeof output>;

export const commit = defineAction({
  description:
    'Writes files in the brain and commits only those. It fails, changing nothing, if one is not as expected.',
  effect: 'write',
  claims: ({ brain, files }) => ({ paths: files.map(({ path }) => join(brain, path)), git: true }),
  input,
  output,
  standIn: { commit: '0'.repeat(40), uncommitted: [] },
  describe: ({ files }) => `commit ${files.map(({ path }) => path).join(', ')} to the brain`,
  async run(given, context) {
    const [{ Brain }, { commitFiles }] = await Promise.all([import('./brain.js'), import('./commit.js')]);
    return commitFiles(new Brain(given.brain, context), given, context);
  },
});
