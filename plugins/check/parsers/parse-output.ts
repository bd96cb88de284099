import type { Json } from '../../../engine/data/json.js';
import { type Finding, plainText } from '../../../sdk/finding.js';
import { parseJson, splitJson } from '../../../sdk/reading/json-documents.js';
import type { Parser } from '../../../sdk/reading/parser.js';
import { eslintParser } from '../../tools/eslint/parser.js';
import { jestParser } from '../../tools/jest/parser.js';
import { nodeTestParser } from '../../tools/node-test/parser.js';
import { pyrightParser } from '../../tools/pyright/parser.js';
import { pytestParser } from '../../tools/pytest/parser.js';
import { ruffParser } from '../../tools/ruff/parser.js';
import { tscParser } from '../../tools/tsc/parser.js';
import { tyParser } from '../../tools/ty/parser.js';
import { vitestParser } from '../../tools/vitest/parser.js';
import { diagnosticListParser } from './diagnostic-list.js';

const EVERY_PARSER: readonly Parser[] = [
  tscParser,
  eslintParser,
  ruffParser,
  tyParser,
  pyrightParser,
  vitestParser,
  jestParser,
  nodeTestParser,
  pytestParser,
  diagnosticListParser,
];

/** A minified bundle in a log is no finding, and would make the patterns crawl. */
const LONGEST_LINE = 4000;

export interface ParsedOutput {
  readonly findings: Finding[];
  readonly documents: Json[];
}

/** Reads everything that the parsers recognise, in text and JSON alike. */
export function parseOutput(output: string, parsers: readonly Parser[] = EVERY_PARSER): ParsedOutput {
  const { documents, rest } = splitJson(plainText(output).replace(/^\s+(?=[[{])/, ''));
  return readParts(documents, rest, parsers);
}

/** The same for a checker that was asked for JSON. That is nearly always all of its stdout, and needs no search. */
export function parseReport(stdout: string, stderr: string, parser: Parser): ParsedOutput {
  const report = parseJson(stdout);
  if (typeof report !== 'object' || report === null) return parseOutput(`${stdout}\n${stderr}`, [parser]);
  const { documents, rest } = splitJson(plainText(stderr));
  return readParts([report, ...documents], rest, [parser]);
}

function readParts(documents: Json[], rest: string, parsers: readonly Parser[]): ParsedOutput {
  const lines = rest.split('\n').map((line) => line.slice(0, LONGEST_LINE));
  const findings = parsers.flatMap(({ text, json }) => [
    ...documents.flatMap((document) => json?.(document) ?? []),
    ...(text?.(lines) ?? []),
  ]);
  return { findings, documents };
}
