import { preview } from '../data/cut-text.js';
import { deepCopy, isMap, type Json, type JsonMap, mapValues, own, typeName } from '../data/json.js';
import { valueAt } from '../data/json-path.js';
import { suggest } from '../errors/suggest.js';
import { unlessItFails } from '../errors/unless-it-fails.js';
import { violationsOf } from '../schema/validate.js';
import { child, entriesOf, itemsOf, type Located, toJson } from '../source/located.js';
import { notesOf } from '../types/schema-notes.js';
import type { PolicyOverrides } from './outside-policy.js';
import type { Playbook } from './playbook.js';
import { builtInFolder } from './playbook-folder.js';

export interface PolicyMistake {
  readonly path: readonly string[];
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

export function defaultPolicy(playbook: Playbook): JsonMap {
  return mapValues(Object.fromEntries(playbook.policy), (entry) => entry.value);
}

/** What a caller may set. A copy takes the keys that its original has gained since, so that it can still be called. */
export function policyForCallers(playbook: Playbook): JsonMap {
  const written = child(playbook.original, 'policy');
  const original = written && toJson(written);
  return isMap(original) ? mergeMaps(original, defaultPolicy(playbook)) : defaultPolicy(playbook);
}

/** The policy in force: the playbook's own, under its caller's, under that from outside. */
export function effectivePolicy(playbook: Playbook, outside: PolicyOverrides, ofCaller: JsonMap = {}): JsonMap {
  return [ofCaller, own(outside, playbook.name) ?? {}].reduce(mergeMaps, defaultPolicy(playbook));
}

/** Maps merge by key, and anything else replaces. */
export function mergeMaps(base: JsonMap, change: JsonMap): JsonMap {
  const merged = mapValues(change, (value, key) => {
    const inherited = own(base, key);
    return isMap(inherited) && isMap(value) ? mergeMaps(inherited, value) : value;
  });
  return { ...base, ...merged };
}

/** Whether an expression reads this part of the policy, something inside it, or a map around it as a whole. */
export function isPolicyRead({ policyReads }: Playbook, path: readonly string[]): boolean {
  const wanted = ['policy', ...path, ''].join('.');
  return [...policyReads].some((read) => wanted.startsWith(`${read}.`) || `${read}.`.startsWith(wanted));
}

/** A change must name keys that the playbook has, with values of the type that it declares, or else gave them. */
export function policyMistakes(
  playbook: Playbook,
  change: JsonMap,
  defaults = defaultPolicy(playbook),
): PolicyMistake[] {
  const compare = (known: Json | undefined, value: Json, path: string[]): PolicyMistake[] => {
    const [top = ''] = path;
    if (path.length === 1 && playbook.schema.policy.has(top)) {
      const areMaps = isMap(known) && isMap(value);
      const added =
        areMaps && playbook.closedPolicy.includes(top)
          ? Object.keys(value).filter((key) => !Object.hasOwn(known, key))
          : [];
      if (added.length === 0) return schemaMistakes(playbook, top, areMaps ? mergeMaps(known, value) : value);
    }
    if (isMap(known) && isMap(value)) {
      return Object.entries(value).flatMap(([key, inner]) => {
        const here = [...path, key];
        // A map that is read whole, or by a computed key, is a lookup to which users add keys.
        const isOpen = path.length > 0 && !playbook.closedPolicy.includes(path.join('.'));
        const isNewEntry = isOpen && (playbook.policyReads.size === 0 || isPolicyRead(playbook, here));
        if (Object.hasOwn(known, key) || isNewEntry) return compare(own(known, key), inner, here);
        const message = `${playbook.name} has no policy "${here.join('.')}".`;
        return [{ path: here, code: 'unknown-policy', message, hint: suggest(key, Object.keys(known)) }];
      });
    }
    if (known === undefined || known === null || typeName(known) === typeName(value)) return [];
    const message = `The policy "${path.join('.')}" of ${playbook.name} must be ${typeName(known)}, not ${preview(value)}.`;
    return [{ path, code: 'wrong-type', message, hint: `Its default is ${preview(known)}.` }];
  };
  return compare(defaults, change, []);
}

/** How the whole value of one key departs from its declared type. A key whose default is null may be null. */
export function schemaMistakes(playbook: Playbook, key: string, value: Json): PolicyMistake[] {
  const schema = playbook.schema.policy.get(key);
  if (!schema || (value === null && playbook.policy.get(key)?.value === null)) return [];
  const whole = { [key]: deepCopy(value) };
  // `check` reports a schema that cannot be compiled.
  const violations = unlessItFails(() => violationsOf({ type: 'object', properties: { [key]: schema } }, whole)) ?? [];
  return violations.flatMap(({ path, code, message, hint }): PolicyMistake[] => {
    const isBuiltIn = notesOf(schema).author === 'built-in';
    // An override may have added a key to a built-in map, and rules that read it.
    if (
      code === 'unknown-key' &&
      isBuiltIn &&
      playbook.policyReads.has(['policy', ...path].join('.')) &&
      valueAt(defaultPolicy(playbook), ...path) !== undefined
    )
      return [];
    if (code === 'unknown-key')
      return [{ path, code: 'unknown-policy', message: `${playbook.name} has no policy "${path.join('.')}".`, hint }];
    const given = path.reduce<Json | undefined>(
      (part, step) => (Array.isArray(part) ? part[Number(step)] : valueAt(part, step)),
      whole,
    );
    const isAdded = code === 'wrong-value' && isBuiltIn && isOwnChoice(playbook, given);
    const fallback = `Its default is ${preview(playbook.policy.get(key)?.value ?? null)}.`;
    const about = message.replace(/^"[^"]*"/, () => `The policy "${path.join('.')}" of ${playbook.name}`);
    return isAdded ? [] : [{ path, code, message: about, hint: hint === 'Correct the value.' ? fallback : hint }];
  });
}

/** An override may have added a choice to a built-in key before that had a type. If so, its own rules test for the word. */
function isOwnChoice({ source, bases }: Playbook, word: Json | undefined): boolean {
  const tests = (node: Located, key = ''): boolean =>
    typeof node.value === 'string'
      ? !builtInFolder.holds(node.span.file) &&
        (key === 'value'
          ? node.value === word
          : [`'${word}'`, `"${word}"`].some((quoted) => String(node.value).includes(quoted)))
      : itemsOf(node).some((item) => tests(item, key)) ||
        [...entriesOf(node)].some(([name, entry]) => tests(entry, name));
  return bases.length > 0 && typeof word === 'string' && tests(source);
}
