// A compiler's error is seen by every job that compiles the file, and counts once.
import type { Diagnostic } from '../../../sdk/index.js';
import { headline } from '../identity/fingerprint.js';
import { failsCheck, type Outcome } from './outcome.js';

const isPinned = ({ code, column }: Diagnostic): boolean => code !== '' && column > 0;

const sayingOf = ({ file, cell, line, column, message }: Diagnostic): string =>
  [file, cell, line, column, headline(message)].join('\0');

/**
 * The tools of one family, such as go-build and go-vet, share a compiler. They may word its errors differently, as clippy
 * writes `nom::Input` for rustc's `Input`, so the words count only where the code and the place do not suffice.
 */
function keyOf(one: Diagnostic): string {
  const { tool, file, cell, line, column, code, message } = one;
  return [tool.split('-', 1), file, cell, line, column, code, isPinned(one) ? '' : headline(message)].join('\0');
}

export function withoutRepeats(outcomes: readonly Outcome[]): readonly Outcome[] {
  if (outcomes.length < 2) return outcomes;
  // The first job that it fails keeps it, or else the first that reports it.
  const keepers = new Map<string, { readonly outcome: Outcome; readonly fails: boolean }>();
  const keyed = withoutEchoes(outcomes).map((outcome) => {
    const entries = outcome.diagnostics.map((one) => ({ one, key: keyOf(one) }));
    for (const { one, key } of entries) {
      const keeper = keepers.get(key);
      if (!keeper || (!keeper.fails && failsCheck(one))) keepers.set(key, { outcome, fails: failsCheck(one) });
    }
    return { outcome, entries };
  });
  return keyed.map(({ outcome, entries }) => ({
    ...outcome,
    diagnostics: entries.flatMap(({ one, key }) =>
      keepers.get(key)?.outcome === outcome || (one.file === '' && one.code !== 'missing-tool') ? one : [],
    ),
  }));
}

/** A tool may pass on another's error without its code, as vitest does tsc's. */
function withoutEchoes(outcomes: readonly Outcome[]): readonly Outcome[] {
  const mayEcho = ({ kind, code, column }: Diagnostic): boolean => kind === 'finding' && code === '' && column > 0;
  const all = outcomes.flatMap(({ diagnostics }) => diagnostics);
  if (!all.some(mayEcho)) return outcomes;
  const said = new Set(all.filter((one) => isPinned(one) && failsCheck(one)).map(sayingOf));
  return outcomes.map((outcome) => ({
    ...outcome,
    diagnostics: outcome.diagnostics.filter((one) => !(mayEcho(one) && said.has(sayingOf(one)))),
  }));
}
