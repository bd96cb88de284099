// Where a recipe's rules match for one diagnostic.
import type { Span } from '../../../sdk/index.js';
import type { Recipe, Rewrite } from '../recipe-schema.js';
import type { Captures, Match } from '../syntax/ast-grep.js';
import { holds, isSequence, outwards, partAround, partAt, spanKey, statementOf, textOf } from '../syntax/parts.js';
import { spanOfLine } from '../syntax/places.js';
import type { Part, Source } from '../syntax/source.js';
import type { CodeBase } from './code-base.js';
import { capturedBy } from './template.js';

/** A stretch of code, and the template that takes its place. */
export interface Replacement extends Span {
  readonly source: Source;
  readonly fix: string;
  readonly imports: readonly string[];
  readonly captures: Captures;
  /** For one at a declaration: the names by which it was found. */
  readonly declares: readonly string[];
}

export interface Anchor {
  readonly source: Source;
  readonly span: Span;
  /** For a diagnostic with no column. */
  readonly wholeLine?: number;
  /** How many diagnostics before this one say the same at the same place, as two of `a[0].b[1].c` do. */
  readonly twins: number;
  readonly message: string;
  readonly groups: Captures;
}

/** None if no rule matches. */
export async function replacementsAt(
  anchor: Anchor,
  recipe: Pick<Recipe, 'rules' | 'language'>,
  code: CodeBase,
): Promise<Replacement[]> {
  for (const rule of recipe.rules) {
    const match = rule.rule && matchAt(anchor, await code.matches(anchor.source, rule as Rewrite), rule.encloses);
    if (rule.rule && !match) continue;
    const captures = { ...anchor.groups, ...match?.captures() };
    const here =
      match && rule.fix !== undefined ? [replacement(anchor.source, match, rule as Rewrite, captures, [])] : [];
    const there = rule.declaration ? [await atDeclaration(anchor, rule.declaration, captures, recipe, code)] : [];
    const all = [...here, ...there];
    if (all.every((one) => one !== undefined)) return all;
  }
  return [];
}

/** A variable that is known already must have the same text. */
function agrees(match: Match, known: Captures): boolean {
  return Object.entries(match.captures()).every(([name, { text }]) => (known[name]?.text ?? text) === text);
}

function matchAt(
  { source, span, wholeLine, twins, groups }: Anchor,
  matches: ReadonlyMap<string, Match[]>,
  encloses = false,
): Match | undefined {
  if (wholeLine !== undefined) {
    const line = spanOfLine(source, wholeLine);
    const onLine = [...matches.values()].flatMap(([one]) =>
      one && line.start <= one.start && one.start < line.end && agrees(one, groups) ? one : [],
    );
    // Of several, any could be a look-alike.
    return onLine.length === 1 ? onLine[0] : undefined;
  }
  const marked = partAt(source, span.start);
  const reach = encloses ? source.root : statementOf(source, marked);
  const parts = outwards(marked).filter((part) => holds(reach, part));
  const around = [...new Set(parts.map(spanKey))].flatMap(
    (key) => matches.get(key)?.findLast((match) => agrees(match, groups)) ?? [],
  );
  const covering = around.filter((match) => holds(match, span));
  const candidates = covering.length > 0 ? covering : around;
  return candidates[twins] ?? candidates[0];
}

function replacement(
  source: Source,
  match: Match,
  { replace, fix = '', imports = [] }: Rewrite,
  captures: Captures,
  declares: string[],
): Replacement | undefined {
  const span = replace ? captures[replace.slice(1)]?.span : match;
  return span && { source, start: span.start, end: span.end, fix, imports, captures, declares };
}

async function atDeclaration(
  anchor: Anchor,
  rewrite: Rewrite,
  known: Captures,
  { language }: Pick<Recipe, 'language'>,
  code: CodeBase,
): Promise<Replacement | undefined> {
  const shared = capturedBy(rewrite).filter((name) => name in known);
  const names = [...new Set(shared.map((name) => known[name]?.text ?? ''))];
  const declaredIn = async (source: Source): Promise<Declaration[]> =>
    [...(await code.matches(source, rewrite)).values()].flatMap(([match]) =>
      match && agrees(match, known) ? { source, match, part: partAround(source, match) } : [],
    );
  const found =
    innermostInScope(await declaredIn(anchor.source), anchor) ??
    onlyOne((await Promise.all((await code.mentioning(names, language)).map(declaredIn))).flat(), anchor.message);
  if (!found || names.length === 0) return undefined;
  // Their places are at the diagnostic, which may be in another file.
  const texts = Object.fromEntries(Object.entries(known).map(([name, { text }]) => [name, { text }]));
  return replacement(found.source, found.match, rewrite, { ...texts, ...found.match.captures() }, names);
}

interface Declaration {
  readonly source: Source;
  readonly match: Match;
  readonly part: Part;
}

/** A declaration is seen in the block or class that has it, and a parameter in its function. */
function innermostInScope(declarations: readonly Declaration[], { source, span }: Anchor): Declaration | undefined {
  const scopeOf = ({ part }: Declaration): Part =>
    outwards(part).find(
      (one) => one !== part && (isSequence(source, one) || one.children.some(({ field }) => field === 'body')),
    ) ?? part;
  const inScope = declarations.map((one) => ({ one, scope: scopeOf(one) })).filter(({ scope }) => holds(scope, span));
  const [first, second] = inScope.sort((a, b) => a.scope.end - a.scope.start - (b.scope.end - b.scope.start));
  return first?.scope === second?.scope ? undefined : first?.one;
}

/** Of several, the one inside a class or type that the message names. */
function onlyOne(declarations: readonly Declaration[], message: string): Declaration | undefined {
  const words = new Set(message.match(/[\w$]+/g));
  const isNamedByMessage = ({ source, part }: Declaration): boolean =>
    outwards(part)
      .slice(1)
      .some(({ children }) => children.some((child) => child.field === 'name' && words.has(textOf(source, child))));
  const likely = declarations.length > 1 ? declarations.filter(isNamedByMessage) : declarations;
  return likely.length === 1 ? likely[0] : undefined;
}
