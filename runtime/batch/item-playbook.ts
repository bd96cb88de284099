// An item has the batch's playbook, plugins and agent, and its own repository's checks and policy.

import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { isMap, type Json, type JsonMap } from '../../engine/data/json.js';
import { Problems } from '../../engine/errors/problem.js';
import type { PolicyOverrides } from '../../engine/playbook/outside-policy.js';
import { mergeMaps } from '../../engine/playbook/policy.js';
import { child, entriesOf, itemsOf, type Located, toJson } from '../../engine/source/located.js';
import type { RecipePlaces } from '../../plugins/recipe/library/places.js';
import { isFile } from '../../workspace/files/path-guard.js';
import type { LoadedPlaybook } from '../load-playbook.js';
import { refuseLockedPolicy, withLocked } from '../project/layers/locked-policy.js';
import { reportChanges } from '../project/layers/locks.js';
import { readLayers } from '../project/layers/read-layers.js';
import { stackConfigs } from '../project/layers/stack-configs.js';
import { standingPolicy } from '../project/layers/standing-policy.js';
import { refuseErrors } from '../project/project.js';
import { withRecipesAt } from '../project/recipe-places.js';

const OWN_SECTIONS = ['checks', 'policy', 'tracker'];

/**
 * What a repository's config, with all that it extends, says about that repository. Their plugins are not imported, and
 * their agents are not used. The batch's locks hold against it, and its own against the batch's `changes`.
 */
export function ownConfigOf(root: string, { project, playbook }: LoadedPlaybook, changes: JsonMap): JsonMap {
  const { registry, locks: ofBatch, configSource } = project;
  const problems = new Problems();
  const layers = readLayers(root, problems).map((layer) => ({
    ...layer,
    config: layer.config && ownPartOf(layer.config),
  }));
  const { source, config, locks } = stackConfigs(layers, registry, problems);
  // Policy is merged with the batch's, and the other sections take the place of its own.
  const replaced = ofBatch.filter(({ path: [section = ''] }) => section !== 'policy' && child(source, section));
  if (source) reportChanges(replaced, configSource, source, source, problems);
  refuseErrors(problems, 'bad-config');
  const { locked: _locked, ...sections } = config;
  const standing = standingPolicy(source, layers, playbook);
  const policy = (standing ? toJson(standing) : {}) as PolicyOverrides;
  refuseLockedPolicy(policy, ofBatch, playbook, `the config of ${root}`);
  refuseLockedPolicy(changes, locks, playbook, 'this batch');
  return { ...sections, policy: withLocked(policy, locks, playbook) };
}

function ownPartOf(config: Located): Located {
  const locked = child(config, 'locked');
  const isOwn = (entry: Located): boolean => OWN_SECTIONS.includes(String(entry.value).split('.')[0] ?? '');
  const sections = new Map([...entriesOf(config)].filter(([key]) => OWN_SECTIONS.includes(key)));
  if (locked)
    sections.set('locked', Array.isArray(locked.value) ? { ...locked, value: itemsOf(locked).filter(isOwn) } : locked);
  return { ...config, value: sections };
}

export function mergePolicies(...layers: readonly (Json | undefined)[]): JsonMap {
  return layers.filter(isMap).reduce(mergeMaps, {});
}

/** `loaded`, for a project in another folder. `isCopy`: that folder holds the same project. */
export function movedTo(
  loaded: LoadedPlaybook,
  root: string,
  ownConfig: JsonMap,
  recipes: () => RecipePlaces,
  isCopy = false,
): LoadedPlaybook {
  const { root: home, config, registry } = loaded.project;
  const { checks: _checks, ...shared } = config;
  const locate = (word: Json): Json => {
    if (typeof word !== 'string' || isAbsolute(word) || (isCopy && existsSync(join(root, word)))) return word;
    return isFile(join(home, word)) ? join(home, word) : word;
  };
  for (const { key, movedWith } of registry.settings) {
    if (movedWith && isMap(shared[key])) shared[key] = movedWith(shared[key], locate);
  }
  const recipePlaces = () => withRecipesAt(root, recipes());
  return {
    ...loaded,
    project: { ...loaded.project, root, recipePlaces, configSource: undefined, config: { ...shared, ...ownConfig } },
  };
}
