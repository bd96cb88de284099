/** Everything that a playbook computes and a journal stores is JSON. */
export type Json = null | boolean | number | string | Json[] | JsonMap;
export interface JsonMap {
  [key: string]: Json;
}

export function isMap(value: unknown): value is JsonMap {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Reads a key without reaching the prototype, since keys such as `constructor` come from users' data. */
export function own<Value>(map: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

export function mapValues<From, To>(
  map: Readonly<Record<string, From>>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  // Several times as fast as Object.fromEntries, and every map that a playbook builds comes through here.
  const converted: Record<string, To> = { ...(map as object) };
  for (const key of Object.keys(map)) converted[key] = convert(map[key] as From, key);
  return converted;
}

/** The name of a value's type, in the words that error messages use. */
export function typeName(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'a list';
  if (isMap(value)) return 'a map';
  if (typeof value === 'string') return 'text';
  return typeof value === 'object' ? `a ${value.constructor.name.toLowerCase()}` : `a ${typeof value}`;
}

/** A value as one short line, for messages. */
export function preview(value: unknown, width = 60): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length <= width ? text : `${text.slice(0, width - 1)}…`;
}
