import { join } from 'node:path';
import { readSource } from '../../../sdk/index.js';
import { digestOf } from '../digest.js';

interface Result {
  readonly file: string;
  readonly line: number;
  readonly code: string;
  readonly message: string;
}

/** SARIF links a message to a related location as `[text](1)`. */
export const withoutLinks = (message: string): string => message.replace(/\[([^[\]]*)\]\(\d+\)/g, '$1');

/**
 * Gives a result's fingerprint, which counts no lines: a digest of what it says and the blocks around it, a dash, and
 * a digest of its line. Ids are made of it and outlive a run, so it leaves out which check reported the result.
 */
export function fingerprinter(root: string): (result: Result) => string {
  const files = new Map<string, readonly string[]>();
  return ({ file, line, code, message }) => {
    if (!files.has(file)) files.set(file, readSource(join(root, file))()?.lines ?? []);
    const lines = files.get(file) ?? [];
    const statement = withoutLinks(message.trim().split('\n', 1)[0] ?? '').replace(/\b\d+\b/g, '');
    const text = (lines[line - 1] ?? '').replace(/\s+/g, '');
    return `${digestOf([file, code, statement, blocksAround(lines, line)])}-${digestOf(text)}`;
  };
}

/** How the lines above it that are indented less begin, such as `def load`. */
function blocksAround(lines: readonly string[], line: number): string[] {
  const openers: string[] = [];
  let depth = lines[line - 1]?.search(/\S/) ?? 0;
  for (let index = line - 2; index >= 0 && depth > 0; index--) {
    const text = lines[index] ?? '';
    const indent = text.search(/\S/);
    // Not a comment, nor the bracket that closes a long list of parameters.
    if (indent < 0 || indent >= depth || /^\s*([#)\]]|\/\/)/.test(text)) continue;
    openers.push(text.replace(/[(:{].*/, '').trim());
    depth = indent;
  }
  return openers;
}
