import { type ASTNode, memberOf } from '../expressions/expression.js';
import type { Condition } from '../rules/condition.js';
import type { NamedConditions } from '../rules/decide.js';

/** `steps.x` or `inputs.x`, when the node reads something inside one. These are the facts that may be missing. */
export function optionalFactOf(node: ASTNode): string | undefined {
  for (const root of ['steps', 'inputs']) {
    const name = memberOf(node, root);
    if (name !== undefined) return `${root}.${name}`;
  }
  return undefined;
}

function rootFactOf(node: ASTNode): string[] {
  const fact = optionalFactOf(node);
  if (fact) return [fact];
  if (node.op === 'id') return node.args === 'error' ? ['error'] : [];
  return node.op === '.' || node.op === '.?' || node.op === '[]' ? rootFactOf(node.args[0]) : [];
}

function both(one: readonly string[], other: readonly string[]): string[] {
  return one.filter((fact) => other.includes(fact));
}

/** Works out which facts must be present, given that a test came out true or false. */
export class Presence {
  readonly #inside = new Set<string>();

  constructor(private readonly conditions: NamedConditions) {}

  afterNode(node: ASTNode, truth: boolean): string[] {
    switch (node.op) {
      case '!_':
        return this.afterNode(node.args, !truth);
      case '&&':
      case '||': {
        const [left = [], right = []] = node.args.map((part) => this.afterNode(part, truth));
        return (node.op === '&&') === truth ? [...left, ...right] : both(left, right);
      }
      case 'call':
        return truth && node.args[0] === 'has' ? node.args[1].flatMap(rootFactOf) : [];
      case 'rcall':
        return truth && node.args[0] === 'hasValue' ? rootFactOf(node.args[1]) : [];
      case '==':
      case '!=': {
        const [left, right] = node.args[0].op === 'value' ? [node.args[1], node.args[0]] : node.args;
        return right.op === 'value' ? this.#afterComparison(left, right.args, (node.op === '==') === truth) : [];
      }
      default: {
        const name = memberOf(node, 'conditions');
        return name === undefined ? [] : this.#afterNamed(name, truth);
      }
    }
  }

  after(condition: Condition | undefined, truth: boolean): string[] {
    switch (condition?.kind) {
      case 'all':
      case 'any': {
        const parts = condition.parts.map((part) => this.after(part, truth));
        return (condition.kind === 'all') === truth || parts.length === 0 ? parts.flat() : parts.reduce(both);
      }
      case 'not':
        return this.after(condition.part, !truth);
      case 'named':
        return this.#afterNamed(condition.name, truth);
      case 'leaf': {
        const { fact, operator, value } = condition;
        if (operator !== 'is' && operator !== 'equal' && operator !== 'notEqual') return [];
        const isEqual = (operator !== 'notEqual') === truth;
        if (value.kind === 'literal') return this.#afterComparison(fact.node, value.value, isEqual);
        const isMirrored = fact.node.op === 'value' && value.kind === 'expression';
        return isMirrored ? this.#afterComparison(value.expression.node, fact.node.args, isEqual) : [];
      }
      default:
        return [];
    }
  }

  /** For each rule, what is known when its `when` is tried, and when it fires. */
  throughRules(rules: readonly { readonly when?: Condition }[]): { tried: string[]; fired: string[] }[] {
    let known: string[] = [];
    return rules.map(({ when }) => {
      const tried = known;
      known = [...known, ...this.after(when, false)];
      return { tried, fired: [...tried, ...this.after(when, true)] };
    });
  }

  #afterComparison(node: ASTNode, literal: unknown, isEqual: boolean): string[] {
    if (typeof literal === 'boolean') return this.afterNode(node, literal === isEqual);
    return (literal === null) === isEqual ? [] : rootFactOf(node);
  }

  #afterNamed(name: string, truth: boolean): string[] {
    if (this.#inside.has(name)) return [];
    this.#inside.add(name);
    const facts = this.after(this.conditions.get(name), truth);
    this.#inside.delete(name);
    return facts;
  }
}
