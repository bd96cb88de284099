import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { suggest } from '../../engine/errors/suggest.js';
import { glob } from '../../engine/expressions/text-functions.js';
import { boundedSearch } from '../../engine/patterns/bounded-search.js';
import type { Marker, Terms } from './terms-schema.js';

const compiled = new Map<string, RegExp>();

/** Flags may stand in front, as in a playbook's expressions: `(?i)`. */
function compile(pattern: string): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const expression =
    compiled.get(pattern) ?? new RegExp(pattern.slice(prefix.length), [...new Set(`dgm${flags}`)].join(''));
  compiled.set(pattern, expression);
  return expression;
}

export function allMatches(text: string, pattern: string | undefined): Iterable<RegExpExecArray> {
  const expression = pattern === undefined ? undefined : compile(pattern);
  if (!expression) return [];
  expression.lastIndex = 0;
  return boundedSearch(expression, text, () => [...text.matchAll(expression)]);
}

export function firstMatch(text: string, pattern: string | undefined): RegExpExecArray | null {
  if (pattern === undefined) return null;
  const expression = compile(pattern);
  return boundedSearch(expression, text, () => {
    expression.lastIndex = 0;
    return expression.exec(text);
  });
}

/** A match that begins where the text does. */
export function matchAtStart(text: string, pattern: string | undefined): RegExpExecArray | null {
  const match = firstMatch(text, pattern);
  return match?.index === 0 ? match : null;
}

/** The first group that took part, so that each alternative of a pattern can have its own. */
export const captured = (match: RegExpExecArray): string => match.slice(1).find((group) => group !== undefined) ?? '';

/** A glob that starts with `**` reaches above the project's root too. */
export function isAmong(path: string, globs: readonly string[]): boolean {
  return glob(path, globs) || (path.startsWith('../') && glob(path.replace(/^(\.\.\/)+/, '_/'), globs));
}

/** The globs, and what is in the folders that they match. */
export function withContents(globs: readonly string[]): string[] {
  return globs
    .map((one) => one.replace(/^(!?)\.?\//, '$1').replace(/\/$/, ''))
    .flatMap((one) => (one === '.' || one === '' ? '**' : [one, `${one}/**`]));
}

export const isWithin = (path: string, globs: readonly string[]): boolean => isAmong(path, withContents(globs));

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
      for (const pattern of patterns) firstMatch('', pattern);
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
    const hint = suggest(language, Object.keys(terms.languages));
    throw new FixbookError('unknown-language', `In ${place}: there is no language "${language}".`, { hint });
  }
}
