import { type EvaluationPlugin, interpret } from '@hyperjump/json-schema/experimental';
import { fromJs, type JsonNode, value as valueIn } from '@hyperjump/json-schema/instance/experimental';
import type { Json, JsonMap } from '../../../../sdk/index.js';
import { type Choose, Declared } from '../declared-fields.js';
import { nameOf, type Schema } from './compile.js';
import type { Excusing } from './keywords.js';

export type Steps = readonly (string | number)[];

/** A keyword that a value fails. `false` stands for a schema that allows nothing, and `required` names one field. */
export interface Fault {
  readonly keyword: string;
  readonly wanted: unknown;
  readonly steps: Steps;
  readonly value: Json;
}

interface Run {
  readonly uri: string;
  readonly instance: JsonNode;
  readonly faults: Fault[];
  readonly outer: Run | undefined;
}

interface Context extends Excusing {
  /** The schemas that this keyword has applied so far. */
  runs?: Run[];
  within?: Run | undefined;
  /** Under `not` or `if`, `required` asks a question and demands nothing. */
  isCondition?: boolean;
}

const OPAQUE = new Set(['not', 'contains', 'propertyNames']);
const none: Choose = () => [];

/** Why a value fails a schema. Empty exactly when it is valid. */
export function faultsOf(schema: Schema, value: Json, schemaUri = schema.schemaUri): Fault[] {
  let top: Run | undefined;
  const plugin: EvaluationPlugin<Context> = {
    beforeSchema(uri, instance, context) {
      const faults = schema.ast[uri] === false ? [faultAt(instance, 'false', null)] : [];
      const run = { uri, instance, faults, outer: context.within };
      context.runs ??= [];
      context.runs.push(run);
      top ??= run;
    },
    beforeKeyword(node, _, context, { runs, isCondition }) {
      const [name, run] = [nameOf(node), runs?.at(-1)];
      Object.assign(context, { within: run, isCondition: isCondition || name === 'not' || name === 'if' });
      if (name === 'required' && schema.oneWay && !isCondition)
        context.isExcused = (field) => declaredFor(schema, run).at(field).isOneWay;
    },
    afterKeyword(node, instance, context, isValid) {
      const { within } = context;
      if (isValid || !within) return;
      const own = faultAt(instance, nameOf(node), node[2]);
      const found = explained(schema, own, context);
      // A branch that fails leaves all its fields unevaluated, which does not make them extra.
      const isEcho = own.keyword === 'unevaluatedProperties' && within.faults.length > 0;
      const known = isEcho ? new Declared(schema, [within.uri]).keys : [];
      for (const fault of found.length > 0 ? found : [own])
        if (!known.includes(fault.steps[own.steps.length] as string)) within.faults.push(fault);
    },
  };
  interpret({ ast: schema.ast, schemaUri }, fromJs(value), { plugins: [plugin] });
  return top?.faults ?? [];
}

/** The branches that a value fits or, failing that, the one that it was meant to. */
export function fitting(schema: Schema, value: Json): Choose {
  return (uris) => {
    const branches = uris.map((uri) => ({ uri, faults: faultsOf(schema, value, uri) }));
    const valid = branches.filter(({ faults }) => faults.length === 0);
    return (valid.length > 0 ? valid : nearest(schema, branches, value, 0)).map(({ uri }) => uri);
  };
}

function stepsOf({ parent, pointer }: JsonNode): Steps {
  if (!parent) return [];
  if (parent.type === 'array') return [...stepsOf(parent), Number(pointer.replace(/^.*\//s, ''))];
  return [...stepsOf(parent.parent as JsonNode), valueIn<string>(parent.children[0] as JsonNode)];
}

function faultAt(instance: JsonNode, keyword: string, wanted: unknown): Fault {
  return { keyword, wanted, steps: stepsOf(instance), value: valueIn<Json>(instance) };
}

/** All that is sure to apply to a run's value: its own schema, those around it, and their `allOf`s. */
function declaredFor(schema: Schema, run: Run | undefined): Declared {
  if (!run) return new Declared(schema, []);
  const outer = declaredFor(schema, run.outer);
  const step = run.outer?.instance === run.instance ? undefined : stepsOf(run.instance).at(-1);
  return new Declared(schema, [run.uri, ...(step === undefined ? outer : outer.at(step, none)).uris], none);
}

function explained(schema: Schema, fault: Fault, { runs = [], isExcused }: Context): Fault[] {
  const { keyword, wanted, value, steps } = fault;
  const has = (field: string): boolean => Object.hasOwn(value as JsonMap, field);
  const missing = (fields: string[]): Fault[] =>
    fields
      .filter((one) => !has(one) && !isExcused?.(one))
      .map((one) => ({ ...fault, keyword: 'required', wanted: one }));
  const inner = runs.flatMap(({ faults }) => faults);
  if (keyword === 'required') return missing(wanted as string[]);
  if (keyword === 'dependentRequired' || keyword === 'dependencies') {
    const lists = (wanted as [string, string | string[]][]).filter(([field]) => has(field));
    return [...missing(lists.flatMap(([, fields]) => (Array.isArray(fields) ? fields : []))), ...inner];
  }
  if (keyword !== 'anyOf' && keyword !== 'oneOf') return OPAQUE.has(keyword) ? [] : inner;
  if (runs.some(({ faults }) => faults.length === 0)) return [{ ...fault, keyword: 'ambiguous' }];

  const possible = runs.filter(({ faults }) => !faults.some((one) => isOtherKind(one, steps.length)));
  const [first, ...others] = nearest(schema, possible, value, steps.length);
  if (!first) return [{ ...fault, keyword: 'type' }];
  // A tag that no branch knows is the fault, whatever else each would want.
  const tag = first.faults.find((one) => isOtherTag(one, steps.length));
  const tags = possible.map(({ faults }) => faults.find((one) => isOtherTag(one, steps.length) && samePlace(one, tag)));
  if (tag && possible.length > 1 && tags.every(Boolean))
    return [{ ...tag, keyword: 'enum', wanted: [...new Set(tags.flatMap((one) => one?.wanted))] }];
  const isShared = (one: Fault): boolean =>
    others.every(({ faults }) => faults.some((other) => JSON.stringify(other) === JSON.stringify(one)));
  return first.faults.filter(isShared);
}

const samePlace = (one: Fault, other: Fault | undefined): boolean => one.steps.join() === other?.steps.join();

function isOtherKind({ keyword, steps }: Fault, depth: number): boolean {
  return (keyword === 'type' || keyword === 'false') && steps.length === depth;
}

function isOtherTag({ keyword, steps }: Fault, depth: number): boolean {
  return (keyword === 'const' || keyword === 'enum') && steps.length <= depth + 1;
}

type Branch = Pick<Run, 'uri' | 'faults'>;

/** Of branches that all fail, those of the right type, then with the right tag, the most known fields, the fewest faults. */
function nearest(schema: Schema, branches: readonly Branch[], value: Json, depth: number): Branch[] {
  const isTag = (one: Fault): boolean => isOtherTag(one, depth) && [one.wanted].flat().length === 1;
  const costs: ((branch: Branch) => number)[] = [
    ({ faults }) => Number(faults.some((one) => isOtherKind(one, depth))),
    ({ faults }) => Number(faults.some(isTag)),
    ({ uri }) => -[...new Set(new Declared(schema, [uri]).keys)].filter((key) => key in Object(value)).length,
    ({ faults }) => faults.length,
  ];
  return costs.reduce(
    (left, cost) => {
      const each = left.map(cost);
      const least = Math.min(...each);
      return left.filter((_, index) => each[index] === least);
    },
    [...branches],
  );
}
