import type { Node } from 'web-tree-sitter';
import type { Span } from '../../../../../sdk/index.js';

/** One name of an import statement. Dotted names keep the leading dots of a relative import. */
export interface Import extends Span {
  /** What comes after `from`. Empty in a plain `import`. */
  readonly from: string;
  /** All that it loads: `a.b` for `import a.b` and for `from a import b`. It ends in `*` for a star. */
  readonly target: string;
  /** The name that it binds. */
  readonly name: string;
  /** What that name stands for: `a` in `import a.b`, and otherwise the target. */
  readonly meaning: string;
  readonly statement: Span;
  /** Where the block that holds the statement starts. -1 at the top level. */
  readonly block: number;
  /** It is in no function or class, so other modules can reach its name. */
  readonly isGlobal: boolean;
  /** When it runs: as its module loads, only later, or never. */
  readonly runs: 'on-load' | 'later' | 'never';
}

export const joined = (base: string, name: string): string => (/(^|\.)$/.test(base) ? base + name : `${base}.${name}`);

export function importsIn(root: Node): Import[] {
  return root.descendantsOfType(['import_statement', 'import_from_statement']).flatMap((node) => {
    const from = dotted(node.childForFieldName('module_name'));
    const { parent } = node;
    const place = {
      from,
      statement: { start: node.startIndex, end: node.endIndex },
      block: parent?.type === 'block' ? parent.startIndex : -1,
      ...scopeOf(node),
    };
    const stars = node.namedChildren.filter(({ type }) => type === 'wildcard_import');
    return [...node.childrenForFieldName('name'), ...stars].map((one) => {
      const alias = one.childForFieldName('alias')?.text;
      const written = dotted(one.childForFieldName('name') ?? one);
      const target = joined(from, written);
      const name = alias ?? written.split('.')[0] ?? '';
      const meaning = alias || from ? target : name;
      return { ...place, start: one.startIndex, end: one.endIndex, target, name, meaning };
    });
  });
}

/** When the body of an `if` runs, if its condition alone tells. */
export function guardOf(node: Node): 'later' | 'never' | undefined {
  const condition = node.type === 'if_statement' ? dotted(node.childForFieldName('condition')) : '';
  if (/^(\w+\.)?TYPE_CHECKING$/.test(condition)) return 'never';
  return /^(__name__==['"]__main__['"]|['"]__main__['"]==__name__)$/.test(condition) ? 'later' : undefined;
}

function scopeOf(statement: Node): Pick<Import, 'isGlobal' | 'runs'> {
  let isGlobal = true;
  let runs: Import['runs'] = 'on-load';
  for (let inner = statement, outer = inner.parent; outer; inner = outer, outer = outer.parent) {
    if (outer.type === 'function_definition' || outer.type === 'class_definition') isGlobal = false;
    const guard = inner.type === 'block' ? guardOf(outer) : undefined;
    if (runs !== 'never') runs = guard ?? (outer.type === 'function_definition' ? 'later' : runs);
  }
  return { isGlobal, runs };
}

const dotted = (node: Node | null): string => node?.text.replace(/[\s\\]+/g, '') ?? '';
