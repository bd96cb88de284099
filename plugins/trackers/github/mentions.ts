/** An invisible word joiner after the sign keeps GitHub from seeing a name. */
const MUTED = '@\u2060';
const MENTION = /(?<![a-z0-9])@(?=[a-z0-9])/gi;
const FENCED_BLOCK =
  /^( {0,3})(?:(`{3,})[^`\n]*\n(?:[^\n]*\n)*? {0,3}\2`*|(~{3,})(?!~)[^\n]*\n(?:[^\n]*\n)*? {0,3}\3~*)[ \t\r]*$/gm;
const CODE_SPAN = /((?<![`\\])`[^`|\n]+`(?!`))/;

/**
 * Keeps `@ts-ignore` or `@types/node` from notifying whoever has that name. Code notifies nobody and gets copied, so
 * what is surely code stays as it is.
 */
export function muteMentions(markdown: string): string {
  let muted = '';
  let end = 0;
  for (const { 0: block, 1: indent, index } of markdown.matchAll(FENCED_BLOCK)) {
    // An indented fence may belong to a list item, and end with it.
    muted += muteProse(markdown.slice(end, index)) + (indent ? muteAll(block) : block);
    end = index + block.length;
  }
  return muted + muteProse(markdown.slice(end));
}

export function muteAll(text: string): string {
  return text.replace(MENTION, MUTED);
}

export function unmute(text: string): string {
  return text.replaceAll(MUTED, '@');
}

function muteProse(prose: string): string {
  const parts = prose.split(CODE_SPAN);
  const isSpan = (index: number): boolean => index % 2 === 1;
  // One stray backtick can pair the others differently.
  if (parts.some((part, index) => !isSpan(index) && part.includes('`'))) return muteAll(prose);
  return parts.map((part, index) => (isSpan(index) ? part : muteAll(part))).join('');
}
