import { type Json, type JsonMap, mapValues } from '../data/json.js';
import { evaluate } from './evaluate.js';
import { renderText } from './render-text.js';
import type { Scope } from './scope.js';
import { asText, isTime } from './text-functions.js';
import type { Value } from './value.js';

/** What a playbook's value comes to, given the facts. */
export function render(value: Value, scope: Scope): Json {
  switch (value.kind) {
    case 'literal':
      return value.value;
    case 'expression':
      return settle(evaluate(value.expression, scope));
    case 'text':
      return renderText(value, scope);
    case 'list':
      return value.items.map((item) => render(item, scope));
    case 'map':
      return renderEntries(value.entries, scope);
    case 'broken':
      throw new Error('A playbook with errors was run.');
  }
}

export function renderEntries(entries: Readonly<Record<string, Value>>, scope: Scope): JsonMap {
  return mapValues(entries, (value) => render(value, scope));
}

// Values never change once made, so a large one that is passed along is looked through only once.
const settled = new WeakSet<object>();
/** With fewer parts, a value is quicker to look through again than to remember. */
const WORTH_REMEMBERING = 64;

/** Turns times into text, so that what leaves an expression is JSON. */
export function settle(value: unknown): Json {
  if (partsWithoutTime(value) < Number.POSITIVE_INFINITY) return value as Json;
  if (isTime(value)) return asText(value);
  return Array.isArray(value) ? value.map(settle) : mapValues(value as Record<string, unknown>, settle);
}

/** How many parts had to be looked at, or infinity when one is a time. */
function partsWithoutTime(value: unknown): number {
  if (typeof value !== 'object' || value === null || settled.has(value)) return 1;
  if (isTime(value)) return Number.POSITIVE_INFINITY;
  let count = 1;
  for (const part of Array.isArray(value) ? value : Object.values(value)) count += partsWithoutTime(part);
  if (count < WORTH_REMEMBERING || count === Number.POSITIVE_INFINITY) return count;
  settled.add(value);
  return 1;
}
