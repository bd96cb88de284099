// Which files an import may mean. Aliases and search paths are not read, so a path that ends like the module counts.
import { posix } from 'node:path';
import { importsIn } from '../text/import-statements.js';
import type { SourceText } from '../text/source-text.js';

const FOLDER_MODULE = /(^|\/)(index|__init__|mod|lib)$/;
const withoutExtension = (path: string): string => path.replace(/(\.d)?\.[^./]+$/, '');

/** What others call a file: its path without the extension, or the folder that it stands for. */
function modulesAt(path: string): string[] {
  if (path.endsWith('.go')) return path.endsWith('_test.go') ? [] : [posix.dirname(path)];
  const stem = withoutExtension(path);
  return [path, stem, stem.replace(FOLDER_MODULE, '') || '.'];
}

const quotedIn = (text: string): string[] => [...text.matchAll(/["']([^"']+)["']/g)].map(([, words = '']) => words);

export const modulesIn = (source: SourceText): string[] =>
  importsIn(source).flatMap(({ text, module }) => {
    const quoted = quotedIn(text);
    return quoted.length > 0 ? quoted : module || dottedModules(text, module);
  });

/** Tells whether one of the sources imports a path. */
export function importedBy(sources: readonly SourceText[]): (path: string) => boolean {
  const [exact, endings, longer] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const source of sources) {
    const folder = posix.dirname(source.path);
    // The files of a Go package see each other without an import.
    if (source.path.endsWith('.go')) exact.add(folder);
    for (const { text, module } of importsIn(source)) {
      const quoted = quotedIn(text);
      for (const specifier of quoted) {
        const path = posix.join(folder, specifier).replace(/\/$/, '');
        if (specifier.startsWith('.')) exact.add(path).add(withoutExtension(path));
        else if (source.path.endsWith('.go')) longer.add(`/${specifier}`);
        else if (specifier.includes('/'))
          endings.add(`/${specifier.replace(/^[^/]*\//, '').replace(/\.[cm]?js$/, '')}`);
      }
      if (quoted.length > 0) continue;
      for (const ending of dottedModules(text, module)) endings.add(`/${ending}`);
    }
  }
  const [ends, starts] = [[...endings], [...longer]];
  return (path) =>
    modulesAt(path).some(
      (module) =>
        exact.has(module) ||
        ends.some((one) => `/${module}`.endsWith(one)) ||
        starts.some((one) => one.endsWith(`/${module}`)),
    );
}

/** In `from a.b import c` and `use crate::a::b::C`, the last name is a module or something in one. */
function dottedModules(statement: string, module: string): string[] {
  const from = statement.startsWith('from') ? module : '';
  const imported = statement.replace(/^(from\s+\S+\s+)?(import|use)\s+(static\s+)?|\sas\s+\w+/g, '');
  return (imported.match(/\w+(?:(?:\.|::)\w+)*/g) ?? []).flatMap((name) => {
    const parts = `${from}.${name}`.split(/\.|::/).filter((part) => !/^(|crate|self|super)$/.test(part));
    return [parts, parts.slice(0, -1)].map((some) => some.join('/')).filter((path) => path !== '');
  });
}
