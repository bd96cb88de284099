// What a manifest or a lock file declares, apart from its layout.
import { extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { isMap, type Json, parsing, valueAt } from '../../sdk/index.js';

/** A file's text at the snapshot and now. It is empty where there is no file. */
export interface Revision {
  /** Absolute. */
  readonly path: string;
  readonly before: string;
  readonly now: string;
}

/** The manifests in an install are its packages', and show up where git does not ignore it. */
export const INSTALLED = /(^|\/)(node_modules|site-packages|vendor)\//;

const PARSERS: Readonly<Record<string, (text: string) => unknown>> = {
  '.json': JSON.parse,
  '.toml': parseToml,
  '.yaml': (text) => parseYaml(text, { logLevel: 'error' }),
};

export const meaningfulLines = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.replace(/(^|\s)(#|\/\/).*/s, '').trim())
    .filter((line) => line !== '');

/** Undefined when it does not parse. */
export function parsed(text: string, extension: string): Json | undefined {
  return text.trim() === '' ? {} : parsing.unlessItFails(() => PARSERS[extension]?.(text) as Json | undefined);
}

/** Nothing can be installed from a manifest that does not parse, and the checks will say what is wrong with it. */
export function declaresOtherwise({ path, before, now }: Revision, keys: readonly string[]): boolean {
  if (keys.length === 0) return !isDeepStrictEqual(meaningfulLines(before), meaningfulLines(now));
  const [earlier, later] = [before, now].map((text) => parsed(text, extname(path)));
  if (earlier === undefined || later === undefined) return false;
  return keys.some((key) => !isDeepStrictEqual(declaredAt(earlier, key), declaredAt(later, key)));
}

function declaredAt(manifest: Json, key: string): Json | undefined {
  const value = valueAt(manifest, ...key.split('.'));
  return (isMap(value) || Array.isArray(value)) && Object.keys(value).length === 0 ? undefined : value;
}
