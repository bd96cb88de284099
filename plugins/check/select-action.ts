import type { Shape } from '../../sdk/index.js';
import { type Diagnostic, defineAction, diagnosticsSchema, inputOf, outputOf, texts } from '../../sdk/index.js';
import { select } from './identity/select.js';

const output = outputOf({
  selected: texts('The fingerprints of those in `diagnostics` that are wanted.'),
  others: texts('The fingerprints of the rest.'),
  absent: { ...diagnosticsSchema, description: 'Those of `wanted` that were not found.' },
});

export const selectAction = defineAction({
  description: "Finds the measured diagnostics that a caller's list refers to, though its lines or wording may differ.",
  effect: 'read',
  input: inputOf(
    {
      diagnostics: { ...diagnosticsSchema, description: 'A measurement.' },
      wanted: { ...diagnosticsSchema, description: 'Those to look for. One with no line means all that are like it.' },
    },
    ['diagnostics', 'wanted'],
  ),
  output,
  standIn: selection,
  run: selection,
});

function selection(input: { diagnostics: Diagnostic[]; wanted: Diagnostic[] }): Shape<typeof output> {
  const { selected, others, absent } = select(input.diagnostics, input.wanted);
  const fingerprints = (list: Diagnostic[]): string[] => list.map(({ fingerprint }) => fingerprint);
  return { selected: fingerprints(selected), others: fingerprints(others), absent };
}
