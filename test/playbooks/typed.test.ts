import { expect, test } from 'vitest';
import { Registry } from '../../engine/actions/registry.js';
import { Problems } from '../../engine/errors/problem.js';
import { Loader } from '../../engine/playbook/loader.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { FolderShelf } from '../../engine/playbook/shelf.js';
import { notesOf } from '../../engine/types/schema-notes.js';
import { builtInPlugins } from '../../runtime/project/built-in-plugins.js';

/** `any` and `map<any>` say that anything goes. A bare `object` or `array` has not said. */
function isBare(schema) {
  const types = [schema.type ?? []].flat();
  if (notesOf(schema).borrowing) return false;
  if (types.includes('array')) return !schema.items || isBare(schema.items);
  if (types.includes('object')) return !schema.properties && !schema.additionalProperties;
  return types.length === 0 && !schema.enum && !schema.anyOf && !schema.oneOf && !notesOf(schema).author;
}

function saysNothing(value) {
  if (value.kind === 'literal') return value.value === null;
  if (value.kind !== 'list' && value.kind !== 'map') return false;
  const parts = value.items ?? Object.values(value.entries);
  return parts.length === 0 || parts.some(saysNothing);
}

function untypedIn({ inputs, vars, schema }) {
  const isUntyped = ([name, value]) => (schema.vars.has(name) ? isBare(schema.vars.get(name)) : saysNothing(value));
  return [
    ...[...inputs].filter(([, input]) => isBare(input.schema)).map(([name]) => `inputs.${name}`),
    ...Object.entries(vars)
      .filter(isUntyped)
      .map(([name]) => `vars.${name}`),
  ];
}

test('no built-in playbook has an untyped var or input', () => {
  const shelf = new FolderShelf([builtInFolder]);
  const loader = new Loader(shelf, new Problems(), new Registry(builtInPlugins));
  const lines = shelf.names().flatMap((name) => {
    const untyped = untypedIn(loader.load(name));
    return untyped.length > 0 ? `${name}: ${untyped.join(' ')}` : [];
  });
  expect(lines).toEqual([]);
});
