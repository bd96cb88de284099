// Takes the secrets out of a journal's line, and puts them back for a run that goes on from it.
import { hash } from 'node:crypto';
import { type Json, type JsonMap, mapValues } from '../data/json.js';
import type { Variable } from '../data/secret-variables.js';
import { fillMarkers, hasRedaction, learnSecret, overText, type Secrets } from '../data/secrets.js';
import type { RunKey } from './run-key.js';
import type { Reference } from './value-parts.js';

/** They hold only paths and hashes, which a restore must find as they were written. */
export const VERBATIM_RECORDS: ReadonlySet<string> = new Set(['tree', 'ledger', 'claim', 'owned', 'undo']);
/** Names from the playbook and the engine, by which a journal is read. A password may be any word. */
const VERBATIM_FIELDS: ReadonlySet<string> = new Set(
  'at type run playbook agent key state action rule to outcome reason budget spent clock'.split(' '),
);

/** Stands in a line from which secrets were taken. */
export interface Hidden extends JsonMap {
  /** The line as it was, and the variables whose values it held. Null when there was no key. */
  sealed: string | null;
  /** By variable: tells another value from the one that was hidden, and is too short to confirm a guess. */
  checks: Record<string, string>;
}

/** A record as a line of JSON, without its secrets. */
export function hiddenLine(line: string, secrets: Secrets, key: RunKey | undefined): string {
  if (!secrets.mayBeIn(line)) return line;
  const record: JsonMap = JSON.parse(line);
  const found = new Set<Variable | undefined>();
  const hidden = overData(record, (text) => secrets.hide(text, ({ variable }) => found.add(variable)));
  if (found.size === 0) return line;
  const variables = [...found].filter((variable) => variable !== undefined);
  const checkOfAll = (name: string): string =>
    checkOf(variables.flatMap(([one, value]) => (one === name ? value : [])));
  return JSON.stringify({
    ...hidden,
    hidden: {
      sealed: key?.seal(JSON.stringify({ record, variables })) ?? null,
      checks: Object.fromEntries(variables.map(([name]) => [name, checkOfAll(name)])),
    } satisfies Hidden,
  });
}

export interface Revealed {
  readonly record: JsonMap;
  /** The variables that could not be put back. `null` stands for a secret that had none. */
  readonly lacking: readonly (string | null)[];
}

/** By the run's key, or else from the environment. Format 1 has only markers, and `hidden` is then not given. */
export function revealed(record: JsonMap, hidden: Hidden | undefined, secrets: Secrets, key?: RunKey): Revealed {
  const opened = hidden?.sealed && key?.open(hidden.sealed);
  if (opened) {
    const whole: { record: JsonMap; variables: Variable[] } = JSON.parse(opened);
    for (const variable of whole.variables) learnSecret(variable);
    return { record: whole.record, lacking: [] };
  }
  const lacking = new Set<string | null>();
  const valueFor = (name: string | undefined): string | undefined => {
    const value = name && secrets.valueOfVariable(name);
    if (name && value && (!hidden || hidden.checks[name] === checkOf([value]))) return value;
    // In format 1, a marker with no name cannot be told from one that the run itself saw.
    if (name || hidden) lacking.add(name ?? null);
    return undefined;
  };
  // Format 1 hid names too.
  const convert = (text: string): string => (hasRedaction(text) ? fillMarkers(text, valueFor) : text);
  return { record: hidden ? overData(record, convert) : (overText(record, convert) as JsonMap), lacking: [...lacking] };
}

function overData(record: JsonMap, convert: (text: string) => string): JsonMap {
  if (VERBATIM_RECORDS.has(String(record.type))) return record;
  const overPath = ({ path: [field, ...rest], ...reference }: Reference): Json => ({
    path: [field, ...rest.map((step) => overText(step, convert))],
    ...reference,
  });
  return mapValues(record, (value, field) => {
    if (field === 'stored') return (value as unknown as Reference[]).map(overPath);
    return VERBATIM_FIELDS.has(field) ? value : overText(value, convert);
  });
}

function checkOf(values: readonly string[]): string {
  return hash('sha256', values.join('\0')).slice(0, 4);
}
