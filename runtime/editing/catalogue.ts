// The things that a project and a playbook have, as names.
import type { Registry } from '../../engine/actions/registry.js';
import type { JsonMap } from '../../engine/data/json.js';
import { Problems } from '../../engine/errors/problem.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { packagePath } from '../../engine/package-path.js';
import { namedStatesOf } from '../../engine/playbook/outline.js';
import { type Playbook, withCallees } from '../../engine/playbook/playbook.js';
import type { Shelf } from '../../engine/playbook/shelf.js';
import { child, type Located, locatedText, withEntries } from '../../engine/source/located.js';
import { readText } from '../../engine/source/read-text.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import { declared, keysAt, type Name, startOf } from './name.js';
import { SchemaPlace } from './schema-names.js';

const knownLayers = new WeakMap<Playbook, Located[]>();

/** A playbook's source and then those that it extends. A step with a name is among the `states`, as for an override. */
export function layersOf(playbook: Playbook): Located[] {
  const withSteps = (layer: Located): Located => {
    const named = [...namedStatesOf(layer)].map(([name, node]): [string, Located] => [
      name,
      { ...node, keySpan: node.keySpan ?? child(node, 'name')?.span },
    ]);
    return withEntries(layer, { states: { span: layer.span, ...child(layer, 'states'), value: new Map(named) } });
  };
  const layers = knownLayers.get(playbook) ?? [playbook.source, ...playbook.bases].map(withSteps);
  knownLayers.set(playbook, layers);
  return layers;
}

export const inheritedBy = (playbook: Playbook): Located[] => layersOf(playbook).slice(1);

export const stateNames = (playbook: Playbook): Name[] => keysAt('state', layersOf(playbook), ['states']);

/** As `state.rule`. Those of the states that the loader makes up are left out. */
export function ruleNames(playbook: Playbook): Name[] {
  const written = new Set(stateNames(playbook).map(({ name }) => name));
  const states = [...playbook.states.values()].filter(({ name }) => written.has(name));
  return states.flatMap(({ name: state, rules }) =>
    rules.map(({ name, span }): Name => {
      const rule = declared('rule', layersOf(playbook), ['states', state, 'next', name]);
      return { ...rule, name: `${state}.${name}`, places: rule.places?.length ? rule.places : [span] };
    }),
  );
}

/** A built-in action is defined by its section of the manual. */
export function actionNames({ actions }: Registry): Name[] {
  const file = packagePath('docs', 'actions.md');
  const text = unlessItFails(() => readText(file)) ?? '';
  const listed = (title: string, schema: unknown): string => {
    const keys = new SchemaPlace(schema as JsonMap).keys().map(({ name }) => `\`${name}\``);
    return keys.length > 0 ? `\n\n${title}: ${keys.join(', ')}` : '';
  };
  return [...actions].map(([name, { description = '', effect, input, output }]) => {
    const start = text.indexOf(`### ${name}\n`);
    return {
      name,
      kind: 'action',
      detail: `action that ${effect}s`,
      description: description + listed('With', input) + listed('Result', output),
      places: start === -1 ? [] : [{ file, text, start, end: start }],
    };
  });
}

/** As seen from a file, which is not among them. `written` may be a path, or a neighbour that the shelf does not list. */
export function playbookNames(shelf: Shelf, from: string, written: string): Name[] {
  return [...new Set([...shelf.names(), written])].flatMap((name): Name[] => {
    const found = shelf.find(name, from);
    // An override has the name of what it extends, which lies behind it.
    const files = found.slice(found.indexOf(from) + 1);
    const sources = files.map((file) => unlessItFails(() => readYaml(file, shelf.read(file), new Problems())));
    const description = sources.map((source) => locatedText(child(source, 'description'))).find(Boolean);
    return files.length > 0 ? [{ name, kind: 'playbook', description, places: files.map(startOf) }] : [];
  });
}

/** What an invariant or a scenario can name: states, rules and actions, also inside the playbooks that are called. */
export function pointsIn(playbook: Playbook, registry: Registry): Name[] {
  const inside = withCallees(playbook).flatMap((one) => {
    const prefix = one === playbook ? '' : `${one.name}/`;
    return [...stateNames(one), ...ruleNames(one)].map((point) => ({ ...point, name: prefix + point.name }));
  });
  return [...inside, ...actionNames(registry)];
}

/** The keys or values that the declared types of a playbook's policy allow. */
export function typedPolicy(playbook: Playbook, path: readonly string[], isKey: boolean): Name[] {
  const switches = [...playbook.policy].filter(([, { value }]) => typeof value === 'boolean');
  const properties = Object.fromEntries([
    ...switches.map(([key]) => [key, { type: 'boolean' }]),
    ...playbook.schema.policy,
  ]);
  const place = new SchemaPlace({ properties }).at(path);
  return isKey ? place.keys() : place.values();
}

/** The keys or values of a playbook's policy, or of a map in it. */
export function policyNames(playbook: Playbook | undefined, path: readonly string[], isKey: boolean): Name[] {
  if (!playbook) return [];
  return [
    ...(isKey ? keysAt('key', layersOf(playbook), ['policy', ...path]) : []),
    ...typedPolicy(playbook, path, isKey),
  ];
}

/** The keys or values that a playbook takes as inputs. */
export function inputNames(playbook: Playbook | undefined, path: readonly string[], isKey: boolean): Name[] {
  if (!playbook) return [];
  const place = new SchemaPlace(playbook.inputSchema).at(path);
  if (!isKey) return place.values();
  return [...place.keys(), ...(path.length === 0 ? keysAt('key', layersOf(playbook), ['inputs']) : [])];
}
