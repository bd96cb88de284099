import type { Node } from 'web-tree-sitter';
import type { SourceText } from '../text/source-text.js';

/** Parts a source file from the tests that it holds: the top-level items with a test, and a mark such as `#[cfg(test)]`. */
export function splitTests({ text, tree, syntax }: SourceText): { code: string; tests: string } {
  const cases = (tree && syntax?.shortcuts?.testsIn?.(tree)) ?? [];
  if (!tree || cases.length === 0) return { code: text, tests: '' };

  const parted = { code: '', tests: '' };
  let marks: Node[] = [];
  let end = 0;
  for (const item of tree.namedChildren.filter(({ isExtra }) => !isExtra)) {
    if (syntax?.scopes.prefixes?.includes(item.type)) {
      marks.push(item);
      continue;
    }
    const holdsCase = cases.some(({ startIndex }) => startIndex >= item.startIndex && startIndex < item.endIndex);
    const isTest = holdsCase && marks.some((mark) => /\btest\b/.test(mark.text));
    parted[isTest ? 'tests' : 'code'] += text.slice(end, item.endIndex);
    [marks, end] = [[], item.endIndex];
  }
  return { ...parted, code: parted.code + text.slice(end) };
}
