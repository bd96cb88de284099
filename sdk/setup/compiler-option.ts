import { dirname, join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Json } from '../../engine/data/json.js';
import { valueAt } from '../../engine/data/json-path.js';
import { textsIn } from '../parsing/json-documents.js';
import { foldersUpFrom } from './locate-tool.js';
import { textOf } from './project-files.js';

/** A compiler option as a tsconfig sets or inherits it. Reading the files spares loading the compiler. */
export function compilerOption(config: string, option: string, trail: readonly string[] = []): Json | undefined {
  const settings: Json | undefined = trail.includes(config) ? undefined : parse(textOf(config));
  const bases = textsIn(valueAt(settings, 'extends')).reverse();
  let value = valueAt(settings, 'compilerOptions', option);
  for (const base of bases) {
    const folders = /^[./]/.test(base)
      ? [dirname(config)]
      : foldersUpFrom(dirname(config)).map((folder) => join(folder, 'node_modules'));
    const file = folders
      .flatMap((folder) => ['', '.json', '/tsconfig.json'].map((end) => resolve(folder, base + end)))
      .find(textOf);
    if (file) value ??= compilerOption(file, option, [...trail, config]);
  }
  return value;
}
