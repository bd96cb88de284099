import { readSource } from '../../code/source-lines.js';
import type { Surroundings } from './fingerprint.js';

const COMPARED_WIDTH = 200;

interface Opener {
  readonly index: number;
  readonly indent: number;
  readonly outer: Opener | undefined;
}

/** Gives the surroundings of a line, from 1, of a file or cell that can be read. Indentation stands in for parsing. */
export function surroundingsIn(path: string, cell?: number): (line: number) => Surroundings | undefined {
  const lines = readSource(path).linesOf(cell) ?? [];
  const open: Opener[] = [];
  const enclosing = lines.map((line, index) => {
    const indent = line.search(/\S/);
    if (indent < 0 || line.startsWith('#', indent) || line.startsWith('//', indent)) return undefined;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const outer = open.at(-1);
    open.push({ index, indent, outer });
    return outer;
  });
  const textAt = (index: number): string => (lines[index] ?? '').replace(/\s+/g, '').slice(0, COMPARED_WIDTH);
  return (line) => {
    if (line > lines.length) return undefined;
    const scope: string[] = [];
    for (let opener = enclosing[line - 1]; opener; opener = opener.outer) scope.unshift(textAt(opener.index));
    return { text: textAt(line - 1), scope: scope.join('\n') };
  };
}

/** A failing command's output without what differs from run to run: numbers, hashes and temporary paths. */
export function steadyPart(output: string): string {
  return output
    .split(/\s+/)
    .filter((word) => !/\d|(^|\W)(tmp|temp|var\/folders)\W|^(ms|s|m|min|seconds?)\W*$/i.test(word))
    .join(' ');
}
