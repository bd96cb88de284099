import { readSource } from '../../code/source-lines.js';
import type { Surroundings } from './fingerprint.js';

const COMPARED_WIDTH = 200;

/** The surroundings of each line of a file or cell, or none when it cannot be read. Indentation stands in for parsing. */
export function surroundingsIn(path: string, cell?: number): Surroundings[] {
  const open: { indent: number; text: string }[] = [];
  return (readSource(path).linesOf(cell) ?? []).map((line) => {
    const text = line.replace(/\s+/g, '').slice(0, COMPARED_WIDTH);
    const indent = line.search(/\S/);
    if (indent < 0 || /^(#|\/\/)/.test(text)) return { text, scope: '' };
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const scope = open.map((opener) => opener.text).join('\n');
    open.push({ indent, text });
    return { text, scope };
  });
}

/** A failing command's output without what differs from run to run: numbers, hashes and temporary paths. */
export function steadyPart(output: string): string {
  return output
    .split(/\s+/)
    .filter((word) => !/\d|(^|\W)(tmp|temp|var\/folders)\W|^(ms|s|m|min|seconds?)\W*$/i.test(word))
    .join(' ');
}
