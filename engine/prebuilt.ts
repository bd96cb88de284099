import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { digestOf } from './data/digest.js';
import type { Span } from './errors/problem.js';
import { packagePath } from './package-path.js';

/** The build defines it. Run from source, dist/ may be of older code, so nothing is taken from there. */
declare const IS_BUNDLED: true | undefined;

/**
 * What the build has made of a text that ships with fixbook, found by the text's digest: a playbook as
 * `packLocated` writes it, a schema as ajv's standalone code, or what checking a playbook found.
 */
export function readPrebuilt(digest: string, kind: 'json' | 'cjs' | 'checked'): string | undefined {
  if (typeof IS_BUNDLED === 'undefined') return undefined;
  try {
    return readFileSync(packagePath('dist', 'prebuilt', `${digest}.${kind}`), 'utf8');
  } catch {
    return undefined;
  }
}

/** For a playbook that is as it shipped, in which the build found no problem: the policy that it reads. */
export function checkedByBuild({ file, text }: Span): string[] | undefined {
  const reads = dirname(file) === packagePath('playbooks') ? readPrebuilt(digestOf(text), 'checked') : undefined;
  return reads === undefined ? undefined : JSON.parse(reads);
}
