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

/** Writes a key, even `__proto__`. */
export function setOwn(map: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') map[key] = value;
  else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}

/** A new map with the keys of all of these. Later ones win. Spreading a second map is several times slower. */
export function joinMaps<Value>(maps: readonly Readonly<Record<string, Value>>[]): Record<string, Value> {
  const joined: Record<string, Value> = {};
  for (const map of maps) {
    if (Object.hasOwn(map, '__proto__')) for (const key of Object.keys(map)) setOwn(joined, key, map[key]);
    else Object.assign(joined, map);
  }
  return joined;
}

/** As `structuredClone`, which is slow, and copies every text although texts cannot change. */
export function deepCopy<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(deepCopy) as Value;
  return isMap(value) ? (mapValues(value, deepCopy) as Value) : structuredClone(value);
}

/** Anything deeper is left to `JSON.stringify`, which reports a value that holds itself. */
const DEEPEST_COPIED = 6;

/** What `JSON.parse(JSON.stringify(value))` gives, without writing out its texts. Undefined where JSON has no value. */
export function asJson(value: unknown, depth = 0): Json | undefined {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value || 0 : null;
  if (depth < DEEPEST_COPIED && Array.isArray(value))
    return Array.from(value, (item) => asJson(item, depth + 1) ?? null);
  if (depth >= DEEPEST_COPIED || !isMap(value) || 'toJSON' in value) {
    const text: string | undefined = JSON.stringify(value);
    return text === undefined ? undefined : JSON.parse(text);
  }
  const map = { ...value };
  for (const key in map) {
    if (typeof map[key] === 'string') continue;
    const part = asJson(map[key], depth + 1);
    if (part === undefined) delete map[key];
    else map[key] = part;
  }
  return map;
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
