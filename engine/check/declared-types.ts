import { isMap, mapValues, own } from '../data/json.js';
import { type Playbook, withDependencies } from '../playbook/playbook.js';
import { defaultPolicy } from '../playbook/policy.js';
import type { Borrowing } from '../types/schema-notes.js';
import {
  ANY,
  isKnown,
  itemTypeOf,
  listOf,
  lookupOf,
  typeOfPolicy,
  typeOfSchema,
  type ValueType,
  valueTypeOf,
} from './value-type.js';

export function typesOfPolicy(playbook: Playbook): Record<string, ValueType> {
  return mapValues(defaultPolicy(playbook), (value, key) => {
    const schema = playbook.schema.policy.get(key);
    const type = schema ? typeOfSchema(schema) : typeOfPolicy(value);
    if (type.kind !== 'map' || !isMap(value) || !playbook.closedPolicy.includes(key)) return type;
    return { kind: 'map', fields: mapValues(value, (_, name) => partAt(type, [name]) ?? ANY) };
  });
}

/** A declared type with the further fields of a value that is stored under it, so that those can be read too. */
export function holding(declared: ValueType, stored: ValueType): ValueType {
  if (declared === stored || !isKnown(declared) || !isKnown(stored)) return declared;
  // That is reported where it is stored.
  if (declared.kind !== stored.kind) return ANY;
  if (declared.kind === 'list') return listOf(holding(declared.item, itemTypeOf(stored)));
  if (declared.kind !== 'map' || stored.kind !== 'map') return declared;
  const fields = mapValues(declared.fields, (field, key) => holding(field, own(stored.fields, key) ?? ANY));
  if (!declared.rest) return { ...declared, fields: { ...fields, ...stored.fields, ...fields } };
  if (Object.keys(fields).length > 0) return { ...declared, fields };
  return { ...declared, rest: holding(declared.rest, valueTypeOf(stored)), schemaInput: stored.schemaInput };
}

/** A value's type as it would be if no built-in playbook had named the fields of its maps. */
export function withoutOpenFields(type: ValueType): ValueType {
  if (type.kind === 'list')
    return listOf(type.item.kind === 'map' && type.item.open ? ANY : withoutOpenFields(type.item));
  return type.kind === 'map' && type.open ? lookupOf(ANY) : type;
}

/** Whether inferring the outputs of `owner` would need the types of `reader` itself. */
export function restsOn(owner: Playbook, reader: Playbook): boolean {
  if (!withDependencies(owner).includes(reader)) return false;
  const found = new Set([owner]);
  for (const { callees, consulted, schema } of found) {
    const lenders = schema.uses.playbooks.flatMap(({ name }) => consulted.get(name) ?? []);
    for (const other of [...callees.values(), ...lenders]) found.add(other);
  }
  return found.has(reader);
}

/** Nothing, when the type has no such part. */
export function partAt(type: ValueType | undefined, [step, ...rest]: Borrowing['path']): ValueType | undefined {
  if (step === undefined || !type || !isKnown(type)) return type;
  if (step === null) return type.kind === 'list' ? partAt(type.item, rest) : undefined;
  return type.kind === 'map' ? partAt(own(type.fields, step) ?? type.rest, rest) : undefined;
}
