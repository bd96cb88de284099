// Works out what a recipe makes of some files. Nothing is written here.
import { type Diagnostic, groupBy, mapValues, type Span } from '../../../sdk/index.js';
import { groupsIn, isFor } from '../recipe.js';
import type { Recipe } from '../recipe-schema.js';
import { spanKey } from '../syntax/parts.js';
import { spanAt } from '../syntax/places.js';
import type { Source } from '../syntax/source.js';
import type { CodeBase } from './code-base.js';
import { type Anchor, type Replacement, replacementsAt } from './find-site.js';
import { ownPathIn, withImports } from './imports.js';
import { render } from './render.js';
import { piecesOf } from './template.js';

export type Rules = Pick<Recipe, 'language' | 'for' | 'needs' | 'rules'>;

/** A diagnostic, and what is changed for it. */
export interface Site {
  readonly anchor: Anchor;
  readonly replacements: readonly Replacement[];
}

export interface Rewriting<Found extends Site = Site> {
  readonly sites: readonly Found[];
  /** Each changed file as it was, and as it becomes. */
  readonly files: ReadonlyMap<Source, Source>;
}

export type DiagnosedSite = Site & { readonly diagnostic: Diagnostic };

export function anchorAt(source: Source, span: Span, message: string, recipe: Rules): Anchor {
  return { source, span, twins: 0, message, groups: mapValues(groupsIn(message, recipe) ?? {}, (text) => ({ text })) };
}

export async function rewriteAt(
  diagnostics: readonly Diagnostic[],
  recipe: Rules,
  code: CodeBase,
  mayChange: (path: string, imported: readonly string[]) => boolean = () => true,
): Promise<Rewriting<DiagnosedSite>> {
  const isAtHome = recipe.needs?.every((path) => code.paths.includes(path)) ?? true;
  const wanted = diagnostics.filter((one) => isAtHome && isFor(recipe, one));
  await code.load(wanted.map(({ file }) => file));
  const sites: DiagnosedSite[] = [];
  for (const alike of groupBy(wanted, ({ file, line, column, end_line, end_column, message }) =>
    [file, line, column, end_line, end_column, message].join('\0'),
  ).values()) {
    for (const [twins, diagnostic] of alike.entries()) {
      const source = await code.source(diagnostic.file);
      if (!source) continue;
      const wholeLine = diagnostic.column > 0 ? undefined : diagnostic.line;
      const anchor = { ...anchorAt(source, spanAt(source, diagnostic), diagnostic.message, recipe), twins, wholeLine };
      const replacements = await replacementsAt(anchor, recipe, code);
      if (
        replacements.length > 0 &&
        replacements.every((one) => mayChange(one.source.path, one.imports.flatMap(ownPathIn)))
      )
        sites.push({ diagnostic, anchor, replacements });
    }
  }
  return rewritten(sites, code);
}

/** A site is changed wholly or not at all, so one that does not fit is left out and the rest are written again. */
export async function rewritten<Found extends Site>(
  sites: readonly Found[],
  code: CodeBase,
): Promise<Rewriting<Found>> {
  const placeOf = (one: Replacement): string => `${one.source.path}\0${spanKey(one)}`;
  const rivals = groupBy(
    sites.flatMap(({ replacements }) => replacements),
    placeOf,
  );
  const winnerOver = (one: Replacement): Replacement => rivals.get(placeOf(one))?.[0] as Replacement;
  const files = new Map<Source, Source>();
  const written = new Set<Replacement>();
  for (const [source, all] of groupBy(
    [...rivals.values()].map(([first]) => first as Replacement),
    (one) => one.source,
  )) {
    const result = await render(source, all, code.parse);
    const statements = all.flatMap((one) => one.imports.map((statement) => filled(statement, one)));
    const after = await withImports(source, result.source, [...new Set(statements)], code.parse);
    if (!after || after.text === source.text) continue;
    for (const one of result.sound) written.add(one);
    files.set(source, after);
  }
  const fitting = sites.filter(({ replacements }) =>
    replacements.every(
      (one) => written.has(winnerOver(one)) && filled(one.fix, one) === filled(winnerOver(one).fix, winnerOver(one)),
    ),
  );
  return fitting.length < sites.length ? rewritten(fitting, code) : { sites, files };
}

const filled = (template: string, { captures }: Replacement): string =>
  piecesOf(template, Object.keys(captures))
    .map((piece) => (typeof piece === 'string' ? piece : captures[piece.name]?.text))
    .join('');
