import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMap, type Json } from '../engine/data/json.js';
import { valueAt } from '../engine/data/json-path.js';
import { parseJson } from './reading/json-documents.js';

/** A file's text, or none when it cannot be read: the tool that needs the file will say why. */
export function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

export function manifestIn(folder: string): Json | undefined {
  return parseJson(textOf(join(folder, 'package.json')));
}

/** The keys of one section of a folder's package.json. */
export function manifestKeys(folder: string, section: string): string[] {
  const map = valueAt(manifestIn(folder), section);
  return isMap(map) ? Object.keys(map) : [];
}

export function hasPyprojectSection(folder: string, tool: string): boolean {
  return new RegExp(`^\\s*\\[{1,2}\\s*tool\\.${tool}\\s*[.\\]]`, 'm').test(textOf(join(folder, 'pyproject.toml')));
}
