import type { Node } from 'web-tree-sitter';
import { matching, nodes, type Span, type Language as Syntax } from '../../../sdk/index.js';
import type { Language } from '../terms-schema.js';

const { nodesIn } = nodes;

/** A comment or a string. */
export interface Token extends Span {
  readonly isComment: boolean;
  /** The code inside a string, which may hold further tokens. */
  readonly holes?: readonly Span[];
  /** It may be code after a quote that was misread or left open. */
  readonly isDoubtful?: boolean;
}

const spanOf = ({ startIndex, endIndex }: Node): Span => ({ start: startIndex, end: endIndex });

export function tokensInTree(root: Node, syntax: Syntax): Token[] {
  const { comments, strings, interpolations, isDocumentation } = syntax;
  const isBroken = root.hasError;
  return nodesIn(root, [...comments, ...strings]).map((node) => {
    if (comments.includes(node.type) || isDocumentation?.(node)) return { ...spanOf(node), isComment: true };
    const holes = interpolations && node.namedChildren.filter(({ type }) => interpolations.includes(type)).map(spanOf);
    const isDoubtful = isBroken && !/^\w*(["'`]).*\1$/.test(node.text);
    return { ...spanOf(node), isComment: false, holes, isDoubtful };
  });
}

/** For a language, or a part of a file, that no grammar reads. */
export function tokensByPatterns(text: string, language: Language, within?: Span): Token[] {
  const { comments, strings, embedded } = language;
  const pattern = [`(?<comment>${comments.join('|') || '(?!)'})`, ...strings].join('|');
  const placed = ({ 0: match, index }: RegExpExecArray, offset: number): Span => ({
    start: offset + index,
    end: offset + index + match.length,
  });
  return Array.from(matching.all(text.slice(within?.start, within?.end), pattern), (match) => {
    const span = placed(match, within?.start ?? 0);
    if (match.groups?.comment !== undefined) return { ...span, isComment: true };
    const holes = Array.from(matching.all(match[0], embedded), (hole) => placed(hole, span.start));
    return { ...span, isComment: false, holes, isDoubtful: match[0].includes('\n') };
  });
}

/** The text with these turned to spaces, but for their holes and line ends. */
export function without(text: string, tokens: readonly Pick<Token, 'start' | 'end' | 'holes'>[]): string {
  const pieces = tokens.flatMap(({ start, end, holes = [] }) =>
    [...holes, { start: end }].map((next, at): Span => ({ start: holes[at - 1]?.end ?? start, end: next.start })),
  );
  let kept = '';
  for (const { start, end } of pieces.sort((one, other) => one.start - other.start)) {
    kept += text.slice(kept.length, start);
    kept += text.slice(kept.length, end).replace(/[^\n]+/g, (run) => ' '.repeat(run.length));
  }
  return kept + text.slice(kept.length);
}
