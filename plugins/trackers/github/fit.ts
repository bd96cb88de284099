import { documents, wording } from '../../../sdk/index.js';
import { muteAll, muteMentions } from './mentions.js';

const TITLE_LENGTH = 256;
/** Below the size at which a text is cut when it is given its marker. */
const BODY_BYTES = 59_000;
const CUT = '_The rest is cut, since GitHub takes no more._';

export function fitTitle(title: string): string {
  return wording.fitText(muteAll(title), TITLE_LENGTH);
}

/** Mentions are muted last, since a cut can turn code into prose. That adds bytes, so it may take a shorter cut. */
export async function fitBody(markdown: string): Promise<string> {
  for (let room = BODY_BYTES - 1000; ; room = Math.floor(room * 0.8)) {
    const start = wording.fitText(markdown, room, Buffer.byteLength);
    const text = start === markdown ? await closed(start) : `${await closed(wholeLinesOf(start))}\n\n${CUT}`;
    const muted = await muteMentions(text);
    if (Buffer.byteLength(muted) <= BODY_BYTES) return muted;
  }
}

/** Unless that would lose most of it. */
function wholeLinesOf(text: string): string {
  const end = text.lastIndexOf('\n');
  return end > text.length / 2 ? text.slice(0, end) : text;
}

/** Ends the code block and the folded sections that are still open, which would swallow what follows. */
async function closed(markdown: string): Promise<string> {
  const lines = markdown.split(/\r\n?|\n/);
  const code = (await documents.readMarkdown(`${markdown}\n\nafter`)).filter(({ kind }) => kind === 'code');
  const open = code.find(({ end }) => end > lines.length + 1);
  const fence = open && /`{3,}|~{3,}/.exec(lines[open.start] ?? '')?.[0];
  for (const { start, end } of code) lines.fill('', start, end);
  const count = (tag: RegExp): number => lines.join('\n').match(tag)?.length ?? 0;
  const folds = Math.max(0, count(/^\s*<details\b/gim) - count(/<\/details>/gi));
  return `${markdown}${fence ? `\n${fence}` : ''}${'\n\n</details>'.repeat(folds)}`;
}
