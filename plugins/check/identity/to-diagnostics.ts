import { existsSync, realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { type Diagnostic, type Finding, plainText } from '../../../sdk/index.js';
import { type Described, fingerprintOf, type Surroundings, UniqueFingerprints } from './fingerprint.js';
import { steadyPart, surroundingsIn } from './surroundings.js';

const NOWHERE: Surroundings = { text: '', scope: '' };

export const isOutside = (path: string): boolean => path === '..' || path.startsWith('../');

/** A path relative to the project. Tools print real paths, though the project may be reached through a link. */
export function projectRelative(root: string, realRoot: string, path: string): string {
  const fromRoot = relative(root, resolve(root, path));
  return isOutside(fromRoot) ? relative(realRoot, resolve(realRoot, path)) : fromRoot;
}

const position = (value = 0): number => (Number.isFinite(value) ? Math.max(0, Math.trunc(value)) : 0);

/** Completes findings: paths relative to the project, printable text, and a fingerprint each. */
export function toDiagnostics(findings: readonly Finding[], root: string, source?: string): Diagnostic[] {
  const complete = diagnosticMaker(root);
  return findings.map((finding) => complete(finding, source || finding.source, finding.fingerprint));
}

/** `toDiagnostics`, one at a time. It reads each file once, so it serves only while the files stay as they are. */
export function diagnosticMaker(root: string): (finding: Finding, source?: string, fingerprint?: string) => Diagnostic {
  const realRoot = realpathSync(root);
  const rootPrefix = `${realRoot}/`;
  const fingerprints = new UniqueFingerprints();
  const files = new Map<string, ReturnType<typeof surroundingsIn>>();
  const paths = new Map<string, string>();

  function pathOf(given: string): string {
    const known = paths.get(given);
    if (known !== undefined) return known;
    const printed = plainText(given);
    // A list may have been made on Windows.
    const slashed =
      printed.includes('\\') && !existsSync(resolve(root, printed)) ? printed.replaceAll('\\', '/') : printed;
    const path = slashed && projectRelative(root, realRoot, slashed.replace(/^file:\/\//, ''));
    paths.set(given, path);
    return path;
  }

  function surroundingsOf({ kind, file, cell, line, message }: Described): Surroundings {
    if (kind === 'unreadable') return { text: steadyPart(message), scope: '' };
    // A test is known by its name, whichever of its assertions fails.
    if (kind === 'test' || kind === 'collection' || line === 0 || isOutside(file)) return NOWHERE;
    const text = `${file}\0${cell}`;
    if (!files.has(text)) files.set(text, surroundingsIn(join(root, file), cell));
    return files.get(text)?.(line) ?? NOWHERE;
  }

  return (finding, source = finding.tool, fingerprint = '') => {
    const diagnostic: Diagnostic = {
      source: plainText(source),
      tool: plainText(finding.tool),
      kind: finding.kind ?? 'finding',
      severity: finding.severity ?? 'error',
      file: pathOf(finding.file ?? ''),
      line: position(finding.line),
      column: position(finding.column),
      ...(finding.end_line ? { end_line: position(finding.end_line), end_column: position(finding.end_column) } : {}),
      ...(finding.cell ? { cell: position(finding.cell) } : {}),
      code: plainText(finding.code ?? ''),
      message: plainText(finding.message).replaceAll(rootPrefix, '').trim(),
      suggestion: plainText(finding.suggestion ?? ''),
      ...(finding.interrupted ? { interrupted: true } : {}),
      fingerprint: plainText(fingerprint),
    };
    diagnostic.fingerprint = fingerprints.claim(
      diagnostic.fingerprint || fingerprintOf(diagnostic, surroundingsOf(diagnostic)),
    );
    return diagnostic;
  };
}
