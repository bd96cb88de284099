import type { Registry } from '../../../engine/actions/registry.js';
import type { Settings } from '../../../engine/actions/settings.js';
import { isMap, type JsonMap } from '../../../engine/data/json.js';
import type { Problems } from '../../../engine/errors/problem.js';
import { validateLocated } from '../../../engine/schema/validate.js';
import { child, entriesOf, itemsOf, type Located, toJson } from '../../../engine/source/located.js';
import { configSchemaOf } from '../config-schema.js';
import type { Layer, Lock } from './layer.js';
import { locksOf, reportChanges } from './locks.js';

/** The lists to which each layer adds. */
const ADDED_UP = ['plugins', 'locked'];
const HERE = /\$\{\{ *here *\}\}/g;

export interface Stack {
  /** As written, each value in the file of the layer that gave it. */
  readonly source: Located | undefined;
  /** With its defaults. */
  readonly config: JsonMap;
  readonly locks: readonly Lock[];
}

/** Lays each config over those before it. Every stage must meet the schema, so that no layer's mistake is covered up. */
export function stackConfigs(layers: readonly Layer[], registry: Registry, problems: Problems): Stack {
  const schema = configSchemaOf(registry);
  let stack: Stack = { source: undefined, config: {}, locks: [] };
  for (const [index, layer] of layers.entries()) {
    if (!layer.config) continue;
    const written = index === layers.length - 1 ? layer.config : withHome(layer.config, layer.home);
    const source = overlay(stack.source, written, [], registry.settings);
    reportChanges(stack.locks, stack.source, source, written, problems);
    const config = validateLocated(schema, source, problems, 'the config') as JsonMap;
    stack = {
      source,
      config,
      locks: [...stack.locks, ...locksOf(layers.slice(0, index + 1), source, schema, registry, problems)],
    };
  }
  return stack;
}

function overlay(base: Located | undefined, change: Located, path: string[], sections: readonly Settings[]): Located {
  const [section = ''] = path;
  if (path.length === 1 && ADDED_UP.includes(section) && Array.isArray(change.value))
    return { ...change, value: [...itemsOf(base), ...itemsOf(change)] };
  if (!(base?.value instanceof Map && change.value instanceof Map)) return change;
  const entries = new Map(entriesOf(base));
  const [earlier, later] = [toJson(base), toJson(change)];
  const hook = sections.find(({ key }) => key === section)?.notInherited;
  for (const key of (isMap(earlier) && isMap(later) && hook?.(earlier, later)) || []) entries.delete(key);
  for (const [key, entry] of entriesOf(change)) {
    // In policy, null is a value.
    if (entry.value === null && section !== 'policy' && child(base, key)) entries.delete(key);
    else entries.set(key, overlay(entries.get(key), entry, [...path, key], sections));
  }
  return { ...change, value: entries };
}

/** A layer cannot know where it is installed, and its commands run in the project. */
function withHome(node: Located, home: string): Located {
  const { value } = node;
  if (typeof value === 'string') return { ...node, value: value.replace(HERE, () => home) };
  if (Array.isArray(value)) return { ...node, value: value.map((item) => withHome(item, home)) };
  if (!(value instanceof Map)) return node;
  return { ...node, value: new Map([...entriesOf(node)].map(([key, entry]) => [key, withHome(entry, home)])) };
}
