// Reading a project's manifests. A file that cannot be read or parsed is as good as empty: its own tool will say why.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import type { Json } from '../../engine/data/json.js';
import { textAt, valueAt } from '../../engine/data/json-path.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { readText } from '../../engine/source/read-text.js';
import { jsonIn, keysIn } from '../parsing/json-documents.js';

let readings: Map<string, unknown> | undefined;

/** Does some work that changes no file and never waits, in which each manifest is read and parsed only once. */
export function readingOnce<Result>(work: () => Result): Result {
  const outer = readings;
  readings ??= new Map();
  try {
    return work();
  } finally {
    readings = outer;
  }
}

/** What `read` gives, or within `readingOnce` what it gave before for this key. */
export function reading<Value>(key: string, read: () => Value): Value {
  if (!readings) return read();
  if (!readings.has(key)) readings.set(key, read());
  return readings.get(key) as Value;
}

/** Empty when it cannot be read. */
export function textOf(path: string): string {
  return unlessItFails(() => readText(path)) ?? '';
}

export function tomlOf(path: string): Json | undefined {
  return unlessItFails(() => reading(path, () => parseToml(textOf(path)) as Json));
}

/** Whether a folder has something at one of these paths. */
export function hasAny(folder: string, names: readonly string[]): boolean {
  return names.some((name) => existsSync(join(folder, name)));
}

/** A folder's package.json. */
export function manifestIn(folder: string): Json | undefined {
  const path = join(folder, 'package.json');
  return reading(path, () => jsonIn(textOf(path)));
}

/** The keys of one section of a folder's package.json. */
export function manifestKeys(folder: string, section: string): string[] {
  return keysIn(valueAt(manifestIn(folder), section));
}

/** The text of a script of a folder's package.json, or nothing. */
export const scriptIn = (folder: string, name: string): string => textAt(manifestIn(folder), 'scripts', name).trim();

/** A Python package's name in its normal form (PEP 503). */
export const pythonName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

/** Whether a folder's package.json has this package among its dependencies. */
export function dependsOn(folder: string, name: string): boolean {
  return ['dependencies', 'devDependencies'].some((section) => manifestKeys(folder, section).includes(name));
}
