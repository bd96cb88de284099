// A locked policy key is held as if the config gave it, with the value that the locking layer left it at.
import { isDeepStrictEqual } from 'node:util';
import { isMap, type Json, type JsonMap } from '../../../engine/data/json.js';
import { valueAt } from '../../../engine/data/json-path.js';
import type { Problems } from '../../../engine/errors/problem.js';
import { suggest } from '../../../engine/errors/suggest.js';
import type { Value } from '../../../engine/expressions/value.js';
import { nameOfFile } from '../../../engine/playbook/build-playbook.js';
import type { PolicyOverrides } from '../../../engine/playbook/outside-policy.js';
import { calleeOf, jobsOf, type Playbook, withDependencies } from '../../../engine/playbook/playbook.js';
import { defaultPolicy, mergeMaps } from '../../../engine/playbook/policy.js';
import { child, keySpanOf, locate, toJson } from '../../../engine/source/located.js';
import { type Lock, layerOf, shelfFor } from './layer.js';
import { lockedError, reportLocked } from './locks.js';

/** A lock, as it bears on one playbook. */
export interface Held {
  readonly lock: Lock;
  readonly playbook: Playbook;
  /** The key within its policy. */
  readonly path: readonly string[];
  /** The playbook's policy as the locking layer left it: without that layer's config, and with it. */
  readonly defaults: JsonMap;
  readonly policy: JsonMap;
}

/** Under another name, what extends a playbook is still that playbook. */
function isMeant({ path: [, name] }: Lock, playbook: Playbook): boolean {
  return (
    playbook.name === name ||
    [playbook.file, ...playbook.bases.map(({ span }) => span.file)].some((file) => nameOfFile(file) === name)
  );
}

export function heldPolicy(locks: readonly Lock[], playbooks: readonly Playbook[]): Held[] {
  return locks.flatMap((lock) => {
    const [section, name = '', ...path] = lock.path;
    if (section !== 'policy') return [];
    return playbooks.flatMap((playbook) => {
      if (!isMeant(lock, playbook)) return [];
      // What the locking layer itself built on the playbook is held as that layer made it.
      const known = shelfFor(lock.layers).find(playbook.name, '').length > 0 ? playbook.name : name;
      const defaults = defaultPolicy((!playbook.isAsShipped && lock.load(known)) || playbook);
      const given = lock.config && valueAt(toJson(lock.config), 'policy', known);
      return { lock, playbook, path, defaults, policy: isMap(given) ? mergeMaps(defaults, given) : defaults };
    });
  });
}

/** Policy from outside, with every locked key in it. It then wins over overrides and callers. */
export function withLocked(outside: PolicyOverrides, locks: readonly Lock[], main: Playbook): PolicyOverrides {
  const pins = heldPolicy(locks, withDependencies(main)).flatMap(({ playbook, path, policy }): JsonMap[] => {
    const value = valueAt(policy, ...path);
    if (value === undefined) return [];
    return [[playbook.name, ...path].reduceRight<Json>((inner, key) => ({ [key]: inner }), value) as JsonMap];
  });
  return pins.reduce(mergeMaps, outside) as PolicyOverrides;
}

/** Throws if this policy from outside would change a locked key. `changer` is where it comes from. */
export function refuseLockedPolicy(outside: JsonMap, locks: readonly Lock[], main: Playbook, changer: string): void {
  for (const { lock, playbook, path, policy } of heldPolicy(locks, withDependencies(main))) {
    const change = valueAt(outside, playbook.name);
    if (isMap(change) && differ(mergeMaps(policy, change), policy, path)) throw lockedError(lock, changer);
  }
}

const differ = (one: JsonMap, other: JsonMap, path: readonly string[]): boolean =>
  !isDeepStrictEqual(valueAt(one, ...path), valueAt(other, ...path));

/** Reports locks that name nothing, and the overrides and calls of later layers that go against one. */
export function checkLocks(
  locks: readonly Lock[],
  playbooks: readonly Playbook[],
  knownNames: readonly string[],
  problems: Problems,
): void {
  for (const lock of locks) {
    const [section, name = ''] = lock.path;
    if (section !== 'policy' && section !== 'playbooks') continue;
    const meant = playbooks.filter((playbook) => isMeant(lock, playbook));
    if (meant.length === 0 && !knownNames.includes(name)) problems.unknown(lock.span, 'playbook', name, knownNames);
    for (const playbook of section === 'playbooks' ? meant : []) {
      if (!layerOf(playbook.file, lock.layers))
        reportLocked(lock, { ...playbook.source.span, end: playbook.source.span.start }, problems);
    }
  }
  for (const held of heldPolicy(locks, playbooks)) {
    checkOwnPolicy(held, problems);
    for (const caller of playbooks.filter(({ isAsShipped }) => !isAsShipped)) checkCalls(held, caller, problems);
  }
}

function checkOwnPolicy({ lock, playbook, path, defaults, policy }: Held, problems: Problems): void {
  const [written, own] = [child(playbook.source, 'policy'), defaultPolicy(playbook)];
  if (valueAt(policy, ...path) === undefined) {
    const siblings = valueAt(policy, ...path.slice(0, -1));
    const hint = suggest(path.at(-1) ?? '', isMap(siblings) ? Object.keys(siblings) : []);
    problems.error(lock.span, 'unknown-policy', `${lock.path[1]} has no policy "${path.join('.')}" to lock.`, hint);
  } else if (
    written &&
    valueAt(own, ...path) !== undefined &&
    differ(own, defaults, path) &&
    differ(own, policy, path)
  ) {
    reportLocked(lock, keySpanOf(locate(written, path)), problems);
  }
}

function checkCalls({ lock, playbook, path, policy }: Held, caller: Playbook, problems: Problems): void {
  for (const job of [...caller.states.values()].flatMap(jobsOf)) {
    if (job.work.kind !== 'call' || calleeOf(caller, job) !== playbook) continue;
    const given = path.reduce<Value | undefined>(
      (value, key) => (value?.kind === 'map' ? value.entries[key] : undefined),
      job.work.policy,
    );
    const isSame = given?.kind === 'literal' && given.value === valueAt(policy, ...path);
    // A copy of a built-in playbook computes such values as its original does, and the lock overrules both.
    const isComputedByCopy = given?.kind !== 'literal' && caller.original !== undefined && caller.bases.length === 0;
    if (given && !isSame && !isComputedByCopy && !layerOf(given.span.file, lock.layers))
      reportLocked(lock, given.keySpan ?? given.span, problems);
  }
}
