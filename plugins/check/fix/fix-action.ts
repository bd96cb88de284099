import {
  defineAction,
  diagnosticsSchema,
  durationSchema,
  inputOf,
  NOTHING,
  outputOf,
  protectedPathsField,
  text,
  texts,
  toMilliseconds,
  valueAt,
} from '../../../sdk/index.js';
import { planSchema } from '../plan/job.js';
import { cautionFields } from './caution-fields.js';

const tool = { type: 'string', description: 'The tool, or the check whose `fix` it is.' } as const;

export const fixAction = defineAction({
  description: 'Fixes diagnostics with no model, by the safe fixes of the tools that reported them.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    {
      diagnostics: {
        ...diagnosticsSchema,
        description: 'What to fix, as measured on the present files. Other files are left alone.',
      },
      spare: {
        ...diagnosticsSchema,
        description:
          'What must stay. A tool that fixes whole files is not given one that has such a diagnostic of its own.',
      },
      typescript_fixes: texts(
        "The allowed TypeScript fixes: names such as `unused-import`, or TypeScript's own `fixName`s.",
      ),
      plan: planSchema,
      protected_paths: protectedPathsField,
      ...cautionFields,
      timeout: { ...durationSchema, default: '10m', description: 'How long each tool may take.' },
    },
    ['diagnostics', 'typescript_fixes'],
  ),
  output: outputOf({
    applied: {
      type: 'array',
      description: 'The fixes that were written. Only a new measurement tells what remains.',
      items: outputOf({
        tool,
        fix: text('A name from `typescript_fixes`, or the rule.'),
        count: { type: 'integer', description: 'How many findings it was applied to.' },
      }),
    },
    skipped: {
      type: 'array',
      description:
        'Tools that could not run, files that were protected or not safe to edit, imports that were kept, and fixes that were dropped.',
      items: outputOf({ tool, reason: text('One line for the user.') }),
    },
  }),
  standIn: { applied: [], skipped: [] },
  describe: ({ diagnostics: { length } }) => `try the built-in fixes on ${length} diagnostic${length === 1 ? '' : 's'}`,
  doing: () => 'Trying the built-in fixes',
  recall({ result }) {
    const applied = valueAt(result, 'applied') as { tool: string }[] | undefined;
    const changedNothing = applied?.length === 0;
    const by = [...new Set(applied?.map(({ tool }) => tool))].join(', ') || 'the tools';
    return {
      attempt: { changedNothing, what: 'built-in fixes', by, why: changedNothing ? 'None was applied.' : undefined },
    };
  },
  async run(input, context) {
    const { fixFiles } = await import('./fix-files.js');
    const policy = {
      typescriptFixes: input.typescript_fixes,
      tests: { files: input.test_files, supportFiles: input.test_support_files, packages: input.test_packages },
      python: { effectImports: input.python_effect_imports, inert: input.python_inert_names },
    };
    const options = {
      policy,
      spared: input.spare ?? [],
      protectedPaths: input.protected_paths ?? [],
      timeoutMs: toMilliseconds(input.timeout),
    };
    return fixFiles(input.diagnostics, input.plan, options, context);
  },
});
