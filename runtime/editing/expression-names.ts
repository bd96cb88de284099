// What an expression can read at the cursor, as the checker sees it when it comes to the probe.
import type { Registry } from '../../engine/actions/registry.js';
import { typesWith } from '../../engine/check/check-playbook.js';
import { checkValues } from '../../engine/check/check-values.js';
import type { Observer, Surroundings } from '../../engine/check/surroundings.js';
import { TypeChecker } from '../../engine/check/type-checker.js';
import { isKnown, typeOfSchema, type ValueType, wordsFor } from '../../engine/check/value-type.js';
import { isMap, type Json, type JsonMap } from '../../engine/data/json.js';
import { Problems } from '../../engine/errors/problem.js';
import { type ASTNode, fixedPathOf, parseExpression, policyOwnerOf } from '../../engine/expressions/expression.js';
import { functions, type Kind } from '../../engine/expressions/functions.js';
import { macros } from '../../engine/expressions/macros.js';
import { isMadeUp } from '../../engine/playbook/made-up-names.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { layersOf, stateNames } from './catalogue.js';
import { CURSOR } from './cursor.js';
import { declared, keysAt, type Name, startOf } from './name.js';
import type { Probe } from './probe.js';
import { SchemaPlace } from './schema-names.js';

const ROOTS: Readonly<Record<string, string>> = {
  inputs: 'What the caller gave.',
  policy: 'What users tune.',
  vars: "The run's own state.",
  steps: 'The latest result of each state.',
  result: "This state's result.",
  item: 'The item of `each`, or the one that the table classifies.',
  error: 'The latest failure.',
  retry: 'Which try this is, and what was wrong with the last.',
  run: 'Facts of this run.',
  conditions: 'The named conditions, evaluated where they are used.',
  templates: 'The named texts, evaluated where they are used.',
};

const asFunction = (name: string, detail: string, description: string): Name => ({
  name,
  kind: 'function',
  detail,
  description,
});

/** The checker knows these by name, so they are not in the table of functions. */
const SPECIAL_FUNCTIONS = [
  asFunction('has', 'has(map.key) -> bool', 'Whether a field that may be missing is there.'),
  asFunction('policyOf', 'policyOf(text) -> map', 'The policy that another playbook would have.'),
];
const BIND = asFunction('bind', 'cel.bind(name, value, body)', 'The body, in which the name stands for the value.');
const OR_VALUE = asFunction('orValue', 'a.?b.orValue(any)', 'The value, or this one in place of null.');

const NOWHERE = () => startOf('');

export function namesInExpression(probe: Probe, playbook: Playbook, registry: Registry): Name[] {
  const seen = observe(probe, playbook, registry);
  if (!seen) return [];
  const { owner, around } = seen;
  const [root, ...inside] = fixedPathOf(owner) ?? [];
  if (root === CURSOR) return [...rootNames(around), ...SPECIAL_FUNCTIONS, ...functionNames()];
  if (root === 'cel') return [BIND];
  if (inside.length === 0 && (root === 'conditions' || root === 'templates')) return namedValues(playbook, root);

  const type = new TypeChecker(playbook).expression({ node: owner, locate: NOWHERE }, around);
  if (probe.wants === 'text')
    return ((type.kind === 'text' && type.values) || []).map((name) => ({ name, kind: 'value' }));
  const fields = fieldNames(type, owner, playbook, registry);
  const isSection = inside.length === 0 && ['inputs', 'policy', 'vars', 'steps', 'run'].includes(root ?? '');
  return isSection || probe.wants === 'key' ? fields : [...fields, ...methodNames(type)];
}

function observe(
  { source }: Probe,
  playbook: Playbook,
  registry: Registry,
): { owner: ASTNode; around: Surroundings } | undefined {
  let seen: ReturnType<typeof observe>;
  const observer: Observer = (node, around) => {
    if ((node.op === '.' || node.op === '.?') && node.args[1] === CURSOR) seen ??= { owner: node.args[0], around };
  };
  const types = typesWith(registry)(playbook);
  checkValues(playbook, registry, types, new Problems(), observer);
  // Another mistake in the same value keeps the checker from it. What every state can read is still known.
  const alone = seen ? undefined : parseExpression(source, NOWHERE, new Problems());
  if (alone) Object.assign(new TypeChecker(playbook), { observer }).expression(alone, types.inStates);
  return seen;
}

function typeInWords(type: ValueType): string {
  if (!isKnown(type)) return 'anything';
  if (type.kind === 'text' && type.declared && type.values) return type.values.map((one) => `'${one}'`).join(' or ');
  if (type.kind === 'list' && isKnown(type.item)) return `a list, each ${typeInWords(type.item)}`;
  const keys = type.kind === 'map' ? Object.keys(type.fields).filter((key) => !isMadeUp(key)) : [];
  if (keys.length === 0) return wordsFor(type);
  return `a map of ${keys.slice(0, 8).join(', ')}${keys.length > 8 ? ', …' : ''}`;
}

function rootNames({ names, bound }: Surroundings): Name[] {
  const typed = Object.entries({ ...bound, ...names, ...bound }).map(([name, type]) => ({
    name,
    detail: typeInWords(type),
  }));
  return [...typed, { name: 'conditions' }, { name: 'templates' }].map((root) => ({
    ...root,
    kind: 'field',
    description: ROOTS[root.name],
  }));
}

function namedValues(playbook: Playbook, section: 'conditions' | 'templates'): Name[] {
  return keysAt('field', layersOf(playbook), [section]).map((named) => {
    const template = section === 'templates' ? playbook.templates.get(named.name) : undefined;
    if (!template?.params.length) return named;
    return { ...named, kind: 'function', detail: `templates.${named.name}(${template.params.join(', ')})` };
  });
}

function fieldNames(type: ValueType, owner: ASTNode, playbook: Playbook, registry: Registry): Name[] {
  if (type.kind !== 'map') return [];
  const path = fixedPathOf(owner) ?? [];
  const consulted = playbook.consulted.get(policyOwnerOf(owner) ?? '');
  const states = path.join('.') === 'steps' ? stateNames(playbook) : undefined;
  const declarationOf = (name: string): Name | undefined => {
    if (states) return states.find((state) => state.name === name);
    if (consulted) return declared('field', layersOf(consulted), ['policy', name]);
    const isWritten = ['inputs', 'policy', 'vars'].includes(path[0] ?? '');
    return isWritten ? declared('field', layersOf(playbook), [...path, name]) : { name, kind: 'field' };
  };
  const schema = new SchemaPlace(schemaBehind(type, playbook, registry));
  return Object.entries(type.fields).flatMap(([name, field]) => {
    const found = declarationOf(name);
    if (!found) return [];
    return { ...found, detail: typeInWords(field), description: found.description ?? schema.at([name]).description };
  });
}

/** A schema has one type, which stays the same object through vars and macros. So it leads back to the descriptions. */
function schemaBehind(type: ValueType, playbook: Playbook, registry: Registry): JsonMap | undefined {
  const outputs = playbook.actions.map((name) => registry.actions.get(name)?.output as Json | undefined);
  const schemas = new Set([...outputs, playbook.inputSchema].filter(isMap));
  for (const schema of schemas) {
    if (typeOfSchema(schema) === type) return schema;
    const { properties, items, additionalProperties } = schema;
    for (const inner of [...Object.values(properties ?? {}), items, additionalProperties])
      if (isMap(inner)) schemas.add(inner);
  }
  return undefined;
}

function functionNames(takes?: Kind): Name[] {
  return [...functions]
    .filter(
      ([
        ,
        {
          parameters: [first],
        },
      ]) => !takes || first === 'any' || first?.includes(takes),
    )
    .map(([name, { signature, description }]) => asFunction(name, signature, description));
}

function methodNames(type: ValueType): Name[] {
  const kind = isKnown(type) ? (type.kind as Kind) : undefined;
  const loops = [...macros].map(([name, { description }]) => asFunction(name, `list.${name}(x, body)`, description));
  return [...(!kind || kind === 'list' || kind === 'map' ? loops : []), ...functionNames(kind), OR_VALUE];
}
