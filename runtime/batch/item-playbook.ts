// An item has the batch's playbook, plugins and agent, and its own repository's checks and policy.

import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { isMap, type Json, type JsonMap } from '../../engine/data/json.js';
import { Problems } from '../../engine/errors/problem.js';
import { mergeMaps } from '../../engine/playbook/policy.js';
import { validateLocated } from '../../engine/schema/validate.js';
import { entriesOf } from '../../engine/source/located.js';
import { readText } from '../../engine/source/read-text.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import { isFile } from '../../workspace/files/path-guard.js';
import type { LoadedPlaybook } from '../load-playbook.js';
import { configSchemaOf } from '../project/config-schema.js';
import { configFileOf, type Project, refuseErrors } from '../project/project.js';

const OWN_SECTIONS = ['checks', 'policy', 'tracker'];

/** What a repository's config says about that repository. Its plugins are not imported, and its agent is not used. */
export function ownConfigOf(root: string, { registry }: Project): JsonMap {
  const file = configFileOf(root);
  const problems = new Problems();
  const written = file ? readYaml(file, readText(file, { strict: true }), problems) : undefined;
  const sections = [...entriesOf(written)].filter(([key, { value }]) => OWN_SECTIONS.includes(key) && value !== null);
  const config =
    written &&
    validateLocated(configSchemaOf(registry), { ...written, value: new Map(sections) }, problems, 'the config');
  refuseErrors(problems, 'bad-config');
  return isMap(config) ? config : {};
}

export function mergePolicies(...layers: readonly (Json | undefined)[]): JsonMap {
  return layers.filter(isMap).reduce(mergeMaps, {});
}

/** `loaded`, for a project in another folder. `isCopy`: that folder holds the same project. */
export function movedTo(loaded: LoadedPlaybook, root: string, ownConfig: JsonMap, isCopy = false): LoadedPlaybook {
  const { root: home, config, registry } = loaded.project;
  const { checks: _checks, ...shared } = config;
  const locate = (word: Json): Json => {
    if (typeof word !== 'string' || isAbsolute(word) || (isCopy && existsSync(join(root, word)))) return word;
    return isFile(join(home, word)) ? join(home, word) : word;
  };
  for (const { key, movedWith } of registry.settings) {
    if (movedWith && isMap(shared[key])) shared[key] = movedWith(shared[key], locate);
  }
  return {
    ...loaded,
    project: { ...loaded.project, root, configSource: undefined, config: { ...shared, ...ownConfig } },
  };
}
