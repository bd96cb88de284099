import { type Diagnostic, defineAction, diagnosticsSchema, inputOf, outputOf, texts } from '../../sdk/index.js';
import { select } from './identity/select.js';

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
  output: outputOf({
    selected: texts('The fingerprints of those in `diagnostics` that are wanted.'),
    others: texts('The fingerprints of the rest.'),
    absent: { ...diagnosticsSchema, description: 'Those of `wanted` that were not found.' },
  }),
  standIn: selection,
  run: selection,
});

function selection(input: { diagnostics: Diagnostic[]; wanted: Diagnostic[] }): {
  selected: string[];
  others: string[];
  absent: Diagnostic[];
} {
  const { selected, others, absent } = select(input.diagnostics, input.wanted);
  const fingerprints = (list: Diagnostic[]): string[] => list.map(({ fingerprint }) => fingerprint);
  return { selected: fingerprints(selected), others: fingerprints(others), absent };
}
