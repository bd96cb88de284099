import { readSource } from '../../../sdk/index.js';
import type { Surroundings } from './fingerprint.js';

const COMPARED_WIDTH = 200;
const NONE = -1;

/** Gives the surroundings of a line, from 1, of a file or cell that can be read. Indentation stands in for parsing. */
export function surroundingsIn(path: string, cell?: number): (line: number) => Surroundings | undefined {
  const lines = readSource(path)(cell)?.lines ?? [];
  const openers = openersOf(lines);
  const textAt = (index: number): string => (lines[index] ?? '').replace(/\s+/g, '').slice(0, COMPARED_WIDTH);
  return (line) => {
    if (line > lines.length) return undefined;
    const scope: string[] = [];
    for (let index = openers[line - 1] ?? NONE; index !== NONE; index = openers[index] ?? NONE)
      scope.unshift(textAt(index));
    return { text: textAt(line - 1), scope: scope.join('\n') };
  };
}

/** For each line of code, the nearest one above it that is indented less. */
function openersOf(lines: readonly string[]): Int32Array {
  const openers = new Int32Array(lines.length).fill(NONE);
  const indents = new Int32Array(lines.length);
  for (let index = 0, above = NONE; index < lines.length; index++) {
    const line = lines[index] as string;
    const indent = line.search(/\S/);
    if (indent < 0 || line.startsWith('#', indent) || line.startsWith('//', indent)) continue;
    while (above !== NONE && (indents[above] as number) >= indent) above = openers[above] as number;
    openers[index] = above;
    indents[index] = indent;
    above = index;
  }
  return openers;
}

/** A failing command's output without what differs from run to run: numbers, hashes and temporary paths. */
export function steadyPart(output: string): string {
  return output
    .split(/\s+/)
    .filter((word) => !/\d|(^|\W)(tmp|temp|var\/folders)\W|^(ms|s|m|min|seconds?)\W*$/i.test(word))
    .join(' ');
}
