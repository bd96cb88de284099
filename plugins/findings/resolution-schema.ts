import { flag, type JsonMap } from '../../sdk/index.js';

const text = (description: string): JsonMap => ({ type: 'string', minLength: 1, description });
const texts = (description: string): JsonMap => ({
  type: 'array',
  items: { type: 'string' },
  uniqueItems: true,
  description,
});

const properties: JsonMap = {
  finding_id: text("The finding's id, which is also this file's name."),
  status: { const: 'resolved', description: 'No record is written for any other outcome.' },
  resolved_at: { ...text('When, in ISO 8601.'), pattern: '^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d' },
  files_changed: { ...texts('The files of the fix, relative to the project.'), minItems: 1 },
  fix_summary: text('What was wrong and what the fix does, with any sibling finding that came up.'),
  deviated_from_suggested_fix: flag('False when the finding suggests no fix.'),
  deviation_reason: { type: ['string', 'null'], description: 'Why the fix deviates, or null when it does not.' },
  anti_patterns_consulted: texts("The ids of the anti-patterns that are in force for the finding's path."),
  tests_run: text('Which tests were run, and with what command.'),
  scanner_run: text('For a finding of a scanner: what running it again showed, or why that shows nothing.'),
  tests_passed: { const: true, description: 'No record is written when they fail.' },
};

/** What resolve-finding writes to docs/resolutions/<finding_id>.json. */
export const resolutionSchema: JsonMap = {
  type: 'object',
  description: 'The record of a resolved finding.',
  properties,
  required: Object.keys(properties).filter((name) => !['deviation_reason', 'scanner_run'].includes(name)),
  if: { properties: { deviated_from_suggested_fix: { const: true } } },
  then: { required: ['deviation_reason'], properties: { deviation_reason: { type: 'string', pattern: '\\S' } } },
  else: { properties: { deviation_reason: { type: 'null' } } },
};
