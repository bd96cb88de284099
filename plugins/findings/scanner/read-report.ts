import { defineAction, inputOf, text } from '../../../sdk/index.js';
import { reportSchema } from './report-schema.js';

export const readReport = defineAction({
  description: "Reads a scanner's SARIF, and finds its results in the project.",
  effect: 'read',
  input: inputOf(
    {
      file: { ...text('The report. It may be outside the project.'), minLength: 1 },
      max_explanation: {
        type: 'integer',
        minimum: 1,
        default: 600,
        description: 'The most characters of `explanation`.',
      },
    },
    ['file'],
  ),
  output: reportSchema,
  standIn: { name: 'results.sarif', scanners: ['scanner'], results: [], dismissed: 0, failures: [] },
  run: async ({ file, max_explanation }, context) =>
    (await import('./report.js')).reportIn(file, max_explanation, context),
});
