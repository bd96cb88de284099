import { mapValues } from '../data/json.js';
import type { Span } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import type { Expression } from '../expressions/expression.js';
import type { Value } from '../expressions/value.js';
import type { Playbook, Template } from '../playbook/playbook.js';
import type { Condition } from '../rules/condition.js';
import { TextCheck } from './check-text.js';
import { ExpressionTyper } from './expression-typer.js';
import { checkLeaf, wrongArguments } from './operand-types.js';
import { Presence } from './presence.js';
import { knowing, type Mistake, naming, type Observer, type Surroundings } from './surroundings.js';
import { checkUnevaluated } from './unevaluated.js';
import {
  ANY,
  BOOL,
  listOf,
  lookupOf,
  NEVER,
  settled,
  TEXT,
  typeOfLiteral,
  union,
  type ValueType,
} from './value-type.js';

const IGNORE = (): void => {};

/**
 * Gives the types of one playbook's values and conditions, and reports what cannot work.
 * With no `report` it does not look inside what has only one type.
 */
export class TypeChecker {
  readonly presence: Presence;
  /** The facts that have been read, and the conditions and templates that have been checked where they are used. */
  readonly used = new Set<string>();
  observer?: Observer;
  readonly #inside: string[] = [];

  constructor(
    readonly playbook: Playbook,
    /** The span is a function because working one out is slow, and most are never needed. */
    readonly report: (span: () => Span, mistake: Mistake) => void = IGNORE,
  ) {
    this.presence = new Presence(playbook.conditions);
  }

  expression(expression: Expression, around: Surroundings): ValueType {
    return new ExpressionTyper(this, expression).typeOf(expression.node, around);
  }

  value(value: Value, around: Surroundings): ValueType {
    switch (value.kind) {
      case 'literal':
        if (typeof value.value === 'string') this.#text(value.value, value.span, around);
        return typeOfLiteral(value.value);
      case 'expression':
        return settled(this.expression(value.expression, around));
      case 'text':
        if (this.report !== IGNORE)
          new TextCheck(this, (text, here) => this.#text(text, value.span, here)).parts(value.parts, around);
        return TEXT;
      case 'list':
        return listOf(value.items.map((item) => this.value(item, around)).reduce(union, NEVER));
      case 'map':
        return Object.keys(value.entries).length === 0
          ? lookupOf(NEVER)
          : { kind: 'map', fields: mapValues(value.entries, (entry) => this.value(entry, around)) };
      case 'broken':
        return ANY;
    }
  }

  #text(text: string, span: Span, around: Surroundings): void {
    if (this.report === IGNORE) return;
    const mistake = checkUnevaluated(text, around, this.playbook.templates);
    if (mistake) this.report(() => span, mistake);
  }

  condition(condition: Condition | undefined, around: Surroundings): void {
    switch (condition?.kind) {
      case 'all':
      case 'any': {
        let here = around;
        for (const part of condition.parts) {
          this.condition(part, here);
          here = knowing(here, this.presence.after(part, condition.kind === 'all'));
        }
        break;
      }
      case 'not':
        this.condition(condition.part, around);
        break;
      case 'named':
        this.namedCondition(condition.name, condition.span, around);
        break;
      case 'leaf': {
        const mistake = checkLeaf(
          condition.operator,
          this.expression(condition.fact, around),
          this.#comparedTo(condition.value, around),
        );
        if (mistake) this.report(condition.span, mistake);
      }
    }
  }

  #comparedTo(value: Value, around: Surroundings): ValueType {
    if (value.kind === 'expression') return this.expression(value.expression, around);
    // In an expression, quotes have already said that text is meant.
    return value.kind === 'literal' && !value.keySpan ? typeOfLiteral(value.value) : this.value(value, around);
  }

  namedCondition(name: string, span: () => Span, around: Surroundings): ValueType {
    if (this.report === IGNORE) return BOOL;
    this.#enter('condition', this.playbook.conditions, name, span, (condition) =>
      this.condition(condition, { ...around, bound: {} }),
    );
    return BOOL;
  }

  template(name: string, given: readonly ValueType[], span: () => Span, around: Surroundings): ValueType {
    const typeOf = ({ params, value }: Template): ValueType => {
      if (params.length !== given.length) {
        const hint = `Write templates.${name}${params.length > 0 ? `(${params.join(', ')})` : ''}.`;
        this.report(
          span,
          wrongArguments(`The template "${name}" takes ${params.length} values, not ${given.length}.`, hint),
        );
      }
      const names = Object.fromEntries(params.map((param, index) => [param, given[index] ?? ANY]));
      return this.value(value, naming({ ...around, bound: {} }, names));
    };
    return this.#enter('template', this.playbook.templates, name, span, typeOf) ?? ANY;
  }

  #enter<Entry, Result>(
    noun: string,
    entries: ReadonlyMap<string, Entry>,
    name: string,
    span: () => Span,
    check: (entry: Entry) => Result,
  ): Result | undefined {
    const entry = entries.get(name);
    const path = `${noun}s.${name}`;
    if (!entry) {
      this.report(span, {
        code: `unknown-${noun}`,
        message: `There is no ${noun} "${name}".`,
        hint: suggest(name, entries.keys()),
      });
      return undefined;
    }
    if (this.#inside.includes(path)) {
      const circle = [...this.#inside.slice(this.#inside.indexOf(path)), path].join(' → ');
      this.report(span, {
        code: `circular-${noun}`,
        message: `This ${noun} uses itself: ${circle}.`,
        hint: 'Break the circle.',
      });
      return undefined;
    }
    this.used.add(path);
    this.#inside.push(path);
    const result = check(entry);
    this.#inside.pop();
    return result;
  }
}
