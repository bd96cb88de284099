import type { Json } from '../../../sdk/index.js';

/** From 2001 to 2286, in seconds. */
const EPOCH = { least: 1e9, most: 1e10 };

export function jsonTypeOf(value: Json): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

/** The way of writing a time that a value looks like, if any. */
export function timeFormatOf(value: Json): string | undefined {
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value)) return 'ISO date';
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(value)) return 'ISO date-time';
  if (typeof value !== 'number') return undefined;
  if (value >= EPOCH.least && value < EPOCH.most) return 'epoch seconds';
  return value >= EPOCH.least * 1000 && value < EPOCH.most * 1000 ? 'epoch milliseconds' : undefined;
}

/** The same for `user_id`, `userId` and `User-ID`. */
export function spellingOf(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '');
}

/** `items[].sku`: every item of a list has the same place. */
export function placeOf(steps: readonly (string | number)[]): string {
  const written = steps.map((step) => (typeof step === 'number' ? '[]' : `.${step}`));
  return written.join('').replace(/^\./, '') || '(payload)';
}
