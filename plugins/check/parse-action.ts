import { defineAction } from '../../engine/actions/define.js';
import { diagnosticsSchema } from '../../sdk/diagnostic.js';
import { CHECKERS } from '../tools/index.js';
import { toDiagnostics } from './identity/to-diagnostics.js';
import { parseOutput } from './parsers/parse-output.js';

export const parseAction = defineAction({
  description: 'Reads diagnostics out of the output of checkers and test runners, or out of a JSON list of them.',
  effect: 'read',
  input: {
    type: 'object',
    properties: {
      text: { type: 'string', description: 'The output, of one tool or several, coloured or not.' },
      source: { type: 'string', description: "The `source` to give the diagnostics, in place of each tool's name." },
    },
    required: ['text'],
    additionalProperties: false,
  },
  output: {
    type: 'object',
    properties: {
      diagnostics: { ...diagnosticsSchema, description: 'What was recognised. Other text gives none.' },
      sources: { type: 'array', items: { type: 'string' }, description: 'The built-in checkers that they came from.' },
    },
    required: ['diagnostics', 'sources'],
    additionalProperties: false,
  },
  standIn: { diagnostics: [], sources: [] },
  run({ text, source }, { root }) {
    const { findings } = parseOutput(text);
    const tools = new Set(findings.map(({ tool }) => tool));
    const sources = CHECKERS.map(({ name }) => name).filter((name) => tools.has(name));
    return { diagnostics: toDiagnostics(findings, root, source), sources };
  },
});
