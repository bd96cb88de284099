import { documents } from '../../../sdk/index.js';

/** An invisible word joiner after the sign keeps GitHub from seeing a name. */
const MUTED = '@\u2060';
const MENTION = /(?<![a-z0-9])@(?=[a-z0-9])/gi;

/**
 * Keeps `@ts-ignore` or `@types/node` from notifying whoever has that name. Code notifies nobody and gets copied, so
 * it stays as it is.
 */
export async function muteMentions(markdown: string): Promise<string> {
  // The parser gives no places within a line, so each sign takes its own along.
  const blocks = await documents.readMarkdown(markdown.replace(MENTION, (_, offset) => `@${offset}\uE000`));
  const code = blocks.flatMap((block) => {
    if (block.kind === 'code') return block.text;
    return block.kind === 'row' ? block.cells.flatMap(({ codeSpans }) => codeSpans) : block.codeSpans;
  });
  const inCode = new Set(code.join('\n').match(/(?<=@)\d+(?=\uE000)/g));
  return markdown.replace(MENTION, (sign, offset) => (inCode.has(String(offset)) ? sign : MUTED));
}

export function muteAll(text: string): string {
  return text.replace(MENTION, MUTED);
}

export function unmute(text: string): string {
  return text.replaceAll(MUTED, '@');
}
