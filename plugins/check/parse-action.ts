import { defineAction, diagnosticsSchema, inputOf, text, texts } from '../../sdk/index.js';
import { toDiagnostics } from './identity/to-diagnostics.js';

const NOTHING = { diagnostics: [], sources: [] };

export const parseAction = defineAction({
  description: 'Reads diagnostics out of the output of checkers and test runners, a CI log, or a JSON list of them.',
  effect: 'read',
  input: inputOf(
    {
      text: text('The output, of one tool or several, coloured or not.'),
      source: text("The `source` to give the diagnostics, in place of each tool's name."),
    },
    ['text'],
  ),
  output: inputOf(
    {
      diagnostics: {
        ...diagnosticsSchema,
        description:
          'What was recognised. A path that fits several packages gives one for each. Other text gives none.',
      },
      sources: texts('The tools that they came from, but for test runners.'),
      unattributed: texts('The fingerprints of plain lines, which name no tool. Left out when there are none.'),
      unplaced: texts('The paths in them that are no file of the project. Left out when there are none.'),
    },
    ['diagnostics', 'sources'],
  ),
  standIn: NOTHING,
  async run({ text, source }, { root, provided: { tools } }) {
    if (text.trim() === '') return NOTHING;
    const { findingsAt, readLog } = await import('./logs/read-log.js');
    const { entries } = readLog(text, root, tools);
    const seen = new Set(entries.map(({ finding }) => finding.tool));
    const unplaced = new Set(
      entries.flatMap(({ finding: { file }, places }) => (file && places.length === 0 ? file : [])),
    );
    const diagnostics = toDiagnostics(
      findingsAt(entries, ({ places }) => places),
      root,
      source,
    );
    const isPlain = entries.flatMap(({ isPlain, places }) => Array<boolean>(Math.max(1, places.length)).fill(isPlain));
    const unattributed = diagnostics.filter((_, at) => isPlain[at]).map(({ fingerprint }) => fingerprint);
    return {
      diagnostics,
      ...(unattributed.length > 0 && { unattributed }),
      sources: tools.filter(({ name, role }) => role !== 'test-runner' && seen.has(name)).map(({ name }) => name),
      ...(unplaced.size > 0 && { unplaced: [...unplaced] }),
    };
  },
});
