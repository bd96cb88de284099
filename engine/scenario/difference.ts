import { preview } from '../data/cut-text.js';
import { isMap, type Json, own } from '../data/json.js';
import { sameValue } from '../expressions/operators.js';

/** The first difference between a value and the part of it that is expected, or nothing. */
export function differenceOf(actual: Json | undefined, expected: Json, path: string): string | undefined {
  if (isMap(expected) && 'contains' in expected && typeof actual === 'string') {
    const lacking = [expected.contains ?? []].flat().find((part) => !actual.includes(String(part)));
    return lacking === undefined ? undefined : `${path} does not hold ${preview(lacking)}`;
  }
  if (isMap(expected) && isMap(actual)) {
    return Object.entries(expected)
      .map(([key, value]) => differenceOf(own(actual, key), value, path ? `${path}.${key}` : key))
      .find(Boolean);
  }
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length) {
    return expected.map((item, index) => differenceOf(actual[index], item, `${path}[${index}]`)).find(Boolean);
  }
  return sameValue(actual, expected) ? undefined : `${path} is ${preview(actual, 100)}, not ${preview(expected, 100)}`;
}
