import { Almanac, Engine, type NestedCondition, Rule } from 'json-rules-engine';
import { evaluate } from '../expressions/evaluate.js';
import { sourceOf } from '../expressions/expression.js';
import { Misuse } from '../expressions/misuse.js';
import { render } from '../expressions/render.js';
import type { Scope } from '../expressions/scope.js';
import type { Condition, Leaf } from './condition.js';
import { brief, type LeafTrace, type Trace, type Verdict } from './trace.js';

export interface Candidate {
  readonly name: string;
  readonly when?: Condition;
}

export interface Decision<Chosen> {
  readonly rule: Chosen | undefined;
  /** Every rule that was tried, in order. */
  readonly tried: readonly Verdict[];
  /** The leaves that were evaluated, in order, with their answers. */
  readonly answers: readonly (readonly [Leaf, boolean])[];
}

export type NamedConditions = ReadonlyMap<string, Condition>;

/** The first rule that holds, chosen by json-rules-engine, with the facts behind each verdict. */
export async function decide<Chosen extends Candidate>(
  rules: readonly Chosen[],
  named: NamedConditions,
  scope: Scope,
): Promise<Decision<Chosen>> {
  const tried: Verdict[] = [];
  const answers: [Leaf, boolean][] = [];
  for (const rule of rules) {
    const when = rule.when && (await run(nativeFormOf(rule.when, named), scope, answers));
    const holds = when === undefined || when.result === true;
    tried.push({ rule: rule.name, holds, when });
    if (holds) return { rule, tried, answers };
  }
  return { rule: undefined, tried, answers };
}

/** A condition's answer where a value needs it at once, as in `${{ conditions.stuck ? 'a' : 'b' }}`. */
export function holds(condition: Condition, named: NamedConditions, scope: Scope): boolean {
  switch (condition.kind) {
    case 'all':
      return condition.parts.every((part) => holds(part, named, scope));
    case 'any':
      return condition.parts.some((part) => holds(part, named, scope));
    case 'not':
      return !holds(condition.part, named, scope);
    case 'named':
      return holds(named.get(condition.name) as Condition, named, scope);
    case 'leaf':
      return compare(condition, evaluate(condition.fact, scope), comparedTo(condition, scope));
    case 'broken':
      throw new Error('A playbook with errors was run.');
  }
}

function compare(leaf: Leaf, fact: unknown, value: unknown): boolean {
  try {
    return leaf.compare(fact, value);
  } catch (error) {
    throw error instanceof Misuse ? error.at(leaf.span()) : error;
  }
}

function comparedTo({ value }: Leaf, scope: Scope): unknown {
  return value.kind === 'expression' ? evaluate(value.expression, scope) : render(value, scope);
}

interface NativeForm {
  readonly conditions: NestedCondition;
  /** Each leaf's `params.leaf` is its position here. */
  readonly leaves: readonly Leaf[];
}

const nativeForms = new WeakMap<Condition, NativeForm>();

function nativeFormOf(root: Condition, named: NamedConditions): NativeForm {
  const known = nativeForms.get(root);
  if (known) return known;
  const leaves: Leaf[] = [];
  // The library short-circuits only across distinct priorities, so each part gets its own, falling left to right.
  const convert = (condition: Condition, priority: number): NestedCondition => {
    switch (condition.kind) {
      case 'all':
      case 'any': {
        const parts = condition.parts.map((part, index) => convert(part, condition.parts.length - index));
        return condition.kind === 'all' ? { all: parts, priority } : { any: parts, priority };
      }
      case 'not':
        return { not: convert(condition.part, 1), priority };
      case 'named':
        return { all: [convert(named.get(condition.name) as Condition, 1)], name: condition.name, priority };
      case 'leaf': {
        const leaf = leaves.push(condition) - 1;
        const { fact, operator, value } = condition;
        const source =
          value.kind === 'expression'
            ? sourceOf(value.expression.node)
            : value.span.text.slice(value.span.start, value.span.end);
        const other =
          value.kind === 'literal' ? value.value : { fact: source.trim(), params: { leaf, compared: true } };
        return { fact: sourceOf(fact.node), params: { leaf }, operator, value: other, priority };
      }
      case 'broken':
        throw new Error('A playbook with errors was run.');
    }
  };
  const form = { conditions: convert(root, 1), leaves };
  nativeForms.set(root, form);
  return form;
}

async function run({ conditions, leaves }: NativeForm, scope: Scope, answers: [Leaf, boolean][]): Promise<Trace> {
  // A fresh engine each time, because overlapping runs of a shared one give wrong answers.
  const isLeaf = 'fact' in conditions;
  const rule = new Rule({ conditions: isLeaf ? { all: [conditions] } : conditions, event: { type: 'holds' } });
  const engine = new Engine([rule]);
  const almanac = new Almanac();
  let current = leaves[0] as Leaf;
  // A fact is computed only when its leaf is reached, so `has(x.y) && x.y > 1` is safe. The library asks for the right
  // side first, so both are computed together, left to right, and it is the same one that fails as in an expression.
  const sides = new Map<number, Promise<[fact: unknown, compared: unknown]>>();
  const sidesOf = async (leaf: Leaf): Promise<[unknown, unknown]> => [
    evaluate(leaf.fact, scope),
    comparedTo(leaf, scope),
  ];
  almanac.factValue = async <Fact>(_: string, params?: { leaf?: number; compared?: boolean }): Promise<Fact> => {
    const { leaf = 0, compared } = params ?? {};
    current = leaves[leaf] as Leaf;
    const both = sides.get(leaf) ?? sidesOf(current);
    sides.set(leaf, both);
    return (await both)[compared ? 1 : 0] as Fact;
  };
  for (const { operator } of leaves) {
    engine.addOperator(operator, (fact, value) => {
      const answer = compare(current, fact, value);
      answers.push([current, answer]);
      return answer;
    });
  }
  const { results, failureResults } = await engine.run({}, { almanac });
  const evaluated = (results[0] ?? failureResults[0])?.conditions as Evaluated;
  // The library notes a result on every condition but the outermost.
  return traceOf(isLeaf ? (evaluated.all?.[0] as Evaluated) : Object.assign(evaluated, { result: results.length > 0 }));
}

interface Evaluated extends Pick<LeafTrace, 'fact' | 'operator' | 'value' | 'result'> {
  readonly name?: string;
  readonly factResult?: unknown;
  readonly valueResult?: unknown;
  readonly all?: Evaluated[];
  readonly any?: Evaluated[];
  readonly not?: Evaluated;
}

function traceOf({ name, result, all, any, not, fact, operator, value, factResult, valueResult }: Evaluated): Trace {
  if (name !== undefined) return { ...traceOf(all?.[0] as Evaluated), name };
  if (all) return { all: all.map(traceOf), result };
  if (any) return { any: any.map(traceOf), result };
  if (not) return { not: traceOf(not), result };
  const written = typeof value === 'object' && value ? { fact: value.fact } : value;
  return result === undefined
    ? { fact, operator, value: written }
    : { fact, operator, value: written, result, fact_value: brief(factResult), compared_to: brief(valueResult) };
}
