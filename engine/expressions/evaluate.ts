import { isMap, own, setOwn } from '../data/json.js';
import { suggest } from '../errors/suggest.js';
import { type ASTNode, type Expression, isOptionalChain, memberOf, sourceOf, spanOf } from './expression.js';
import { callerOf, functions } from './functions.js';
import { type Macro, macros } from './macros.js';
import { Misuse } from './misuse.js';
import { type Arithmetic, asBoolean, calculate, comparisons, described } from './operators.js';
import type { Scope } from './scope.js';
import { asText } from './text-functions.js';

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

/** The values of the names that macros and `for` blocks have bound, innermost first. */
export interface Bound {
  readonly value: unknown;
  readonly outer: Bound | undefined;
}

type Run = (scope: Scope, bound?: Bound) => unknown;
type Member = Extract<ASTNode, { op: '.' | '.?' | '[]' | '[?]' }>;
type Operation = Exclude<ASTNode, Member | { op: 'value' | 'id' }>;

const compiled = new WeakMap<Expression, Run>();

/**
 * Evaluates the CEL library's syntax tree. The library's own evaluator has two kinds of number, and lets
 * `missing && false` be false; here a number is a number, evaluation goes left to right, and a failure points at its
 * place in the file.
 */
export function evaluate(expression: Expression, scope: Scope, bound?: Bound): unknown {
  let run = compiled.get(expression);
  if (!run) {
    run = new Compiler(expression, expression.bound ?? []).compile(expression.node);
    compiled.set(expression, run);
  }
  return run(scope, bound);
}

/** Turns a tree into closures, so that what depends only on the source is decided once and not for every item. */
class Compiler {
  constructor(
    private readonly expression: Expression,
    /** In the order of `Bound`. */
    private readonly names: readonly string[],
  ) {}

  compile(node: ASTNode): Run {
    switch (node.op) {
      case 'value': {
        const value = literalOf(node.args);
        return () => value;
      }
      case 'id':
        return this.#named(node, node.args);
      case '.':
      case '.?':
      case '[]':
      case '[?]':
        return this.#member(node, isOptionalChain(node), false, null);
      default:
        return this.#placed(node, this.#operation(node));
    }
  }

  /** Gives a misuse the place of the node that it came from. */
  #placed(node: ASTNode, run: Run): Run {
    return (scope, bound) => {
      try {
        return run(scope, bound);
      } catch (error) {
        throw error instanceof Misuse ? error.at(spanOf(this.expression, node)) : error;
      }
    };
  }

  #operation(node: Operation): Run {
    switch (node.op) {
      case 'list':
        return this.#all(node.args);
      case 'map': {
        const entries = node.args.map(([key, value]) => ({ key: this.compile(key), value: this.compile(value) }));
        return (scope, bound) => {
          const map = {};
          for (const { key, value } of entries) setOwn(map, asText(key(scope, bound)), value(scope, bound));
          return map;
        };
      }
      case '?:': {
        const [test, whenTrue, whenFalse] = node.args.map((part) => this.compile(part)) as [Run, Run, Run];
        return (scope, bound) => (asBoolean(test(scope, bound)) ? whenTrue : whenFalse)(scope, bound);
      }
      case '!_': {
        const operand = this.compile(node.args);
        return (scope, bound) => !asBoolean(operand(scope, bound));
      }
      case '-_': {
        const operand = this.compile(node.args);
        return (scope, bound) => calculate('-', 0, operand(scope, bound));
      }
      case 'call':
        return this.#call(node.args[0], node.args[1]);
      case 'rcall':
        return this.#call(node.args[0], [node.args[1], ...node.args[2]]);
      default:
        return binary(node.op, this.compile(node.args[0]), this.compile(node.args[1]));
    }
  }

  #all(nodes: readonly ASTNode[]): (scope: Scope, bound?: Bound) => unknown[] {
    const parts = nodes.map((node) => this.compile(node));
    return (scope, bound) => parts.map((part) => part(scope, bound));
  }

  #binding(name: string): Compiler {
    return new Compiler(this.expression, [name, ...this.names]);
  }

  #lookUp(name: string): Run {
    const depth = this.names.indexOf(name);
    if (depth === -1) return (scope) => scope.fact(name);
    return (_, bound) => {
      let binding = bound;
      for (let step = 0; step < depth; step += 1) binding = binding?.outer;
      return binding?.value;
    };
  }

  #named(node: ASTNode, name: string): Run {
    if (this.names.includes(name)) return this.#lookUp(name);
    const constant = own(TYPE_CONSTANTS, name);
    return (scope) => {
      const fact = scope.fact(name);
      if (fact !== undefined) return fact;
      if (constant !== undefined) return constant;
      const hint = suggest(name, Object.keys(scope.facts));
      throw new Misuse(`There is no "${name}" here.`, hint, 'missing-fact').at(spanOf(this.expression, node));
    };
  }

  /** When `lenient`, whatever is missing along the way gives `absent`. */
  #member(node: ASTNode, lenient: boolean, deeply: boolean, absent?: null): Run {
    if (lenient && node.op === 'id' && node.args === 'error') return this.#lookUp(node.args);
    if (node.op !== '.' && node.op !== '.?' && node.op !== '[]' && node.op !== '[?]') return this.compile(node);
    const condition = memberOf(node, 'conditions');
    if (condition !== undefined) return this.#placed(node, (scope) => scope.condition(condition));
    const template = memberOf(node, 'templates');
    if (template !== undefined) return this.#placed(node, (scope) => scope.template(template, []));

    const [ownerNode, keyNode] = node.args;
    const mayBeMissing = deeply || (lenient && ownerNode.op === 'id');
    const ownerOf = mayBeMissing ? this.#member(ownerNode, true, deeply) : this.compile(ownerNode);
    const keyOf = typeof keyNode === 'string' ? () => keyNode : this.compile(keyNode);
    return (scope, bound) => {
      const owner = ownerOf(scope, bound);
      const key = keyOf(scope, bound);
      const found = Array.isArray(owner) ? itemAt(owner, key) : isMap(owner) ? own(owner, asText(key)) : undefined;
      if (found !== undefined) return found;
      if (lenient) return absent;
      throw missingMember(node, owner, key).at(spanOf(this.expression, node));
    };
  }

  #call(name: string, parts: readonly ASTNode[]): Run {
    const [first, second, third, fourth] = parts;
    const receiver = first?.op === 'id' ? first.args : undefined;
    if (receiver === 'templates') {
      const values = this.#all(parts.slice(1));
      return (scope, bound) => scope.template(name, values(scope, bound));
    }
    if (receiver === 'cel' && second?.op === 'id' && third && fourth) {
      const [value, body] = [this.compile(third), this.#binding(second.args).compile(fourth)];
      return (scope, outer) => body(scope, { value: value(scope, outer), outer });
    }
    if (name === 'policyOf' && first) {
      const playbook = this.compile(first);
      return (scope, bound) => scope.policyOf(asText(playbook(scope, bound)));
    }
    if (name === 'has' && first) {
      const member = this.#member(first, true, true);
      return (scope, bound) => member(scope, bound) !== undefined;
    }
    if (name === 'hasValue' && first) {
      const value = this.compile(first);
      return (scope, bound) => value(scope, bound) !== null;
    }
    if ((name === 'orValue' || name === 'or') && first && second) {
      const [value, otherwise] = [this.compile(first), this.compile(second)];
      return (scope, bound) => value(scope, bound) ?? otherwise(scope, bound);
    }

    const macro = macros.get(name);
    if (macro && first && second?.op === 'id' && third) {
      const inside = this.#binding(second.args);
      return iterate(macro, this.compile(first), fourth && inside.compile(third), inside.compile(fourth ?? third));
    }
    const declared = functions.get(name);
    if (declared) {
      const [call, values] = [callerOf(name, declared), this.#all(parts)];
      return (scope, bound) => call(values(scope, bound));
    }
    return () => {
      throw new Misuse(`There is no function ${name}().`, suggest(name, functions.keys()), 'unknown-function');
    };
  }
}

function binary(operator: '&&' | '||' | Arithmetic | keyof typeof comparisons, left: Run, right: Run): Run {
  switch (operator) {
    case '&&':
      return (scope, bound) => asBoolean(left(scope, bound)) && asBoolean(right(scope, bound));
    case '||':
      return (scope, bound) => asBoolean(left(scope, bound)) || asBoolean(right(scope, bound));
    case '+':
    case '-':
    case '*':
    case '/':
    case '%':
      return (scope, bound) => calculate(operator, left(scope, bound), right(scope, bound));
    default: {
      const compare = comparisons[operator];
      return (scope, bound) => compare(left(scope, bound), right(scope, bound));
    }
  }
}

function iterate(macro: Macro, list: Run, filter: Run | undefined, body: Run): Run {
  return (scope, outer) => {
    const over = list(scope, outer);
    const items: unknown = isMap(over) ? Object.keys(over) : over;
    if (!Array.isArray(items)) throw new Misuse(`Cannot go through ${described(over)}.`, 'Give it a list or a map.');
    const kept = filter ? items.filter((value) => asBoolean(filter(scope, { value, outer }))) : items;
    return macro.run(kept, (value) => body(scope, { value, outer }));
  };
}

function itemAt(list: readonly unknown[], key: unknown): unknown {
  return typeof key === 'number' ? list[key] : undefined;
}

function missingMember(node: Member, owner: unknown, key: unknown): Misuse {
  const name = sourceOf(node.args[0]);
  if (isMap(owner)) {
    const hint = `${suggest(asText(key), Object.keys(owner))} If it may be missing, test has(...) or read it with .? instead.`;
    return new Misuse(`${name} has no "${asText(key)}".`, hint, 'missing-fact');
  }
  const what = Array.isArray(owner) ? `a list of ${owner.length}` : described(owner);
  const hint = 'Test it first, or read it with .? instead.';
  return new Misuse(`${name} is ${what}, so it has no ${JSON.stringify(key)}.`, hint, 'missing-fact');
}

export function literalOf(literal: unknown): null | boolean | number | string {
  if (literal instanceof Uint8Array) return Buffer.from(literal).toString();
  if (literal === null || typeof literal === 'string' || typeof literal === 'boolean') return literal;
  return Number((literal as bigint).valueOf());
}
