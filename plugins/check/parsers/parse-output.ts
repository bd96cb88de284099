import type { Json } from '../../../engine/data/json.js';
import { type Finding, plainText } from '../finding.js';
import { diagnosticListParser } from './diagnostic-list.js';
import { eslintParser } from './eslint.js';
import { jestParser } from './jest.js';
import { parseJson, splitJson } from './json-documents.js';
import { nodeTestParser } from './node-test.js';
import type { Parser } from './parser.js';
import { pyrightParser } from './pyright.js';
import { pytestParser } from './pytest.js';
import { ruffParser } from './ruff.js';
import { tscParser } from './tsc.js';
import { tyParser } from './ty.js';
import { vitestParser } from './vitest.js';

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
