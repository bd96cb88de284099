// The entries of a changelog between two versions.
import { documents, type Shape, setup, wording } from '../../../sdk/index.js';
import type { changelogInput, Entry } from './schemas.js';
import { compare } from './versions.js';

const MOST_ENTRIES = 2000;
const LONGEST_HEADING = 120;
const UNDERLINE = /^([=\-~^+*#])\1{2,}\s*$/;
/** An underline of reStructuredText's, which in Markdown would open a block of code. */
const TILDES = /(?<=(?:^|\n\n)[^\s~].*\n)~{4,}(?= *\n)/g;
const DATE = /\b(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?\.\d\d?\.\d{4})\b/g;
const VERSION = /(?<![\d.])\d+\.\d+(\.\d+)?(-[a-z][\w.]*|\.?(a|b|rc|dev)\d+)?/i;
const ITEM = /^(\s*)([-*+]|\d+[.)])\s/;

interface Heading {
  readonly level: number;
  readonly title: string;
}

/** A heading, or the first line of an entry. What it begins ends where the next one starts. */
interface Mark {
  readonly start: number;
  readonly heading?: Heading;
}

export async function readChangelog(wanted: Shape<typeof changelogInput>): Promise<Entry[]> {
  const { path, from, to, names = [], longest = Number.POSITIVE_INFINITY } = wanted;
  const [older, newer] = (compare(from, to) ?? 0) > 0 ? [to, from] : [from, to];
  const text = setup.textOf(path);
  const lines = text.split('\n');
  const marks = marksIn(await documents.readMarkdown(text.replace(TILDES, '^^^')), lines);
  const entries: Entry[] = [];
  let release: { version: string; level: number } | undefined;
  let headings: Heading[] = [];
  for (const [at, { start, heading }] of marks.entries()) {
    if (heading) {
      const title = heading.title.replace(DATE, '').trim();
      const isInner = release !== undefined && heading.level > release.level;
      const version = VERSION.exec(title)?.[0];
      // Some tools give a patch release a smaller heading than the release above it.
      if (version && (!isInner || /^\W*v?\d+\.\d+\.\d/.test(title))) {
        release = { version, level: heading.level };
        headings = [];
      } else if (isInner || !/^\W*unreleased/i.test(title)) {
        headings = [...headings.filter(({ level }) => level < heading.level), heading];
      } else release = undefined;
    } else if (release && compare(older, release.version) === -1 && compare(release.version, newer) !== 1) {
      const whole = withoutAddresses(lines.slice(start, marks[at + 1]?.start));
      const words = new Set(whole.match(/[\p{L}\p{N}_$]+/gu));
      entries.push({
        version: release.version,
        heading: wording.truncate(headings.map(({ title }) => title).join(': '), LONGEST_HEADING),
        text: wording.truncate(whole, longest),
        names: names.filter((name) => words.has(name)),
      });
    }
  }
  const written = entries.filter((entry) => /\p{L}/u.test(entry.text));
  const kept = new Set([...written.filter((entry) => entry.names.length > 0), ...written]);
  const first = new Set([...kept].slice(0, MOST_ENTRIES));
  return written.filter((entry) => first.has(entry));
}

function marksIn(blocks: readonly documents.MarkdownBlock[], lines: readonly string[]): Mark[] {
  // As in reStructuredText, underlines rank in the order in which they are first met.
  const underlines = ['=', '-'];
  let itemIndent = Number.POSITIVE_INFINITY;
  const marks: Mark[] = [];
  const addHeading = (start: number, heading: Heading, body: number): void => {
    marks.push({ start, heading }, { start: body });
    itemIndent = Number.POSITIVE_INFINITY;
  };
  for (const block of blocks) {
    const line = lines[block.start] ?? '';
    if (block.kind === 'heading') addHeading(block.start, { level: block.level, title: block.text }, block.end);
    // In plain text, a list may be indented as far as code is.
    if (block.kind === 'code' && block.language === null && ITEM.test(line)) {
      for (let start = block.start; start < block.end; start++)
        if (ITEM.test(lines[start] ?? '')) marks.push({ start });
    }
    if (block.kind !== 'paragraph') continue;
    // An overline is part of the paragraph.
    const at = block.start + (UNDERLINE.test(line) ? 1 : 0);
    const title = withoutAddresses([lines[at] ?? '']);
    const underline = ITEM.test(line) ? undefined : UNDERLINE.exec(lines[at + 1] ?? '')?.[1];
    if (underline) {
      if (!underlines.includes(underline)) underlines.push(underline);
      addHeading(block.start, { level: underlines.indexOf(underline) + 1, title }, at + 2);
    } else if (isBareRelease(line)) addHeading(block.start, { level: 1, title }, at + 1);
    else if (line.search(/\S/) <= itemIndent) {
      marks.push({ start: block.start });
      itemIndent = ITEM.exec(line)?.[1]?.length ?? Number.POSITIVE_INFINITY;
    }
  }
  return marks;
}

/** In plain text, a line with a version and perhaps a date. */
const isBareRelease = (line: string): boolean =>
  /^\**([\d-]{10}[:,]? +)?(version |v)?\d+\.\d+\S*( +[-(/].{0,40})?$/i.test(line.trimEnd());

function withoutAddresses(lines: readonly string[]): string {
  const kept = lines.filter((line) => line.trim() !== '' && !UNDERLINE.test(line) && !/^\[[^\]]+\]: /.test(line));
  const indent = kept[0]?.search(/\S/) ?? 0;
  return kept
    .map((line) => line.slice(Math.min(indent, line.search(/\S/))).trimEnd())
    .join('\n')
    .replace(/\[([^[\]]*)\]\(https?:[^()\s]*\)/g, '$1');
}
