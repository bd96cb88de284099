import { own } from '../data/json.js';
import type { Span } from '../errors/problem.js';
import { closest, suggest } from '../errors/suggest.js';
import { literalOf, TYPE_CONSTANTS } from '../expressions/evaluate.js';
import {
  type ASTNode,
  type Expression,
  fixedKeyOf,
  fixedPathOf,
  isOptionalChain,
  memberOf,
  policyOwnerOf,
  sourceOf,
  spanOf,
} from '../expressions/expression.js';
import { functions } from '../expressions/functions.js';
import { macros } from '../expressions/macros.js';
import { isMadeUp } from '../playbook/made-up-names.js';
import type { Playbook } from '../playbook/playbook.js';
import { OPERATOR_NAMES } from '../rules/rule-operators.js';
import { typesOfPolicy } from './declared-types.js';
import { checkArguments, checkBoolean, checkLeaf, wrongArguments, wrongType } from './operand-types.js';
import { optionalFactOf, type Presence } from './presence.js';
import { resultOfArithmetic, resultOfFunction, resultOfMacro } from './result-types.js';
import { binding, knowing, type Mistake, type Observer, type Surroundings } from './surroundings.js';
import {
  ANY,
  BOOL,
  FAILURE,
  isKnown,
  itemTypeOf,
  listOf,
  lookupOf,
  NEVER,
  NUMBER,
  TEXT,
  typeOfLiteral,
  union,
  type ValueType,
  valueTypeOf,
  wordsFor,
} from './value-type.js';

/** What an expression needs of the playbook around it. */
interface Checker {
  readonly playbook: Playbook;
  readonly presence: Presence;
  readonly used: Set<string>;
  readonly observer?: Observer;
  report(span: () => Span, mistake: Mistake): void;
  namedCondition(name: string, span: () => Span, around: Surroundings): ValueType;
  template(name: string, given: readonly ValueType[], span: () => Span, around: Surroundings): ValueType;
}

type Member = Extract<ASTNode, { op: '.' | '.?' | '[]' | '[?]' }>;

const isFact = ({ op }: ASTNode): boolean => ['id', '.', '.?', '[]', '[?]'].includes(op);

const SECTION_NOUNS: Record<string, string> = { inputs: 'input', policy: 'policy', vars: 'var', steps: 'state' };
const ELSEWHERE: Record<string, string> = {
  result: "`result` is this state's own, once it has acted. Read another state's as steps.<state>.",
  item: '`item` exists in a table, and in the `with` and `until` of a state that has `each`.',
  end: 'No block is open here. Open one with ${{ if … }} or ${{ for … }}, or remove this ${{ end }}.',
  retry:
    '`retry` exists in the work of a state that has `retry` and, unless it has `each`, in its `set`, `say` and rules.',
  vars: 'The first values of vars can read inputs, policy and run.',
  steps: 'The first values of vars can read inputs, policy and run.',
};

function hintForField(owner: ASTNode, key: string, following: string, fields: readonly string[]): string {
  const dashed = key + (/^[\w-]+/.exec(following)?.[0] ?? '');
  return fields.includes(dashed) ? `A dash subtracts. Write ${sourceOf(owner)}['${dashed}'].` : suggest(key, fields);
}

/** The type of each part of one expression. It mirrors `evaluate`. */
export class ExpressionTyper {
  constructor(
    private readonly checker: Checker,
    private readonly expression: Expression,
  ) {}

  typeOf(node: ASTNode, around: Surroundings, isTested = false): ValueType {
    this.checker.observer?.(node, around);
    const path = fixedPathOf(node);
    if (path?.[0] === 'policy') this.checker.playbook.policyReads.add(path.join('.'));
    if (path) this.checker.used.add(path.slice(0, 2).join('.'));
    return this.#compute(node, around, isTested);
  }

  #compute(node: ASTNode, around: Surroundings, isTested: boolean): ValueType {
    const of = (part: ASTNode): ValueType => this.typeOf(part, around);
    const given = (test: ASTNode, truth: boolean): Surroundings =>
      knowing(around, this.checker.presence.afterNode(test, truth));
    switch (node.op) {
      case 'value':
        return typeOfLiteral(literalOf(node.args));
      case 'id':
        return this.#named(node, around, isTested);
      case '.':
      case '.?':
      case '[]':
      case '[?]':
        return this.#member(node, around, isTested);
      case 'list':
        return listOf(node.args.map(of).reduce(union, NEVER));
      case 'map':
        return this.#map(node.args, around);
      case '?:': {
        const [test, whenTrue, whenFalse] = node.args;
        this.#boolean(test, around);
        return union(this.typeOf(whenTrue, given(test, true)), this.typeOf(whenFalse, given(test, false)));
      }
      case '&&':
      case '||':
        this.#boolean(node.args[0], around);
        return this.#boolean(node.args[1], given(node.args[0], node.op === '&&'));
      case '!_':
        return this.#boolean(node.args, around);
      case '-_':
        return this.#arithmetic(node, '-', NUMBER, of(node.args));
      case '+':
      case '-':
      case '*':
      case '/':
      case '%':
        return this.#arithmetic(node, node.op, of(node.args[0]), of(node.args[1]));
      case 'call':
        return this.#call(node, node.args[0], node.args[1], around);
      case 'rcall':
        return this.#call(node, node.args[0], [node.args[1], ...node.args[2]], around);
      default:
        this.#report(node, checkLeaf(OPERATOR_NAMES[node.op], of(node.args[0]), of(node.args[1])));
        return BOOL;
    }
  }

  #span(node: ASTNode): () => Span {
    return () => spanOf(this.expression, node);
  }

  #report(node: ASTNode, mistake: Mistake | undefined): ValueType {
    if (mistake) this.checker.report(this.#span(node), mistake);
    // Not `any`, which would spread to the var that this is stored in and hide the mistake.
    return NEVER;
  }

  #boolean(node: ASTNode, around: Surroundings): ValueType {
    this.#report(node, checkBoolean(this.typeOf(node, around)));
    return BOOL;
  }

  #arithmetic(node: ASTNode, operator: string, left: ValueType, right: ValueType): ValueType {
    const result = resultOfArithmetic(operator, left, right);
    if (result) return result;
    const message = `Cannot apply ${operator} to ${wordsFor(left)} and ${wordsFor(right)}.`;
    return this.#report(node, wrongType(message, 'Convert one side with string(), int() or double().'));
  }

  #named(node: Extract<ASTNode, { op: 'id' }>, around: Surroundings, isTested: boolean): ValueType {
    const name = node.args;
    const type = own(around.bound ?? {}, name) ?? own(around.names, name);
    if (name === 'error' && type === FAILURE && !isTested && !around.present.includes(name))
      around.onRead?.(name, this.#span(node));
    if (type) return type;
    if (Object.hasOwn(TYPE_CONSTANTS, name)) return TEXT;
    const section = Object.keys(SECTION_NOUNS).find((root) => {
      const map = around.names[root];
      return map?.kind === 'map' && Object.hasOwn(map.fields, name);
    });
    const known = [...Object.keys({ ...around.bound, ...around.names }), 'conditions', 'templates'];
    const hint =
      own(ELSEWHERE, name) ??
      (section ? `Did you mean "${section}.${name}"?` : `${suggest(name, known)} Text needs quotes: '${name}'.`);
    return this.#report(node, { code: 'unknown-name', message: `There is no "${name}" here.`, hint });
  }

  #member(node: Member, around: Surroundings, isTested: boolean): ValueType {
    const condition = memberOf(node, 'conditions');
    if (condition !== undefined) return this.checker.namedCondition(condition, this.#span(node), around);
    const template = memberOf(node, 'templates');
    if (template !== undefined) return this.checker.template(template, [], this.#span(node), around);

    const [ownerNode, keyNode] = node.args;
    const key = fixedKeyOf(keyNode);
    const isOwnerTested = isTested || (ownerNode.op === 'id' && isOptionalChain(node));
    // Only the whole of `policy.limits.files` is a read, not `policy.limits` on the way to it.
    const owner = fixedPathOf(node)
      ? this.#compute(ownerNode, around, isOwnerTested)
      : this.typeOf(ownerNode, around, isOwnerTested);
    if (typeof keyNode !== 'string') this.typeOf(keyNode, around);
    if (!isKnown(owner)) return owner.kind === 'any' ? ANY : NEVER;
    if (key === undefined && owner.kind === 'list') return owner.item;
    if (owner.kind !== 'map') {
      const hint =
        key === 'length'
          ? 'Use size(...).'
          : owner.kind === 'list'
            ? `Pick an item with [0], or use .map(x, x.${key}).`
            : 'Only a map has fields.';
      const message = `${sourceOf(ownerNode)} is ${wordsFor(owner)}, so it has no "${key ?? 'items'}".`;
      return this.#report(node, wrongType(message, hint));
    }
    if (key === undefined) return valueTypeOf(owner);

    const mayBeMissing = isTested || isOptionalChain(node);
    const field = own(owner.fields, key) ?? owner.rest;
    if (field) {
      const fact = optionalFactOf(node);
      if (fact && owner.declared && !mayBeMissing && !around.present.includes(fact))
        around.onRead?.(fact, this.#span(node));
      return field;
    }
    if (mayBeMissing && !owner.declared) return ANY;
    const noun = ownerNode.op === 'id' ? own(SECTION_NOUNS, ownerNode.args) : undefined;
    const message = noun ? `There is no ${noun} "${key}".` : `${sourceOf(ownerNode)} has no field "${key}".`;
    const span = (): Span =>
      this.expression.locate(typeof keyNode === 'string' ? node.end - key.length : keyNode.start, node.end);
    this.checker.report(span, {
      code: `unknown-${noun ?? 'field'}`,
      message,
      hint: hintForField(
        ownerNode,
        key,
        node.input.slice(node.end),
        Object.keys(owner.fields).filter((name) => noun !== 'state' || !isMadeUp(name)),
      ),
      isWarning: owner.open && (mayBeMissing || !closest(key, Object.keys(owner.fields))),
    });
    return ANY;
  }

  #map(entries: readonly [ASTNode, ASTNode][], around: Surroundings): ValueType {
    const typed = entries.map(([key, value]) => {
      this.typeOf(key, around);
      return [key.op === 'value' ? String(key.args) : undefined, this.typeOf(value, around)] as const;
    });
    if (typed.length > 0 && typed.every(([key]) => key !== undefined))
      return { kind: 'map', fields: Object.fromEntries(typed) };
    return lookupOf(typed.map(([, type]) => type).reduce(union, NEVER));
  }

  /** The map is not a declared one, so that `.?` can read a key which an older copy of the playbook lacks. */
  #policyOf(node: ASTNode): ValueType {
    const name = policyOwnerOf(node);
    if (name === undefined) {
      return this.#report(
        node,
        wrongArguments("policyOf() takes a playbook's name in quotes.", "Write policyOf('name')."),
      );
    }
    // The loader reports a playbook that does not exist.
    const owner = this.checker.playbook.consulted.get(name);
    return owner ? { kind: 'map', fields: typesOfPolicy(owner) } : ANY;
  }

  #call(node: ASTNode, name: string, parts: readonly ASTNode[], around: Surroundings): ValueType {
    const of = (part: ASTNode): ValueType => this.typeOf(part, around);
    const [first, second, third, fourth] = parts;
    const receiver = first?.op === 'id' ? first.args : undefined;
    if (receiver === 'templates') return this.checker.template(name, parts.slice(1).map(of), this.#span(node), around);
    if (receiver === 'cel' && second?.op === 'id' && third && fourth)
      return this.typeOf(fourth, binding(around, second.args, of(third)));
    if (name === 'policyOf') return this.#policyOf(node);
    if (name === 'has' && (node.op === 'rcall' || parts.length !== 1 || !first || !isFact(first))) {
      this.#report(
        node,
        wrongArguments('has() takes one field that may be missing.', "Write has(map.key), or 'key' in map."),
      );
      return BOOL;
    }
    if ((name === 'has' || name === 'hasValue') && first) return this.typeOf(first, around, name === 'has') && BOOL;
    if ((name === 'orValue' || name === 'or') && first && second) return union(of(first), of(second));

    const macro = macros.get(name);
    if (macro) {
      if (!first || second?.op !== 'id' || !third || (fourth && name !== 'map')) {
        return this.#report(
          node,
          wrongArguments(`${name}() takes a name and an expression.`, `Write list.${name}(x, ...).`),
        );
      }
      const over = of(first);
      if (isKnown(over) && over.kind !== 'list' && over.kind !== 'map') {
        this.#report(first, wrongType(`Cannot go through ${wordsFor(over)}.`, 'Give it a list or a map.'));
      }
      const inside = binding(around, second.args, itemTypeOf(over));
      if (fourth) this.#boolean(third, inside);
      const body = macro.bodyIsCondition ? this.#boolean(third, inside) : this.typeOf(fourth ?? third, inside);
      return resultOfMacro(name, itemTypeOf(over), body);
    }

    const given = parts.map(of);
    const declared = functions.get(name);
    if (!declared) {
      const hint = suggest({ length: 'size', len: 'size', includes: 'contains' }[name] ?? name, [
        ...functions.keys(),
        ...macros.keys(),
        'policyOf',
      ]);
      return this.#report(node, { code: 'unknown-function', message: `There is no function ${name}().`, hint });
    }
    this.#report(node, checkArguments(name, given));
    return resultOfFunction(name, declared, given);
  }
}
