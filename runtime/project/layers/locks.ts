// `locked` as far as the config goes. What it takes a playbook to know is in locked-policy.ts.
import { isDeepStrictEqual } from 'node:util';
import type { Registry } from '../../../engine/actions/registry.js';
import { isMap, type Json, type JsonMap, own } from '../../../engine/data/json.js';
import { valueAt } from '../../../engine/data/json-path.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { Problems, positionOf, type Span } from '../../../engine/errors/problem.js';
import { closest, suggest } from '../../../engine/errors/suggest.js';
import { Loader } from '../../../engine/playbook/loader.js';
import {
  child,
  itemsOf,
  keySpanOf,
  type Located,
  locate,
  locatedText,
  toJson,
} from '../../../engine/source/located.js';
import { type Layer, type Lock, OWN_LAYER, shelfFor } from './layer.js';

/** These are followed by a playbook's name. */
const BY_PLAYBOOK = ['policy', 'playbooks'];
/** They say how the layers stack, and are no settings. */
const UNLOCKABLE = ['$schema', 'format', 'extends', 'locked'];

/** What the last of these layers locks. A misspelt key would lock nothing, so it is an error. */
export function locksOf(
  layers: readonly Layer[],
  config: Located,
  schema: JsonMap,
  registry: Registry,
  problems: Problems,
): Lock[] {
  const shelf = shelfFor(layers);
  // A playbook's mistakes are reported where it is loaded to be run.
  const loader = new Loader(shelf, new Problems(), registry);
  const load = (name: string) => (shelf.find(name, '').length > 0 ? loader.load(name) : undefined);
  const { name: by, config: written } = layers.at(-1) as Layer;
  return itemsOf(child(written, 'locked')).flatMap((entry) => {
    const path = locatedText(entry)?.split('.');
    if (!path) return [];
    const hint = hintIfUnknown(path, schema);
    if (hint) problems.error(entry.span, 'unknown-key', `There is no key "${path.join('.')}" to lock.`, hint);
    return hint ? [] : { path, span: entry.span, by, layers, config, load };
  });
}

function hintIfUnknown(path: readonly string[], schema: JsonMap): string | undefined {
  const [section = ''] = path;
  if (BY_PLAYBOOK.includes(section)) {
    const fits = section === 'policy' ? path.length > 1 : path.length === 2;
    return fits ? undefined : `Name a playbook, as in ${section}.health-fix.`;
  }
  const sections = Object.keys(schema.properties as JsonMap).filter((key) => !UNLOCKABLE.includes(key));
  if (!sections.includes(section)) {
    const meant = closest(section, [...sections, ...BY_PLAYBOOK]);
    return meant
      ? `Did you mean "${meant}"?`
      : 'Write it as the config has it, as in policy.health-fix.push or budget.usd.';
  }
  let within: Json | undefined = schema;
  for (const key of path) {
    const properties = valueAt(within, 'properties');
    const known: JsonMap = isMap(properties) ? properties : {};
    within = own(known, key) ?? valueAt(within, 'additionalProperties');
    if (within === false) return suggest(key, Object.keys(known));
  }
  return undefined;
}

/** Reports what a config, `written`, does to locked keys in turning `before` into `after`. */
export function reportChanges(
  locks: readonly Lock[],
  before: Located | undefined,
  after: Located,
  written: Located,
  problems: Problems,
): void {
  for (const lock of locks) {
    const [was, is] = [before, after].map((config) => config && valueAt(toJson(config), ...lock.path));
    if (!isDeepStrictEqual(was, is)) reportLocked(lock, keySpanOf(locate(written, lock.path)), problems);
  }
}

const lockedBy = ({ path, by }: Lock): string =>
  `${path.join('.')} is locked by ${by === OWN_LAYER ? "the project's config" : by}`;

const placeOf = ({ span }: Lock): string => `${span.file}:${positionOf(span).line}`;

export function reportLocked(lock: Lock, span: Span, problems: Problems): void {
  problems.error(
    span,
    'locked',
    `${lockedBy(lock)}.`,
    `Take this change out, or have the lock lifted in ${placeOf(lock)}.`,
  );
}

/** `changer` is what tried to change it, such as `--set`. */
export function lockedError(lock: Lock, changer: string): FixbookError {
  return new FixbookError('locked', `${lockedBy(lock)}, so ${changer} cannot change it.`, {
    hint: `Leave it as it is, or have the lock lifted in ${placeOf(lock)}.`,
  });
}

/** The lock on a key, or on a map around it. */
function lockOn(locks: readonly Lock[], ...path: string[]): Lock | undefined {
  return locks.find((lock) => lock.path.every((key, index) => key === path[index]));
}

/** Throws if a key that an option is about to change is locked. */
export function refuseIfLocked(locks: readonly Lock[], path: readonly string[], changer: string): void {
  const lock = lockOn(locks, ...path);
  if (lock) throw lockedError(lock, changer);
}
