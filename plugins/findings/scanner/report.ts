import { basename, resolve } from 'node:path';
import {
  type ActionContext,
  disk,
  documents,
  FixbookError,
  type FormatReading,
  groupBy,
  plainText,
  wording,
} from '../../../sdk/index.js';
import { digestOf } from '../digest.js';
import { fingerprinter, withoutLinks } from './identity.js';
import { type Place, placer } from './places.js';
import type { Report, Result } from './report-schema.js';

type Scan = ReturnType<NonNullable<FormatReading['scans']>>[number];

const MOST_RELATED = 5;

const nameOf = ({ scanner }: Scan): string => /[a-z\d][\w-]*/.exec(scanner.toLowerCase())?.[0] ?? 'scanner';
const lineOf = (value = 0): number => Math.max(0, Math.trunc(value));

export async function reportIn(file: string, longestExplanation: number, context: ActionContext): Promise<Report> {
  const { root, git } = context;
  const scans = scansIn(file, context);
  const folder = git.directories ? (await git.run(['rev-parse', '--show-prefix'])).stdout.trim() : '';
  const written = scans.flatMap(({ results }) => results.map(({ finding }) => finding.file ?? ''));
  const placeOf = placer(written, root, folder);
  const fingerprintOf = fingerprinter(root);
  const results = scans.flatMap((scan) =>
    scan.results.map((one): Result => {
      const result = resultOf(one, placeOf);
      const { path, exists, line_start, rule, message } = result;
      return {
        ...result,
        scanner: nameOf(scan),
        explanation: wording.truncate(plainText(one.explanation).trim(), longestExplanation),
        fingerprint: fingerprintOf({ file: path, line: exists ? line_start : 0, code: rule, message }),
        also_at: [],
        sighting: '',
      };
    }),
  );
  return {
    name: basename(file),
    scanners: [...new Set(scans.map(nameOf))].sort(),
    results: [...groupBy(results, ({ scanner, path }) => `${scanner} ${path}`).values()].flatMap(folded),
    dismissed: scans.reduce((sum, { dismissed }) => sum + dismissed, 0),
    failures: scans.flatMap(({ failures }) => failures.map(plainText)),
  };
}

function scansIn(file: string, { root, provided }: ActionContext): Scan[] {
  const text = disk.readText(resolve(root, file));
  const reading = provided.formats.find(({ name }) => name === 'sarif')?.read?.(text);
  if (reading?.scans && !reading.isCut) return reading.scans();
  // If it is broken JSON, this says where.
  if (text.trim()) documents.parseJson(text, file);
  throw new FixbookError('not-sarif', `${file} is not a SARIF report: it has no \`runs\` with a \`tool\`.`, {
    hint: 'Have the scanner write one, as with `ruff check --output-format sarif` or `semgrep scan --sarif`.',
  });
}

function resultOf({ finding, ...result }: Scan['results'][number], placeOf: (path: string) => Place) {
  return {
    rule: plainText(finding.code ?? ''),
    level: result.level,
    security_severity: result.securitySeverity,
    message: withoutLinks(plainText(finding.message)).trim(),
    suggestion: plainText(finding.suggestion ?? '').trim(),
    url: plainText(result.url),
    ...placeOf(finding.file ?? ''),
    line_start: lineOf(finding.line),
    line_end: Math.max(lineOf(finding.line), lineOf(result.lastLine)),
    related: result.related
      .slice(0, MOST_RELATED)
      .map(({ file = '', line, message }) =>
        plainText(`${placeOf(file).path}:${lineOf(line)}${message && `: ${message}`}`),
      ),
  };
}

/** Exact twins in a file become one result. Numbered, the second would take the first's id once that is fixed. */
function folded(ofOneFile: readonly Result[]): Result[] {
  const said = ({ scanner, path, rule, line_start, message }: Result): string =>
    [scanner, path, rule, line_start, message].join(' ');
  const sighting = digestOf(ofOneFile.map(said).sort());
  const inOrder = ofOneFile.toSorted((one, other) => one.line_start - other.line_start);
  return [...groupBy(inOrder, ({ fingerprint }) => fingerprint).values()].flatMap(([first, ...twins]) => {
    if (!first) return [];
    const lines = new Set(twins.map(({ line_start }) => line_start).filter((line) => line !== first.line_start));
    return { ...first, also_at: [...lines], sighting };
  });
}
