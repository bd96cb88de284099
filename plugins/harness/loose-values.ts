// Models wrote most of these files, so a field may be absent, null or of another type.
import { isMap, type Json, type JsonMap, mapValues, Secrets } from '../../sdk/index.js';

export const mapOf = (value: Json | undefined): JsonMap => (isMap(value) ? value : {});

export function textOf(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A status or a type, however it was typed: `In Progress` is `in_progress`. */
export function keywordOf(value: Json | undefined): string {
  return (
    textOf(value)
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join('_');
}

export function textsOf(value: Json | undefined): string[] {
  return (Array.isArray(value) ? value : [value]).map(textOf).filter((text) => text.trim() !== '');
}

/** A whole number, which may be written as `"42"` or `"#42"`. 0 when there is none. */
export function countOf(value: Json | undefined): number {
  return Number(/^#?(\d{1,15})$/.exec(textOf(value).trim())?.[1] ?? 0);
}

/** `linkedTo` is an id in memory, and a map in a fix or a loop. */
export function linkOf({ linkedTo }: JsonMap): string {
  return textOf(isMap(linkedTo) ? linkedTo.featureId : linkedTo);
}

/** For the fields of a fix or of the loop, whose files get committed. */
export function withoutSecrets(fields: JsonMap): JsonMap {
  const secrets = new Secrets();
  // These are commands, which must still run.
  const isKept = (key: string): boolean => key === 'verification' || key === 'testSelection';
  return mapValues(fields, (value, key) => (isKept(key) ? value : secrets.hideIn(value)));
}
