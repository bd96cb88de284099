import { existsSync, realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Diagnostic } from '../diagnostic.js';
import { type Finding, plainText } from '../finding.js';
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
export function toDiagnostics(findings: readonly Finding[], root: string): Diagnostic[] {
  const realRoot = realpathSync(root);
  const fingerprints = new UniqueFingerprints();
  const files = new Map<string, ReturnType<typeof surroundingsIn>>();

  function surroundingsOf({ kind, file, cell, line, message }: Described): Surroundings {
    if (kind === 'unreadable') return { text: steadyPart(message), scope: '' };
    // A test is known by its name, whichever of its assertions fails.
    if (kind === 'test' || kind === 'collection' || line === 0 || isOutside(file)) return NOWHERE;
    const text = `${file}\0${cell}`;
    if (!files.has(text)) files.set(text, surroundingsIn(join(root, file), cell));
    return files.get(text)?.(line) ?? NOWHERE;
  }

  return findings.map((finding) => {
    const printed = plainText(finding.file ?? '');
    // A list may have been made on Windows.
    const path =
      printed.includes('\\') && !existsSync(resolve(root, printed)) ? printed.replaceAll('\\', '/') : printed;
    const described = {
      source: plainText(finding.source ?? finding.tool),
      tool: plainText(finding.tool),
      kind: finding.kind ?? 'finding',
      severity: finding.severity ?? 'error',
      file: path && projectRelative(root, realRoot, path.replace(/^file:\/\//, '')),
      line: position(finding.line),
      column: position(finding.column),
      ...(finding.end_line ? { end_line: position(finding.end_line), end_column: position(finding.end_column) } : {}),
      ...(finding.cell ? { cell: position(finding.cell) } : {}),
      code: plainText(finding.code ?? ''),
      message: plainText(finding.message).replaceAll(`${realRoot}/`, '').trim(),
      suggestion: plainText(finding.suggestion ?? ''),
    };
    const fingerprint = plainText(finding.fingerprint ?? '') || fingerprintOf(described, surroundingsOf(described));
    return { ...described, fingerprint: fingerprints.claim(fingerprint) };
  });
}
