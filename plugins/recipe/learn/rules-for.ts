// The rules that may express a local fix. Only ast-grep can say which of them parses as it is meant.
import { posix } from 'node:path';
import type { JsonMap } from '../../../sdk/index.js';
import { languageOf } from '../recipe.js';
import type { RecipeLanguage, RecipeRule } from '../recipe-schema.js';
import { importedIn, rebased } from '../rewrite/imports.js';
import type { Rules } from '../rewrite/rewrite.js';
import {
  commonAncestor,
  holds,
  isName,
  isSequence,
  isString,
  outwards,
  tokensBesideImports,
  tokensOf,
} from '../syntax/parts.js';
import type { Part } from '../syntax/source.js';
import { type Abstraction, abstract } from './abstract.js';
import type { LocalFix } from './local-fixes.js';
import { movedModule } from './moved-module.js';
import { isLiteral, isOperandOfMember } from './variables.js';

/** The plainest comes first. */
export function* rulesFor(fix: LocalFix, anyCallee: boolean): Generator<Rules> {
  const { tool, code, file } = fix.diagnostic;
  const recipeOf = (message: string, rule: RecipeRule): Rules => ({
    language: languageOf(file) as RecipeLanguage,
    for: { tool, ...(code !== '' && { code }), message },
    rules: [rule],
  });
  const moved = movedModule(fix);
  if (moved) yield recipeOf(moved.message, moved.rule);
  for (let edit: LocalFix | undefined = withWhatItNeeds(fix, anyCallee); edit; edit = widened(edit)) {
    const abstraction = abstract(edit, anyCallee);
    const { message, constraints } = abstraction;
    for (const rule of patternsOf(edit, abstraction)) {
      yield recipeOf(message, {
        ...scoped(anchored(edit, rule), abstraction),
        ...(Object.keys(constraints).length > 0 && { constraints }),
        fix: abstraction.fix,
        ...importsOf(edit),
      });
    }
  }
}

function widened(edit: LocalFix): LocalFix | undefined {
  const { parent } = edit.old;
  const now = parent && !isSequence(edit.diff.before, parent) ? edit.diff.counterparts.get(parent) : undefined;
  return parent && now ? { ...edit, old: parent, now: [now] } : undefined;
}

/** A package's name means little without its member, arguments without their function, and text without its quotes. */
function withWhatItNeeds(edit: LocalFix, anyCallee: boolean): LocalFix {
  const { old, diff } = edit;
  const isOtherPackage = isOperandOfMember(diff.before, old) && abstract(edit, anyCallee).variables.length === 0;
  const isText = old.parent !== null && isString(old.parent);
  return (isOtherPackage || isText || old.field === 'arguments' ? widened(edit) : undefined) ?? edit;
}

const roleOf = ({ field }: Part): JsonMap => (field === null ? {} : { field });

function patternsOf({ old, diff }: LocalFix, { pattern, variables, isNamedWord }: Abstraction): JsonMap[] {
  const regex = `^${pattern.replace(/[^\w\s]/g, '\\$&')}$`;
  if (isNamedWord) return [{ regex }];
  // Alone, these would match anywhere, so they keep the role that they had.
  const inside = { kind: old.parent?.kind ?? '', ...roleOf(old) };
  if (variables.some(({ sign }) => sign === pattern)) {
    // A guard above `if (a) use(b)` would stop more than the use.
    const isPlainStatement =
      isSequence(diff.before, old.parent ?? old) && old.children.every(({ field }) => field !== 'consequence');
    if (isPlainStatement) return [{ pattern, not: { has: { field: 'consequence', pattern: '$_' } }, inside }];
    // What suits a literal, or uses a part of the code again, need not suit other code.
    const isParticular = isLiteral(old) || (variables.length > 1 && !isName(old));
    return [{ pattern, ...(isParticular && { kind: old.kind }), inside }];
  }
  if (old.children.length === 0) return [{ kind: old.kind, regex, inside }];
  const inContexts = diff.before.syntax.contexts.map((context) => ({
    context: context.replace('%', () => pattern),
    selector: old.kind,
  }));
  return [pattern, ...inContexts].map((one) => ({ pattern: one }));
}

/** A match must hold the diagnostic, so an edit beside it is reached from what holds both. */
function anchored({ old, marked }: LocalFix, own: JsonMap): RecipeRule {
  if (holds(old, marked)) return { rule: own };
  const chain = outwards(old);
  const { inside: _, ...bare } = own;
  const isWhole = bare.pattern === '$CODE';
  let rule: JsonMap = isWhole ? bare : { all: [bare, { pattern: '$TARGET' }] };
  for (const part of chain.slice(0, chain.indexOf(commonAncestor(old, marked)))) {
    const position = (part.parent?.children.filter(({ isNamed }) => isNamed).indexOf(part) ?? 0) + 1;
    // Without a role or a pattern, only its position says which child is meant.
    const which = part.field === null && isWhole ? { nthChild: position } : roleOf(part);
    rule = { kind: part.parent?.kind ?? '', has: { ...which, ...rule } };
  }
  return { rule, replace: isWhole ? '$CODE' : '$TARGET' };
}

function scoped(anchor: RecipeRule, { scopes }: Abstraction): RecipeRule {
  const { all = [], ...rule } = anchor.rule ?? {};
  return scopes.length === 0 ? anchor : { ...anchor, rule: { ...rule, all: [...(all as JsonMap[]), ...scopes] } };
}

/** Also those that the file had already, since another may not, and new ones that no code names, as a trait's is. */
function importsOf({ old, now, diff }: LocalFix): Pick<RecipeRule, 'imports'> {
  const had = new Set(tokensOf(diff.before, old));
  const written = new Set(now.flatMap((part) => tokensOf(diff.after, part)));
  const isWithinImport = diff.before.imports.some((statement) => holds(statement, old));
  const known = new Set([...tokensBesideImports(diff.after), ...importedIn(diff.before).map(({ name }) => name)]);
  const imports = importedIn(diff.after).flatMap(({ name, alone }) =>
    (written.has(name) && !had.has(name)) || !known.has(name) ? rebased(alone, posix.dirname(diff.after.path), '') : [],
  );
  return imports.length > 0 && !isWithinImport ? { imports } : {};
}
