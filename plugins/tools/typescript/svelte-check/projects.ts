import { dirname, join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { type Json, mapsIn, setup, textAt, valueAt } from '../../../../sdk/index.js';

/** The projects that a tsconfig stands for: itself, or those that it refers to when it has no files of its own. */
export function projectsOf(config: string, trail: readonly string[] = []): string[] {
  const settings: Json | undefined = parse(setup.textOf(config));
  const files = valueAt(settings, 'files');
  const references = mapsIn(valueAt(settings, 'references'));
  const isSolution = Array.isArray(files) && files.length === 0 && valueAt(settings, 'include') === undefined;
  if (!isSolution || references.length === 0 || trail.includes(config)) return [config];
  const projects = references.flatMap((reference) => {
    const path = resolve(dirname(config), textAt(reference, 'path'));
    return projectsOf(path.endsWith('.json') ? path : join(path, 'tsconfig.json'), [...trail, config]);
  });
  return [...new Set(projects)];
}
