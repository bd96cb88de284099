import { defineAction, diagnosticsSchema, inputOf, outputOf, text, texts } from '../../../sdk/index.js';
import { fingerprinter } from './identity.js';

export const recognise = defineAction({
  description: "Picks an imported finding out of its scanner's diagnostics.",
  effect: 'read',
  input: inputOf(
    {
      fingerprint: text('As `findings.get` gave it.'),
      diagnostics: { ...diagnosticsSchema, description: 'Those in its file, as the file is now.' },
    },
    ['fingerprint', 'diagnostics'],
  ),
  output: outputOf({ fingerprints: texts('Of the diagnostics that are this finding.') }),
  standIn: ({ diagnostics }) => ({ fingerprints: diagnostics.slice(0, 1).map(({ fingerprint }) => fingerprint) }),
  run({ fingerprint, diagnostics }, { root }) {
    const fingerprintOf = fingerprinter(root);
    const alike = diagnostics.filter((one) => fingerprintOf(one).split('-')[0] === fingerprint.split('-')[0]);
    const exact = alike.filter((one) => fingerprintOf(one) === fingerprint);
    // The fix of another finding may have changed its line.
    const found = exact.length === 0 && alike.length === 1 ? alike : exact;
    return { fingerprints: found.map((one) => one.fingerprint) };
  },
});
