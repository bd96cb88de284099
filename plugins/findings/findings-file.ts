import { isMap, type Json, type JsonMap } from '../../sdk/index.js';
import { asProse } from './loose-values.js';

export const LARGEST_FILE = 400 * 2 ** 20;

/** The entries of `{ "findings": [...] }`, or of a bare list. */
export function listIn(data: Json | undefined): Json[] | undefined {
  const list = isMap(data) ? data.findings : data;
  return Array.isArray(list) ? list : undefined;
}

export function idOf(entry: JsonMap): string {
  return asProse(entry.id).normalize();
}
