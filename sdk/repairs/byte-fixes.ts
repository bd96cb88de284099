import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { groupBy } from '../../engine/data/group-by.js';
import type { Finding } from '../finding.js';
import type { FixRequest } from '../tool.js';

/** Replaces the bytes from `start` up to `end` in a file, whose path is absolute. */
export interface ByteEdit {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A finding in the files as they are now, with an absolute path, and the edits that mend it. */
export interface ByteFix {
  readonly finding: Finding;
  readonly edits: readonly ByteEdit[];
}

const touch = (a: ByteEdit, b: ByteEdit): boolean =>
  a.file === b.file && (a.start === b.start || (a.start < b.end && b.start < a.end));

/** Makes each fix that was asked for, whole or not at all: none that leaves the given files or overlaps another. */
export function applyByteFixes(fixes: readonly ByteFix[], { root, folder, files, diagnostics }: FixRequest): void {
  const allowed = new Set(files.map((file) => resolve(folder, file)));
  const keyOf = ({ file = '', code = '', message }: Finding): string =>
    [resolve(root, file), code, message.split('\n', 1)[0]].join('\n');
  const asked = new Set(diagnostics.map(keyOf));
  const taken: ByteEdit[] = [];
  for (const { finding, edits } of fixes) {
    const isFree = (edit: ByteEdit, index: number): boolean =>
      allowed.has(edit.file) && ![...taken, ...edits.slice(0, index)].some((other) => touch(edit, other));
    if (asked.has(keyOf(finding)) && edits.every(isFree)) taken.push(...edits);
  }
  for (const [file, edits] of groupBy(taken, (edit) => edit.file)) {
    let bytes = readFileSync(file);
    const lineEnd = bytes.includes('\r\n') ? '\r\n' : '\n';
    for (const { start, end, text } of edits.sort((a, b) => b.start - a.start)) {
      const replacement = Buffer.from(text.replace(/\r?\n/g, lineEnd));
      bytes = Buffer.concat([bytes.subarray(0, start), replacement, bytes.subarray(end)]);
    }
    writeFileSync(file, bytes);
  }
}
