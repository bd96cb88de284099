/** Replaces the text from `start` up to `end`, both in UTF-16 units. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A file being fixed in memory. It is plain data, so that it can go to a worker and back. */
export interface Draft {
  /** Relative to the project. */
  readonly file: string;
  /** The byte order mark or nothing. No text or offset includes it. */
  readonly bom: string;
  readonly original: string;
  text: string;
  /** What led from `original` to `text`. Each pass is in order of position, on the result of the one before. */
  readonly passes: Edit[][];
}

/** Makes edits that do not overlap, and keeps track of where the text came from. */
export function applyPass(draft: Draft, edits: readonly Edit[]): void {
  const pass = edits.map((edit) => narrowed(edit, draft.text)).sort((a, b) => a.start - b.start || a.end - b.end);
  draft.passes.push(pass);
  draft.text = edited(draft.text, pass);
}

export function undoPass(draft: Draft): void {
  draft.passes.pop();
  draft.text = draft.passes.reduce(edited, draft.original);
}

/** Where an offset of the present text was in the original: one point, or the stretch that an edit replaced. */
export function originOf(draft: Draft, offset: number): Span {
  return draft.passes.reduceRight(
    ({ start, end }, pass) => ({ start: before(pass, start).start, end: before(pass, end).end }),
    { start: offset, end: offset },
  );
}

/** Gives new text the line ends of a file that has CRLF throughout. Most tools write LF whatever they find. */
export function withLineEnds(edit: Edit, { original, text }: Draft): Edit {
  if (!edit.text.includes('\n') || !original.includes('\r\n') || /(?<!\r)\n/.test(original)) return edit;
  const converted = edit.text.replace(/\r?\n/g, '\r\n');
  const followsReturn = text[edit.start - 1] === '\r' && edit.text.startsWith('\n');
  return { ...edit, text: followsReturn ? converted.slice(1) : converted };
}

function edited(text: string, pass: readonly Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of pass) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

function before(pass: readonly Edit[], offset: number): Span {
  let growth = 0;
  for (const edit of pass) {
    if (offset < edit.start + growth) break;
    if (offset < edit.start + growth + Math.max(edit.text.length, 1)) return edit;
    growth += edit.text.length - (edit.end - edit.start);
  }
  return { start: offset - growth, end: offset - growth };
}

/** Tools often replace a whole statement to change one word, which would blur the origin of everything in it. */
function narrowed({ start, end, text }: Edit, source: string): Edit {
  const shorter = Math.min(end - start, text.length);
  let head = 0;
  while (head < shorter && text[head] === source[start + head]) head++;
  let tail = 0;
  while (head + tail < shorter && text[text.length - 1 - tail] === source[end - 1 - tail]) tail++;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}
