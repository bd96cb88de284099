import { startOf } from '../../engine/data/cut-text.js';
import type { Json } from '../../engine/data/json.js';
import { type Finding, plainText } from '../finding.js';
import { jsonIn, splitJson } from './json-documents.js';
import type { Parser } from './parser.js';

/** A minified bundle in a log is no finding, and would make the patterns crawl. */
export const LONGEST_LINE = 4000;

export interface ParsedOutput {
  readonly findings: Finding[];
  readonly documents: Json[];
}

/** Reads everything that the parsers recognise, in text and JSON alike. */
export function readOutput(output: string, parsers: readonly Parser[]): ParsedOutput {
  const { documents, rest } = splitJson(plainText(output).replace(/^\s+(?=[[{])/, ''));
  return readParts(documents, rest, parsers);
}

/** The same for a tool that was asked for JSON. That is nearly always all of its stdout, and needs no search. */
export function readJsonOutput({ stdout, stderr }: { stdout: string; stderr: string }, parser: Parser): ParsedOutput {
  const report = jsonIn(stdout);
  if (typeof report !== 'object' || report === null) return readOutput(`${stdout}\n${stderr}`, [parser]);
  const { documents, rest } = splitJson(plainText(stderr));
  return readParts([report, ...documents], rest, [parser]);
}

function readParts(documents: Json[], rest: string, parsers: readonly Parser[]): ParsedOutput {
  const lines = rest.split('\n').map((line) => startOf(line, LONGEST_LINE));
  const findings = parsers.flatMap(({ text, json }) => [
    ...documents.flatMap((document) => json?.(document) ?? []),
    ...(text?.(lines) ?? []),
  ]);
  return { findings, documents };
}
