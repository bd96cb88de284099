import { parse } from 'node:path';
import { matching } from '../../../../sdk/index.js';
import type { Finding } from '../../facts-schema.js';
import type { Edit } from '../../read-edits.js';
import { hasWord, type SourceText, wordsOf } from '../../text/source-text.js';
import { type Line, linesOf, statementsIn, textOf } from '../../text/statements.js';
import { Tally } from '../../text/tally.js';

/** A statement of a test file, or the opening of a group of them. */
interface Part {
  readonly line: number;
  /** The key of the group that it is in, or empty. */
  readonly group: string;
  /** The same for the same statement in the same group, whatever its comments and the width of its indents. */
  readonly key: string;
  /** Set for an import, as are the words besides it. */
  readonly module: string | undefined;
  readonly imported: readonly string[];
  readonly defines: string;
  readonly isHook: boolean;
}

/** A renamed file's name without folder or extension, before and after. */
type NewNames = ReadonlyMap<string, string>;

/** For a language that is known only by its patterns, any statement that differs is an edit. */
export function compareByPatterns(
  before: SourceText,
  after: SourceText,
  all: readonly Edit[],
): Record<'added' | 'edited', Finding[]> {
  const newNames = new Map(
    all.flatMap(({ path, renamedTo }) => (renamedTo ? [[parse(path).name, parse(renamedTo.path).name] as const] : [])),
  );
  const [old, fresh] = [partsOf(before, linesOf(before), ''), partsOf(after, linesOf(after), '')];
  const unmatched = (parts: Part[], others: Part[]): Part[] => {
    const tally = new Tally(others.map(({ key }) => key));
    return parts.filter(({ key }) => !tally.take(key));
  };
  const isStillImported = importTest(fresh, newNames);
  const changed = unmatched(old, fresh).filter((part) => part.module === undefined || !isStillImported(part));
  const added = unmatched(fresh, old).filter(({ module }) => module === undefined);

  const oldGroups = new Set(['', ...old.map(({ key }) => key)]);
  const oldNames = new Set(old.map(({ group, defines }) => group + defines));
  const imported = new Set(old.flatMap((part) => part.imported));
  const overrides = ({ group, defines, isHook }: Part): boolean =>
    oldGroups.has(group) && (isHook || (defines !== '' && (oldNames.has(group + defines) || imported.has(defines))));
  return {
    added: added.map(({ line }) => after.finding(line)),
    edited: [
      ...changed.map(({ line }) => before.finding(line, 'changed')),
      ...(changed.length > 0 ? [] : added.filter(overrides).map(({ line }) => after.finding(line, 'overridden'))),
    ],
  };
}

/** An import may gain names, which new cases need. */
function importTest(parts: readonly Part[], newNames: NewNames): (old: Part) => boolean {
  const names = new Set(
    parts.flatMap(({ module, imported }) => imported.map((word) => `${word} from ${module}`).concat(module ?? [])),
  );
  const modules = [...new Set(parts.flatMap(({ module }) => module ?? []))];
  return ({ module = '', imported }) => {
    const renamed = module.split(/[./]/).flatMap((piece) => newNames.get(piece) ?? []);
    const moved = renamed.flatMap((name) => modules.filter((other) => other.split(/[./]/).includes(name)));
    return [module, ...moved].some(
      (from) => names.has(from) && imported.every((word) => names.has(`${word} from ${from}`)),
    );
  };
}

function partsOf(source: SourceText, lines: readonly Line[], group: string): Part[] {
  const { imports, defines, test_groups, test_hooks } = source.language ?? {};
  return statementsIn(lines).flatMap(({ lines: whole, head }): Part[] => {
    const headAt = whole.indexOf(head);
    const isGroup = matching.atStart(head.text, test_groups) !== null;
    const own = isGroup ? whole.slice(0, headAt + 1) : whole;
    const text = textOf(own);
    // What closes a group is no statement.
    if (!hasWord(text)) return [];
    const [anImport, definition] = [matching.atStart(text, imports), matching.atStart(head.text, defines)];
    const module = anImport ? matching.captured(anImport) : undefined;
    const shape = own.map(({ indent }, at) => Math.sign(indent - (own[at - 1]?.indent ?? indent))).join('');
    const part = {
      line: head.number,
      group,
      key: `${group}\n${text}\n${shape}\n`,
      module,
      imported: module === undefined ? [] : wordsOf(text.replace(module, ' ')),
      defines: definition ? matching.captured(definition) : '',
      isHook: [text, head.text].some((start) => matching.atStart(start, test_hooks)),
    };
    return isGroup ? [part, ...partsOf(source, whole.slice(headAt + 1), part.key)] : [part];
  });
}
