import { readIfIntact } from './data/checksum.js';
import { packagePath } from './package-path.js';

/** The build and the tests define it. Otherwise dist/ may be of older code, so nothing is taken from there. */
declare const IS_BUNDLED: true | undefined;

/**
 * What the build has made of a text that ships with fixbook, found by the text's digest: a playbook as
 * `packLocated` writes it, a schema as ajv's standalone code, or the summary of a playbook that passed its check.
 */
export function readPrebuilt(digest: string, kind: 'json' | 'cjs' | 'checked'): string | undefined {
  if (typeof IS_BUNDLED === 'undefined') return undefined;
  return readIfIntact(packagePath('dist', 'prebuilt', `${digest}.${kind}`))?.toString();
}
