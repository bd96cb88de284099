import { parsing, type Tool } from '../../../sdk/index.js';
import { diagnosticListParser } from './diagnostic-list.js';

/** Reads everything that some tool's parser recognises, and our own lists of diagnostics. */
export function parseOutput(output: string, tools: readonly Tool[]): ReturnType<typeof parsing.read> {
  const parsers = new Set(tools.flatMap(({ parser }) => parser ?? []));
  return parsing.read(output, [...parsers, diagnosticListParser]);
}
