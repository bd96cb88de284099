import { preview } from '../data/cut-text.js';
import { isMap, type Json, type JsonMap, mapValues, own, typeName } from '../data/json.js';
import { suggest } from '../errors/suggest.js';
import { child, toJson } from '../source/located.js';
import type { PolicyOverrides } from './outside-policy.js';
import type { Playbook } from './playbook.js';

export interface PolicyMistake {
  readonly path: readonly string[];
  readonly code: 'unknown-policy' | 'wrong-type';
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

/** A change must name keys that the playbook has, with values of the type that it gave them. */
export function policyMistakes(
  playbook: Playbook,
  change: JsonMap,
  defaults = defaultPolicy(playbook),
): PolicyMistake[] {
  const compare = (known: Json | undefined, value: Json, path: string[]): PolicyMistake[] => {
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
