// `reply_schema: Verdict` becomes the JSON Schema of that type, so actions and called playbooks see only JSON Schema.
import type { Registry } from '../actions/registry.js';
import { isMap, type Json, mapValues } from '../data/json.js';
import type { Value } from '../expressions/value.js';
import type { TypeReader } from '../types/type-reader.js';
import type { Job, State } from './playbook.js';

export function withTypesWrittenOut(
  states: ReadonlyMap<string, State>,
  reader: TypeReader,
  { actions }: Registry,
): Map<string, State> {
  const schemaInputsOf = (action: string): string[] => Object.values(actions.get(action)?.shapedBy ?? {});
  // A called playbook is not loaded yet. It takes a schema under the name that an action gives it.
  const passedOn = [...actions.keys()].flatMap(schemaInputsOf);

  const writtenOut = <Kind extends Job>(job: Kind): Kind => {
    const { work } = job;
    if (work.kind === 'branches') return { ...job, work: { ...work, branches: work.branches.map(writtenOut) } };
    if (!('with' in work) || work.with?.kind !== 'map') return job;
    const inputs = work.kind === 'do' ? schemaInputsOf(work.action.name) : passedOn;
    const entries = mapValues(work.with.entries, (given, input) =>
      inputs.includes(input) && given.kind === 'literal' && typeof given.value === 'string'
        ? valueOfData(reader.read(given), given)
        : given,
    );
    return { ...job, work: { ...work, with: { ...work.with, entries } } };
  };
  return new Map([...states].map(([id, state]) => [id, writtenOut(state)]));
}

function valueOfData(data: Json, { span, keySpan }: Value): Value {
  const inner = (part: Json): Value => valueOfData(part, { kind: 'broken', span });
  if (Array.isArray(data)) return { span, keySpan, kind: 'list', items: data.map(inner) };
  if (!isMap(data)) return { span, keySpan, kind: 'literal', value: data };
  // Not mapValues, which would copy the schema's notes too.
  const entries = Object.fromEntries(Object.entries(data).map(([key, part]) => [key, inner(part)]));
  return { span, keySpan, kind: 'map', entries };
}
