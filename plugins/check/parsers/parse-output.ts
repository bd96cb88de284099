import { type ParsedOutput, readOutput, type Tool } from '../../../sdk/index.js';
import { BUILT_IN_TOOLS } from '../../tools/index.js';
import { diagnosticListParser } from './diagnostic-list.js';

/** Reads everything that some tool's parser recognises, and our own lists of diagnostics. */
export function parseOutput(output: string, tools: readonly Tool[] = BUILT_IN_TOOLS): ParsedOutput {
  const parsers = new Set(tools.flatMap(({ parser }) => parser ?? []));
  return readOutput(output, [...parsers, diagnosticListParser]);
}
