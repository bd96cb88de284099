import { type Diagnostic, defineAction, diagnosticsSchema, inputOf, outputOf } from '../../sdk/index.js';
import { type Comparison, compare } from './identity/compare.js';

export const compareAction = defineAction({
  description: 'Compares two measurements. A diagnostic whose line was moved or edited is still the same one.',
  effect: 'read',
  input: inputOf(
    {
      before: { ...diagnosticsSchema, description: 'The earlier measurement.' },
      after: { ...diagnosticsSchema, description: 'The later measurement.' },
    },
    ['before', 'after'],
  ),
  output: outputOf({
    fixed: { ...diagnosticsSchema, description: 'Only in `before`.' },
    introduced: { ...diagnosticsSchema, description: 'Only in `after`.' },
    persisting: { ...diagnosticsSchema, description: 'In both: as in `after`, with the fingerprint from `before`.' },
  }),
  standIn: comparison,
  run: comparison,
});

function comparison({ before, after }: { before: Diagnostic[]; after: Diagnostic[] }): Omit<Comparison, 'diagnostics'> {
  const { fixed, introduced, persisting } = compare(before, after);
  return { fixed, introduced, persisting };
}
