import { documents } from '../../sdk/index.js';
import { blocksOf } from './contract-blocks.js';

/** An endpoint's `**Status:** 201` is not the document's. */
const IN_MARKDOWN = /^[ \t>*_#-]*status[*_]*[ \t]*:(?![*_` \t]*\d)[*_ \t]*(.+)$/im;
const IN_DATA = /(?:^|[\s{,])["']?x-status["']?[ \t]*:[ \t]*["']?([^"'\n,}]+)/i;

export const isMarkdown = (path: string): boolean => /\.(md|markdown)$/i.test(path);

/** What a document says of its own state, such as `Locked (v1.0)`. Empty when it says nothing. */
export async function statusOf(path: string, text: string): Promise<string> {
  const found = isMarkdown(path) ? IN_MARKDOWN.exec(await withoutFences(text)) : IN_DATA.exec(text);
  return (found?.[1] ?? '').replace(/[*`"']/g, '').trim();
}

async function withoutFences(markdown: string): Promise<string> {
  const lines = markdown.split('\n');
  for (const block of await blocksOf(markdown))
    if (block.kind === 'code' && block.language !== null) lines.fill('', block.start, block.end);
  return lines.join('\n');
}

/** One field of the frontmatter, read by line, since some is not valid YAML. */
export function frontmatterField(text: string, name: string): string {
  const value = new RegExp(`^${name}[ \\t]*:(.*)$`, 'm').exec(documents.splitFrontmatter(text).yaml)?.[1] ?? '';
  return value.trim().replace(/^(["'])(.*)\1$/, '$2');
}
