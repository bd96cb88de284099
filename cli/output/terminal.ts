import { isAbsolute, relative } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { stripVTControlCharacters } from 'node:util';
import picocolors from 'picocolors';
import stringWidth from 'string-width';

export type Colors = ReturnType<typeof picocolors.createColors>;

export function isLive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb';
}

export function colorsFor(stream: NodeJS.WriteStream): Colors {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  return picocolors.createColors(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isLive(stream)));
}

/** Text from files, tools and agents must not be able to move the cursor or rewrite the screen. */
export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll('\r\n', '\n')
    .replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** A path as short as it can be while still opening from here. */
export function shownPath(path: string): string {
  if (!isAbsolute(path)) return path;
  const fromHere = relative(process.cwd(), path);
  return fromHere.startsWith('..') ? path : fromHere || '.';
}

export function indent(text: string, by = '  '): string {
  return text.replace(/^(?=.)/gm, by);
}

/** Rows with their columns aligned. Cells may be coloured. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, stringWidth(cell));
  const padded = (cell: string, index: number): string => cell + ' '.repeat((widths[index] ?? 0) - stringWidth(cell));
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function canAsk(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Asks on the terminal. Without one, the answer is no. */
export async function confirm(question: string): Promise<boolean> {
  return canAsk() && (await ask(question, 'Go on?')) === true;
}

/** Yes or no from the terminal, or null after Ctrl-C or Ctrl-D. */
export async function ask(question: string, cue: string): Promise<boolean | null> {
  const answer = await askInWords(question, `${cue} [y/N]`);
  return answer === null ? null : /^y(es)?$/i.test(answer);
}

/** A line from the terminal, or null after Ctrl-C or Ctrl-D. */
export async function askInWords(question: string, cue: string): Promise<string | null> {
  process.stderr.write(`${plain(question)}\n`);
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<null>((done) => prompt.once('close', () => done(null)));
  const answer = await Promise.race([prompt.question(`${cue} `).catch(() => null), closed]);
  prompt.close();
  // Ctrl-C and Ctrl-D leave the cursor after the prompt.
  if (answer === null) process.stderr.write('\n');
  return answer?.trim() ?? null;
}
