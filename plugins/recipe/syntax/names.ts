// Which names are variables, by the roles that the grammars have in common.
import { outwards } from './parts.js';
import type { Part, Source } from './source.js';

/** No member's name, and no keyword of an argument. */
export const isVariable = ({ syntax }: Source, { kind, field, parent }: Part): boolean =>
  kind === 'identifier' &&
  !(field !== null && parent?.children[0]?.field !== field && syntax.members.includes(parent?.kind ?? '')) &&
  !(field === 'name' && parent?.kind === 'keyword_argument');

export function isDeclared(source: Source, part: Part): boolean {
  if (!isVariable(source, part) || outwards(part).some(({ kind }) => source.syntax.imports.includes(kind)))
    return false;
  const kind = part.parent?.kind ?? '';
  if (part.field === null) return /parameter|pattern/.test(kind);
  return (
    ['name', 'pattern', 'parameter'].includes(part.field) || (part.field === 'left' && /^(assignment|for_)/.test(kind))
  );
}
