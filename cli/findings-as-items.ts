// Lets `--items` name a file of findings, for a playbook that takes a `finding_id`.
import { isMap, type Json } from '../engine/data/json.js';
import { valueAt } from '../engine/data/json-path.js';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { unlessItFails } from '../engine/errors/unless-it-fails.js';
import { parseJson } from '../workspace/files/json-format.js';

/** The ids of the findings that are in scope and still reported. Null when the text is no file of findings. */
export function openFindingsIn(text: string, name: string): string[] | null {
  // Lines of JSON do not parse as one value either, but none of them is a lone brace or begins so.
  const isDocument = /^\s*\{[ \t]*(\r?\n|"findings")/.test(text);
  const data = isDocument ? parseJson(text, name) : unlessItFails((): Json => JSON.parse(text));
  const list = isMap(data) ? data.findings : data;
  if (!Array.isArray(list)) return null;
  const entries = list.filter((entry) => isMap(entry));
  if (list === data && !entries.some((entry) => 'id' in entry && !('finding_id' in entry))) return null;
  const ids = entries
    .filter((entry) => entry.in_scope === true && valueAt(entry, 'imported', 'gone') !== true)
    .flatMap(({ id }) => (typeof id === 'string' || typeof id === 'number' ? String(id) : []));
  if (ids.length > 0) return ids;
  throw new FixbookError('bad-input', `${name}: No finding in it is in scope and still reported.`, {
    hint: 'A finding is taken when it has an "id", and its "in_scope" is true.',
  });
}
