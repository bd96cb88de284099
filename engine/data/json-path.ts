// Reading JSON that another program wrote, where anything may be missing or of another type.
import { isMap, type Json, own } from './json.js';

export function valueAt(value: Json | undefined, ...keys: string[]): Json | undefined {
  return follow(value, keys);
}

function follow(value: Json | undefined, keys: readonly string[]): Json | undefined {
  let found = value;
  for (let index = 0; index < keys.length; index++)
    found = isMap(found) ? own(found, keys[index] as string) : undefined;
  return found;
}

export function textAt(value: Json | undefined, ...keys: string[]): string {
  const found = follow(value, keys);
  return typeof found === 'string' ? found : '';
}

export function numberAt(value: Json | undefined, ...keys: string[]): number {
  const found = follow(value, keys);
  return typeof found === 'object' ? 0 : Number(found) || 0;
}
