// Keeps a file's imports in step with what a recipe wrote into it and took out of it.
import { posix } from 'node:path';
import type { ImportedName } from '../../../sdk/index.js';
import { isDeclared } from '../syntax/names.js';
import { partsIn, textOf, tokensBesideImports } from '../syntax/parts.js';
import { indentAt, lineStartOf } from '../syntax/places.js';
import type { Parse, Source } from '../syntax/source.js';
import { lineEndOf, spliced, withItsSeparator } from './splice.js';

export const importedIn = (source: Source): ImportedName[] => source.imports.flatMap(({ names }) => names);

const RELATIVE_PATH = /(?<=['"])\.\.?\/[^'"]*(?=['"])/;

/** From the project's root, for an import of one of its own files. */
export const ownPathIn = (statement: string): string[] =>
  RELATIVE_PATH.exec(statement)?.map((path) => posix.normalize(path)) ?? [];

/** A recipe has a relative path from the project's root, and a file has it from its own folder. */
export function rebased(statement: string, from: string, to: string): string {
  return statement.replace(RELATIVE_PATH, (path) =>
    posix.relative(`/${to}`, posix.join('/', from, path)).replace(/^(?!\.\.\/)/, './'),
  );
}

/** Strings count, since Python has names in them. */
const namesUsedIn = (source: Source): Set<string> =>
  new Set(tokensBesideImports(source).flatMap((token) => token.match(/[\p{ID_Continue}$]+/gu) ?? []));

/** Adds those of `statements` that the file lacks, and removes the imports whose last use went. Null if the file has one of their names for something else. */
export async function withImports(
  before: Source,
  after: Source,
  statements: readonly string[],
  parse: Parse,
): Promise<Source | null> {
  let source = after;
  const become = async (text: string): Promise<void> => {
    source = (await parse(source.path, text)) as Source;
  };
  for (const statement of statements) {
    const wanted = (await parse(source.path, rebased(statement, '', posix.dirname(source.path)))) as Source;
    for (const one of importedIn(wanted)) {
      const present = importedIn(source).find(({ name }) => name === one.name);
      if (present ? moduleOf(present) !== moduleOf(one) : declares(source, one.name) && !isHomeOf(one, source))
        return null;
      if (!present && !isHomeOf(one, source)) await become(adding(source, one, textOf(wanted, one.item)));
    }
  }
  if (source.imports.length === 0) return source;
  const [wasUsed, isUsed] = [namesUsedIn(before), namesUsedIn(after)];
  for (const { name } of importedIn(source))
    if (wasUsed.has(name) && !isUsed.has(name)) await become(removing(source, name));
  return source;
}

/** The same for two spellings of one import. */
const moduleOf = ({ alone }: ImportedName): string => alone.replace(/(\.[cm]?[jt]sx?)?['"]|;$|\bnode:/g, '');

const declares = (source: Source, name: string): boolean =>
  source.text.includes(name) &&
  [...partsIn(source.root)].some((part) => textOf(source, part) === name && isDeclared(source, part));

/** The file that a helper is imported from has it already. */
export function isHomeOf({ alone, name }: ImportedName, source: Source): boolean {
  const stem = posix
    .parse(source.path)
    .name.replace(/^(index|mod|__init__)$/, posix.basename(posix.dirname(source.path)));
  return alone.split(/[^\w-]+/).includes(stem) && declares(source, name);
}

function adding(source: Source, { list, alone }: ImportedName, item: string): string {
  const { text, imports, prologueEnd } = source;
  const lineEnd = lineEndOf(text);
  const fellows = importedIn(source).filter(
    (one) => one.list !== undefined && (one.list === list || one.list === 'any'),
  );
  const later = fellows.find((one) => textOf(source, one.item) > item);
  const beside = (later ?? fellows.at(-1))?.item;
  if (beside) {
    const indent = indentAt(text, beside.start);
    const hasOwnLine = lineStartOf(text, beside.start) + indent.length === beside.start;
    const separator = (fellows[0]?.list === 'any' ? '' : ',') + (hasOwnLine ? lineEnd + indent : ' ');
    return spliced(
      text,
      beside,
      (later ? [item, textOf(source, beside)] : [textOf(source, beside), item]).join(separator),
    );
  }
  // Further down, an import may come after the code that needs it.
  const code = source.root.children.find(
    (part) => part.start >= prologueEnd && !source.syntax.imports.includes(part.kind),
  );
  const last = imports.findLast(({ end }) => end <= (code?.start ?? text.length));
  if (!last && prologueEnd === 0) return alone + lineEnd + lineEnd + text;
  const end = last?.end ?? prologueEnd;
  const at = end + text.slice(end).search(/\r?\n|$/);
  return spliced(text, { start: at, end: at }, (last ? '' : lineEnd) + lineEnd + alone);
}

function removing(source: Source, name: string): string {
  const statement = source.imports.find(({ names }) => names.some((one) => one.name === name));
  const item = statement?.names.find((one) => one.name === name)?.item;
  if (!statement || !item) return source.text;
  const [other, ...more] = statement.names.filter((one) => one.name !== name);
  // `import a, { b }` would keep its empty braces.
  if (other && more.length === 0 && other.list === undefined) return spliced(source.text, statement, other.alone);
  return spliced(source.text, withItsSeparator(source.text, other ? item : statement), '');
}
