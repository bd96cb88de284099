import { isMap, own } from '../data/json.js';
import { suggest } from '../errors/suggest.js';
import { type ASTNode, type Expression, isOptionalChain, Misuse, memberOf, sourceOf, spanOf } from './expression.js';
import { callFunction, functions } from './functions.js';
import { type Macro, macros } from './macros.js';
import { asBoolean, calculate, comparisons, described } from './operators.js';
import { asText } from './text-functions.js';

/** What an expression can read. */
export interface Scope {
  readonly facts: Readonly<Record<string, unknown>>;
  condition(name: string): boolean;
  template(name: string, values: readonly unknown[]): unknown;
}

/** So that CEL's `type(x) == string` works. */
export const TYPE_CONSTANTS: Readonly<Record<string, string>> = {
  string: 'string',
  bool: 'bool',
  int: 'number',
  double: 'number',
  list: 'list',
  map: 'map',
  null_type: 'null',
};

interface Binding {
  readonly name: string;
  readonly value: unknown;
  readonly outer: Binding | undefined;
}

/**
 * Walks the CEL library's syntax tree. The library's own evaluator has two kinds of number, and lets `missing && false`
 * be false; here a number is a number, evaluation goes left to right, and a failure points at its place in the file.
 */
export function evaluate(expression: Expression, scope: Scope): unknown {
  return new Evaluation(expression, scope).valueOf(expression.node, undefined);
}

class Evaluation {
  constructor(
    private readonly expression: Expression,
    private readonly scope: Scope,
  ) {}

  valueOf(node: ASTNode, bound: Binding | undefined): unknown {
    try {
      return this.#compute(node, bound);
    } catch (error) {
      throw error instanceof Misuse ? error.at(spanOf(this.expression, node)) : error;
    }
  }

  #compute(node: ASTNode, bound: Binding | undefined): unknown {
    const of = (part: ASTNode): unknown => this.valueOf(part, bound);
    switch (node.op) {
      case 'value':
        return literalOf(node.args);
      case 'id':
        return this.#named(node.args, bound);
      case '.':
      case '.?':
      case '[]':
      case '[?]':
        return this.#member(node, bound, isOptionalChain(node)) ?? null;
      case 'list':
        return node.args.map(of);
      case 'map':
        return Object.fromEntries(node.args.map(([key, value]) => [asText(of(key)), of(value)]));
      case '?:':
        return of(asBoolean(of(node.args[0])) ? node.args[1] : node.args[2]);
      case '&&':
        return asBoolean(of(node.args[0])) && asBoolean(of(node.args[1]));
      case '||':
        return asBoolean(of(node.args[0])) || asBoolean(of(node.args[1]));
      case '!_':
        return !asBoolean(of(node.args));
      case '-_':
        return calculate('-', 0, of(node.args));
      case '+':
      case '-':
      case '*':
      case '/':
      case '%':
        return calculate(node.op, of(node.args[0]), of(node.args[1]));
      case 'call':
        return this.#call(node.args[0], node.args[1], bound);
      case 'rcall':
        return this.#call(node.args[0], [node.args[1], ...node.args[2]], bound);
      default:
        return comparisons[node.op](of(node.args[0]), of(node.args[1]));
    }
  }

  #lookUp(name: string, bound: Binding | undefined): unknown {
    for (let binding = bound; binding; binding = binding.outer) if (binding.name === name) return binding.value;
    return own(this.scope.facts, name);
  }

  #named(name: string, bound: Binding | undefined): unknown {
    const fact = this.#lookUp(name, bound);
    if (fact !== undefined) return fact;
    const constant = own(TYPE_CONSTANTS, name);
    if (constant !== undefined) return constant;
    throw new Misuse(`There is no "${name}" here.`, suggest(name, Object.keys(this.scope.facts)), 'missing-fact');
  }

  /** When `lenient`, whatever is missing along the way gives undefined. */
  #member(node: ASTNode, bound: Binding | undefined, lenient: boolean, deeply = false): unknown {
    if (lenient && node.op === 'id' && node.args === 'error') return this.#lookUp(node.args, bound);
    if (node.op !== '.' && node.op !== '.?' && node.op !== '[]' && node.op !== '[?]') return this.valueOf(node, bound);
    const condition = memberOf(node, 'conditions');
    if (condition !== undefined) return this.scope.condition(condition);
    const template = memberOf(node, 'templates');
    if (template !== undefined) return this.scope.template(template, []);

    const [ownerNode, keyNode] = node.args;
    const mayBeMissing = deeply || (lenient && ownerNode.op === 'id');
    const owner = mayBeMissing ? this.#member(ownerNode, bound, true, deeply) : this.valueOf(ownerNode, bound);
    const key = typeof keyNode === 'string' ? keyNode : this.valueOf(keyNode, bound);
    const found = isMap(owner)
      ? own(owner, asText(key))
      : Array.isArray(owner) && typeof key === 'number'
        ? owner[key]
        : undefined;
    if (found !== undefined || lenient) return found;

    const name = sourceOf(ownerNode);
    if (isMap(owner)) {
      const hint = `${suggest(asText(key), Object.keys(owner))} If it may be missing, test has(...) or read it with .? instead.`;
      throw new Misuse(`${name} has no "${asText(key)}".`, hint, 'missing-fact');
    }
    const what = Array.isArray(owner) ? `a list of ${owner.length}` : described(owner);
    throw new Misuse(
      `${name} is ${what}, so it has no ${JSON.stringify(key)}.`,
      'Test it first, or read it with .? instead.',
      'missing-fact',
    );
  }

  #call(name: string, parts: readonly ASTNode[], bound: Binding | undefined): unknown {
    const of = (part: ASTNode): unknown => this.valueOf(part, bound);
    const [first, second, third, fourth] = parts;
    const receiver = first?.op === 'id' ? first.args : undefined;
    if (receiver === 'templates') return this.scope.template(name, parts.slice(1).map(of));
    if (receiver === 'cel' && second?.op === 'id' && third && fourth) {
      return this.valueOf(fourth, { name: second.args, value: of(third), outer: bound });
    }
    if (name === 'has' && first) return this.#member(first, bound, true, true) !== undefined;
    if (name === 'hasValue' && first) return of(first) !== null;
    if ((name === 'orValue' || name === 'or') && first && second) return of(first) ?? of(second);

    const macro = macros.get(name);
    if (macro && first && second?.op === 'id' && third) {
      return this.#iterate(macro, of(first), second.args, fourth && third, fourth ?? third, bound);
    }
    const declared = functions.get(name);
    if (declared) return callFunction(name, declared, parts.map(of));
    throw new Misuse(`There is no function ${name}().`, suggest(name, functions.keys()), 'unknown-function');
  }

  #iterate(
    macro: Macro,
    over: unknown,
    name: string,
    filter: ASTNode | undefined,
    body: ASTNode,
    outer?: Binding,
  ): unknown {
    const items: unknown = isMap(over) ? Object.keys(over) : over;
    if (!Array.isArray(items)) throw new Misuse(`Cannot go through ${described(over)}.`, 'Give it a list or a map.');
    const kept = filter ? items.filter((value) => asBoolean(this.valueOf(filter, { name, value, outer }))) : items;
    return macro.run(kept, (value) => this.valueOf(body, { name, value, outer }));
  }
}

export function literalOf(literal: unknown): null | boolean | number | string {
  if (literal instanceof Uint8Array) return Buffer.from(literal).toString();
  if (literal === null || typeof literal === 'string' || typeof literal === 'boolean') return literal;
  return Number((literal as bigint).valueOf());
}
