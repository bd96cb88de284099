import { FixbookError, matching, wording } from '../../sdk/index.js';
import type { Marker, Terms } from './terms-schema.js';

/** Every marker, with its place in the terms. */
export function markersIn(terms: Terms): [place: string, marker: Marker][] {
  return (['suppressions', 'casts', 'skips', 'shortcuts'] as const).flatMap((list) =>
    Object.entries(terms[list] ?? {}).map(([name, marker]): [string, Marker] => [`${list}.${name}`, marker]),
  );
}

/** A mistake is found before the agent is called, not after it has been paid. */
export function checkTerms(terms: Terms): void {
  const check = (place: string, patterns: readonly (string | undefined)[]): void => {
    try {
      for (const pattern of patterns) matching.first('', pattern);
    } catch (cause) {
      const hint = 'Correct the pattern. To match a special character, put a backslash before it.';
      throw new FixbookError('bad-pattern', `In ${place}: ${(cause as Error).message}.`, { hint, cause });
    }
  };
  for (const [index, { pattern }] of terms.forbid.entries()) check(`forbid[${index}]`, [pattern]);
  for (const [name, { files: _, ...patterns }] of Object.entries(terms.languages)) {
    check(`languages.${name}`, Object.values(patterns).flat());
  }
  for (const [name, { pattern }] of Object.entries(terms.check_links)) check(`check_links.${name}`, [pattern]);
  check('check_commands', [...terms.check_commands.files, terms.check_commands.scripts]);
  check('check_commands.looking', terms.check_commands.looking ?? []);
  check('check_code', Object.values(terms.check_code ?? {}));
  check('test_literals', Object.values(terms.test_literals ?? {}));
  for (const [place, { language, comment, code, until }] of markersIn(terms)) {
    check(place, [comment, code, until]);
    if (Object.hasOwn(terms.languages, language)) continue;
    const hint = wording.suggest(language, Object.keys(terms.languages));
    throw new FixbookError('unknown-language', `In ${place}: there is no language "${language}".`, { hint });
  }
}
