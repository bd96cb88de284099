import type { ExpressionFunction } from '../expressions/functions.js';
import {
  ANY,
  BOOL,
  isKnown,
  itemTypeOf,
  listOf,
  lookupOf,
  merged,
  NEVER,
  NUMBER,
  TEXT,
  union,
  type ValueType,
  valueTypeOf,
} from './value-type.js';

/** Nothing, when the operator cannot take these two. */
export function resultOfArithmetic(operator: string, left: ValueType, right: ValueType): ValueType | undefined {
  const known = [left, right].filter(isKnown);
  const [first] = known;
  if (!first) return union(left, right).kind === 'any' ? ANY : NEVER;
  const kinds = operator === '+' ? ['number', 'time', 'text', 'list'] : ['number', 'time'];
  if (!kinds.includes(first.kind) || known.some((type) => type.kind !== first.kind)) return undefined;
  if (first.kind === 'list') return listOf(union(itemTypeOf(left), itemTypeOf(right)));
  return first.kind === 'text' ? TEXT : first;
}

export function resultOfMacro(name: string, item: ValueType, body: ValueType): ValueType {
  if (name === 'map') return listOf(body);
  if (name === 'filter' || name === 'sortBy') return listOf(item);
  if (name === 'groupBy') return lookupOf(listOf(item));
  return name === 'countBy' ? lookupOf(NUMBER) : BOOL;
}

export function resultOfFunction(
  name: string,
  { returns }: ExpressionFunction,
  given: readonly ValueType[],
): ValueType {
  const [first = ANY] = given;
  const unwrapped = (type: ValueType): ValueType => (type.kind === 'list' ? type.item : type);
  if (name === 'merge') return given.map(unwrapped).reduce(merged, first.kind === 'list' ? lookupOf(NEVER) : first);
  if (name === 'flatten') return listOf(unwrapped(itemTypeOf(first)));
  if (name === 'values') return listOf(first.kind === 'map' ? valueTypeOf(first) : itemTypeOf(first));
  if (name === 'min' || name === 'max') return given.length === 1 ? itemTypeOf(first) : given.reduce(union, NEVER);
  switch (returns) {
    case 'same':
      return first.kind === 'text' ? TEXT : first;
    case 'texts':
      return listOf(TEXT);
    case 'numbers':
      return listOf(NUMBER);
    case 'list':
      return listOf(ANY);
    case 'map':
      return lookupOf(ANY);
    default:
      return { kind: returns };
  }
}
