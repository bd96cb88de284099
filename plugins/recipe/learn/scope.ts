// A fix that writes a local name is right only where that name is bound, which a linter alone does not check.
import type { JsonMap } from '../../../sdk/index.js';
import { isDeclared, isVariable } from '../syntax/names.js';
import { commonAncestor, holds, isSequence, outwards, partsIn, textOf } from '../syntax/parts.js';
import type { Part, Source } from '../syntax/source.js';
import type { LocalFix } from './local-fixes.js';

/** Where the file binds a name that a fix brings in. */
export interface Binding {
  readonly name: string;
  readonly declared: Part;
  /** What holds both the declaration and the site. */
  readonly scope: Part;
  /** It is the caught error, whatever its name is at another site. */
  readonly isCaught: boolean;
}

export function bindingsOf({ old, now, diff: { before, after } }: LocalFix): Binding[] {
  const namesIn = (source: Source, parts: readonly Part[]): string[] =>
    parts
      .flatMap((part) => [...partsIn(part)])
      .flatMap((part) => (isVariable(source, part) ? textOf(source, part) : []));
  const had = new Set(namesIn(before, [old]));
  const chain = outwards(old);
  const isSeen = (part: Part): boolean =>
    chain.includes(part) ||
    !(isSequence(before, part) || part.field === 'parameters') ||
    (chain.includes(part.parent as Part) && part.field === 'parameters');
  const fresh = [...new Set(namesIn(after, now))].filter((name) => !had.has(name));
  const declarations =
    fresh.length === 0
      ? []
      : [...partsIn(before.root, isSeen)].filter((part) => isDeclared(before, part) && !holds(old, part));
  return fresh.flatMap((name) => {
    const candidates = declarations
      .filter((part) => textOf(before, part) === name)
      .map((declared) => ({ declared, scope: commonAncestor(declared, old) }));
    const [nearest] = candidates.sort((one, other) => chain.indexOf(one.scope) - chain.indexOf(other.scope));
    return nearest ? { name, ...nearest, isCaught: /^(catch|except)_clause$/.test(nearest.scope.kind) } : [];
  });
}

/** An ast-grep rule that holds inside a scope which binds the name in the same way. */
export function within({ name, declared, scope, isCaught }: Binding, sign: string): JsonMap {
  let rule: JsonMap = isCaught
    ? { kind: 'identifier', pattern: sign }
    : { kind: 'identifier', regex: `^${name.replaceAll('$', '\\$')}$` };
  for (const part of outwards(declared).slice(0, outwards(declared).indexOf(scope))) {
    rule = { kind: part.parent?.kind ?? '', has: { ...(part.field !== null && { field: part.field }), ...rule } };
  }
  return { inside: { stopBy: 'end', ...rule } };
}
