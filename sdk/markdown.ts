import type { MarkdownIt, Token } from 'markdown-it';

/** The words of a paragraph, a heading or a cell. */
export interface Prose {
  /** As written. */
  readonly source: string;
  /** Without its markup. */
  readonly text: string;
  /** Where its first link leads. */
  readonly link: string | undefined;
  readonly codeSpans: string[];
}

/** It is on the lines from `start` up to `end`, counted from 0. */
export type MarkdownBlock = { readonly start: number; readonly end: number } & (
  | ({ readonly kind: 'heading'; readonly level: number } & Prose)
  | ({ readonly kind: 'paragraph' } & Prose)
  | { readonly kind: 'code'; readonly language: string | null; readonly text: string }
  | { readonly kind: 'row'; readonly isHeader: boolean; readonly cells: Prose[] }
);

let parser: Promise<MarkdownIt> | undefined;

async function loadParser(): Promise<MarkdownIt> {
  const { default: create } = await import('markdown-it');
  // Underlined headings are off, since the last line of a frontmatter would be one.
  return Object.assign(create({ html: true }).disable('lheading'), { normalizeLink: (link: string) => link });
}

/** A document's blocks in order, however deep in lists and quotes. HTML is left out. Indented code has no `language`. */
export async function readMarkdown(markdown: string): Promise<MarkdownBlock[]> {
  parser ??= loadParser();
  const tokens = (await parser).parse(markdown, {});
  const blocks: MarkdownBlock[] = [];
  for (const [at, { type, tag, info, content, map }] of tokens.entries()) {
    const [start = 0, end = 0] = map ?? [];
    const [next, last] = [tokens[at + 1] as Token, blocks.at(-1)];
    if (type === 'heading_open') blocks.push({ kind: 'heading', start, end, level: Number(tag[1]), ...proseOf(next) });
    else if (type === 'paragraph_open') blocks.push({ kind: 'paragraph', start, end, ...proseOf(next) });
    else if (tag === 'code')
      blocks.push({ kind: 'code', start, end, language: type === 'fence' ? info.trim() : null, text: content });
    else if (type === 'tr_open') blocks.push({ kind: 'row', start, end, isHeader: next.tag === 'th', cells: [] });
    else if (/^t[hd]_open$/.test(type) && last?.kind === 'row') last.cells.push(proseOf(next));
  }
  return blocks;
}

function proseOf({ content: source, children }: Token): Prose {
  const parts = children?.filter(({ type }) => type !== 'html_inline') ?? [];
  const link = parts.find(({ type }) => type === 'link_open');
  return {
    source,
    text: parts.map(({ tag, content }) => (tag === 'br' ? '\n' : content)).join(''),
    link: link?.attrGet('href')?.toString(),
    codeSpans: parts.filter(({ tag }) => tag === 'code').map(({ content }) => content),
  };
}

const FRONTMATTER = /^(\s*---[ \t]*\n)?(?:(?<=\n)((?:.*?\n)??)((?:---|\.\.\.)[ \t]*(?:\n|$)))?/s;

/** Cuts a text in four. Without a frontmatter all is `body`, and one that is never closed has only an `opening`. */
export function splitFrontmatter(text: string): { opening: string; yaml: string; closing: string; body: string } {
  const [head = '', opening = '', yaml = '', closing = ''] = FRONTMATTER.exec(text) ?? [];
  return { opening, yaml, closing, body: text.slice(head.length) };
}
