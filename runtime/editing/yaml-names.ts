// What can stand at a key or a value, in each kind of file.
import { dirname, resolve } from 'node:path';
import { outcomesOf } from '../../engine/check/outcome-rules.js';
import type { JsonMap } from '../../engine/data/json.js';
import { PHASE_SECTIONS } from '../../engine/playbook/phases.js';
import { type Playbook, withCallees } from '../../engine/playbook/playbook.js';
import { isFile } from '../../engine/playbook/playbook-folder.js';
import type { Shelf } from '../../engine/playbook/shelf.js';
import { operatorNames } from '../../engine/rules/rule-operators.js';
import { child, locatedText } from '../../engine/source/located.js';
import { findLayer } from '../project/layers/find-layer.js';
import type { Project } from '../project/project.js';
import {
  actionNames,
  inheritedBy,
  inputNames,
  layersOf,
  playbookNames,
  pointsIn,
  policyNames,
  ruleNames,
  stateNames,
  typedPolicy,
} from './catalogue.js';
import { CURSOR, nodeAt, type Spot } from './cursor.js';
import { keysAt, type Name, startOf } from './name.js';
import { SchemaPlace } from './schema-names.js';
import { typeNames } from './type-names.js';

export interface Site extends Spot {
  readonly file: string;
  /** What is written at the cursor. */
  readonly word: string;
  readonly place: SchemaPlace;
  readonly project: Project;
  readonly shelf: Shelf;
  /** The playbook of this name or path, if it can be built. */
  load(reference: string): Playbook | undefined;
}

/**
 * A pattern for the path's shape, which ends in `:` when the cursor is in a key of that map. `rest` is the part of
 * the path that the pattern's one group has matched.
 */
type Offer<Extra extends unknown[]> = [
  shape: RegExp,
  names: (site: Site, rest: readonly string[], ...extra: Extra) => Name[],
];

function offered<Extra extends unknown[]>(offers: readonly Offer<Extra>[], site: Site, ...extra: Extra): Name[] {
  const shape = `/${site.place.shape.join('/')}${site.isKey ? ':' : ''}`;
  return offers.flatMap(([pattern, names]) => {
    const match = pattern.exec(shape);
    const depth = match?.[1]?.split('/').length ?? 1;
    return match ? names(site, site.path.slice(site.path.length - depth + 1), ...extra) : [];
  });
}

const playbooks = ({ shelf, file, word }: Site): Name[] => playbookNames(shelf, file, word);
const values = (names: Iterable<string>): Name[] => [...names].map((name) => ({ name, kind: 'value' }));

/** The loader lifts what a phase holds into the playbook's own sections. */
const hoisted = (path: readonly string[]): readonly string[] =>
  path[0] === 'phases' && PHASE_SECTIONS.includes(path[2] ?? '') ? path.slice(2) : path;

/** The `do` or `call` of the state whose key leads to `rest`, which an override may have inherited. */
function workOf({ root, path }: Site, rest: readonly string[], playbook: Playbook, key: string): string {
  const state = path.slice(0, -rest.length - 1);
  return (
    locatedText(child(nodeAt(root, state), key) ?? child(nodeAt(layersOf(playbook)[0], hoisted(state)), key)) ?? ''
  );
}

function argumentNames(site: Site, rest: readonly string[], playbook: Playbook): Name[] {
  const action = site.project.registry.actions.get(workOf(site, rest, playbook, 'do'));
  if (!action) return inputNames(playbook.callees.get(workOf(site, rest, playbook, 'call')), rest, site.isKey);
  const place = new SchemaPlace(action.input as JsonMap).at(rest);
  return site.isKey ? place.keys() : place.values();
}

function fileNames({ file, word }: Site): Name[] {
  const named = resolve(dirname(file), word);
  return isFile(named) ? [{ name: word, kind: 'value', places: [startOf(named)] }] : [];
}

const IN_ANY_PLAYBOOK: Offer<[]>[] = [
  [/\/do$/, ({ project }) => actionNames(project.registry)],
  [/\/call$|^\/extends$/, playbooks],
  [/\/operator$/, () => values(operatorNames)],
  [/\/file(?:\/\*)?$/, fileNames],
];

const IN_A_LOADED_PLAYBOOK: Offer<[Playbook]>[] = [
  [/\/(?:start|finally|next|to|on_error)$|^\/(?:before|after):$/, (_site, _rest, playbook) => stateNames(playbook)],
  [/^\/after:$/, (_site, _rest, playbook) => ruleNames(playbook)],
  [/\/phase$/, (_site, _rest, playbook) => keysAt('field', layersOf(playbook), ['phases'])],
  [/\/table$/, (_site, _rest, playbook) => keysAt('field', layersOf(playbook), ['tables'])],
  [/\/condition$/, (_site, _rest, playbook) => keysAt('field', layersOf(playbook), ['conditions'])],
  [/(?<!\/tables\/\*\/\*)\/(?:set|append):$/, (_site, _rest, playbook) => keysAt('key', layersOf(playbook), ['vars'])],
  [/^\/waive:$/, (_site, _rest, { bases }) => keysAt('key', bases, ['invariants'])],
  [/^\/closed_policy\/\*$/, (_site, _rest, playbook) => keysAt('value', layersOf(playbook), ['policy'])],
  [
    /\/(?:next|tables\/\*)\/\*\/(?:before|after)$/,
    ({ path }, _rest, playbook) =>
      keysAt('rule', layersOf(playbook), hoisted(path).slice(0, -2)).filter(({ name }) => name !== path.at(-2)),
  ],
  [
    /\/invariants\/\*\/(?:before|after|require|since)(?:\/\*)?$/,
    ({ project }, _rest, playbook) => pointsIn(playbook, project.registry),
  ],
  [/\/with((?:\/\*)*):?$/, argumentNames],
  [
    /(?<!^\/phases\/)\*\/policy((?:\/\*)*):?$/,
    (site, rest, playbook) => policyNames(playbook.callees.get(workOf(site, rest, playbook, 'call')), rest, site.isKey),
  ],
  // An override can change whatever it inherits.
  [/:$/, ({ path }, _rest, playbook) => keysAt('key', inheritedBy(playbook), hoisted(path))],
  [/^(?:\/phases\/\*)?\/policy((?:\/\*)*):?$/, ({ isKey }, rest, playbook) => typedPolicy(playbook, rest, isKey)],
  [/\/schema\/(?:policy|vars):$/, ({ path }, _rest, playbook) => keysAt('key', layersOf(playbook), path.slice(-1))],
];

function layerNames({ project, file, word }: Site): Name[] {
  const from = project.layers.find(({ configFile }) => configFile === file);
  const { configFile } = (from && word !== '' && findLayer(word, from)) || {};
  return configFile ? [{ name: word, kind: 'value', places: [startOf(configFile)] }] : [];
}

const IN_THE_CONFIG: Offer<[]>[] = [
  [/^\/extends(?:\/\*)?$/, layerNames],
  [/^\/policy:$/, (site) => playbooks(site).map((name) => ({ ...name, kind: 'key' }))],
  [/^\/policy((?:\/\*)+):?$/, ({ load, isKey }, [name = '', ...rest]) => policyNames(load(name), rest, isKey)],
];

function resultKeys({ project }: Site, [name = '', ...rest]: readonly string[], playbook: Playbook): Name[] {
  const { work } = playbook.states.get(name) ?? {};
  const action = project.registry.actions.get(work?.kind === 'do' ? work.action.name : name);
  const place = new SchemaPlace(action?.output as JsonMap | undefined);
  // A list of results stands for one after another.
  return place.at(/^\d+$/.test(rest[0] ?? '') ? rest.slice(1) : rest).keys();
}

const IN_A_SCENARIO: Offer<[Playbook]>[] = [
  [
    /\/(?:given|calls|with):$|\/(?:until|before|during)$|\/(?:rules|never)(?:\/\*)?$/,
    ({ project, shelf, file }, _rest, playbook) => {
      const called = withCallees(playbook).slice(1);
      const callees = playbookNames(shelf, file, '').filter(({ name }) => called.some((one) => one.name === name));
      return [...pointsIn(playbook, project.registry), ...callees];
    },
  ],
  [/\/given((?:\/\*)+):$/, resultKeys],
  [/\/policy((?:\/\*)*):?$/, ({ isKey }, rest, playbook) => policyNames(playbook, rest, isKey)],
  [/\/inputs((?:\/\*)*):?$/, ({ isKey }, rest, playbook) => inputNames(playbook, rest, isKey)],
  [/\/outcome$/, (_site, _rest, playbook) => values([...outcomesOf(playbook), 'error'])],
];

const TYPED = /^(?:phases\/\*\/)?(?:types\/|schema\/(?:outputs|\w+\/)|inputs\/\*(?:$|\/type$|\/\*))/;
/** Within a JSON Schema, these hold data. */
const NO_TYPES = ['description', 'default', 'enum', 'const', 'pattern', 'required'];

export function namesInType(site: Site, playbook?: Playbook): Name[] {
  if (site.isKey || site.path.slice(-2).some((key) => NO_TYPES.includes(key))) return [];
  const generic = new RegExp(`(\\w+)<[\\w./-]*${CURSOR}`).exec(locatedText(site.node) ?? '')?.[1];
  if (generic === 'result') return actionNames(site.project.registry);
  return generic === 'outputs' ? playbooks(site) : typeNames(site.shelf, site.file, playbook);
}

export function namesInPlaybook(site: Site, playbook: Playbook | undefined): Name[] {
  if (!site.isKey && TYPED.test(site.place.shape.join('/'))) return namesInType(site, playbook);
  return [...offered(IN_ANY_PLAYBOOK, site), ...(playbook ? offered(IN_A_LOADED_PLAYBOOK, site, playbook) : [])];
}

export function namesInConfig(site: Site): Name[] {
  return offered(IN_THE_CONFIG, site);
}

export function namesInScenario(site: Site): Name[] {
  if (!site.isKey && site.path.join('/') === 'playbook') return playbooks(site);
  const playbook = site.load(locatedText(child(site.root, 'playbook')) ?? '');
  return playbook ? offered(IN_A_SCENARIO, site, playbook) : [];
}
