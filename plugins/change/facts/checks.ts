import { identityOf } from '../../../engine/expressions/functions.js';
import { glob } from '../../../engine/expressions/text-functions.js';
import type { Finding } from '../facts-schema.js';
import { isAmong } from '../patterns.js';
import type { Edit } from '../read-edits.js';
import type { Terms } from '../terms-schema.js';
import { keysOf } from '../text/config-keys.js';
import type { Traced } from '../watch/trace-checks.js';
import { addedLines } from './lines.js';

/** Why a check depends on the whole of a file, if it does. */
export function roleOf(path: string, terms: Terms, traced: Traced): string | undefined {
  const named = Object.entries(terms.check_files).find(([, globs]) => isAmong(path, globs));
  return named?.[0] ?? (traced.files.includes(path) ? 'script' : undefined);
}

export function checksChanged(edits: readonly Edit[], terms: Terms, traced: Traced): Finding[] {
  return edits.flatMap((edit) => {
    const { path, status, before, after } = edit;
    if (status === 'modified' && before.text === after.text) return [];
    const keyGlobs = Object.entries(terms.check_keys).flatMap(([files, keys]) => (isAmong(path, [files]) ? keys : []));
    const run = [...(path === traced.manifest ? traced.scripts : []), ...(traced.elsewhere?.[path] ?? [])];
    const scripts = run.map((name) => `scripts.${name}`);
    if (keyGlobs.length + scripts.length === 0) {
      const role = roleOf(path, terms, traced);
      return role === undefined ? [] : after.finding(status === 'modified' ? (addedLines(edit)[0] ?? -1) : -1, role);
    }
    const globs = keyGlobs.flatMap((key) => [key, `${key}.*`]);
    const [old, fresh] = [keysOf(path, before.text), keysOf(path, after.text)];
    // A key may hold a slash, at which a glob's star would stop.
    const keys = [...new Set([...fresh.keys(), ...old.keys()])].filter(
      (key) =>
        (scripts.includes(key) || glob(key.replaceAll('/', '_'), globs)) &&
        identityOf(old.get(key)) !== identityOf(fresh.get(key)),
    );
    return keys.slice(0, 1).map((key) => {
      const name = key.split('.').at(-1) ?? '';
      return after.finding(addedLines(edit).find((line) => after.lines[line]?.includes(name)) ?? -1, key);
    });
  });
}
