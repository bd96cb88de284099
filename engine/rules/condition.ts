import type { Problems, Span } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import { literalOf } from '../expressions/evaluate.js';
import { type ASTNode, type Expression, memberOf, parseExpression, spanOf } from '../expressions/expression.js';
import type { Comparison } from '../expressions/operators.js';
import { compileValue, type Value } from '../expressions/value.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, locatedText, spanInside } from '../source/located.js';
import { FUNCTION_OPERATORS, findOperator, OPERATOR_NAMES, operatorNames } from './rule-operators.js';

/** A json-rules-engine condition, whether it was written as one or as an expression. */
export type Condition =
  | { readonly kind: 'all' | 'any'; readonly parts: readonly Condition[] }
  | { readonly kind: 'not'; readonly part: Condition }
  | { readonly kind: 'named'; readonly name: string; readonly span: () => Span }
  | { readonly kind: 'broken' }
  | Leaf;

export interface Leaf {
  readonly kind: 'leaf';
  readonly fact: Expression;
  readonly operator: string;
  readonly compare: Comparison;
  readonly value: Value;
  readonly span: () => Span;
}

const BROKEN: Condition = { kind: 'broken' };
const FORMS = ['all', 'any', 'not', 'condition', 'fact'];

export function compileCondition(node: Located, problems: Problems): Condition {
  if (typeof node.value === 'string' || typeof node.value === 'boolean') {
    const expression = parseBare(node, String(node.value), problems);
    return expression ? fromExpression(expression, node.span) : BROKEN;
  }
  refuseMixedForms(node, problems);
  for (const kind of ['all', 'any'] as const) {
    const parts = child(node, kind);
    if (parts) return { kind, parts: itemsOf(parts).map((part) => compileCondition(part, problems)) };
  }
  const negated = child(node, 'not');
  if (negated) return { kind: 'not', part: compileCondition(negated, problems) };
  const named = child(node, 'condition');
  if (named) return { kind: 'named', name: String(named.value), span: () => named.span };
  return compileLeaf(node, problems);
}

function refuseMixedForms(node: Located, problems: Problems): void {
  const formOf = (key: string): string => (['path', 'operator', 'value'].includes(key) ? 'fact' : key);
  const written = [...entriesOf(node)].filter(([key]) => FORMS.includes(formOf(key)));
  const first = written[0]?.[0] ?? '';
  const second = written.find(([key]) => formOf(key) !== formOf(first));
  if (!second) return;
  const message = `This condition has both "${first}" and "${second[0]}", and one would be ignored.`;
  problems.error(keySpanOf(second[1]), 'misplaced-key', message, 'Make each an item of one "all" or "any".');
}

/** An expression where no `${{ }}` is needed, though people write them from habit. */
function parseBare(node: Located, text: string, problems: Problems): Expression | undefined {
  const source = text.replace(/^(\s*)\$\{\{((?:(?!\$\{\{).)*)\}\}\s*$/s, '$1   $2');
  return parseExpression(source, (start, end) => spanInside(node.span, text, start, end), problems);
}

function compileFact(node: Located, problems: Problems): Expression | undefined {
  const fact = child(node, 'fact');
  const name = locatedText(fact);
  if (!fact || name === undefined) return undefined;
  const path = locatedText(child(node, 'path'))?.replace(/^\$/, '') ?? '';
  return parseBare(fact, /^\w/.test(path) ? `${name}.${path}` : name + path, problems);
}

function compileLeaf(node: Located, problems: Problems): Condition {
  const fact = compileFact(node, problems);
  const [operatorNode, valueNode] = [child(node, 'operator'), child(node, 'value')];
  const operator = locatedText(operatorNode);
  if (!operatorNode || operator === undefined || !valueNode) return BROKEN;
  const compare = findOperator(operator);
  if (!compare) {
    const meant = OPERATOR_NAMES[operator as 'in'] ?? operator.replace(/.*:/, '');
    const hint = suggest(meant, operatorNames);
    problems.error(operatorNode.span, 'unknown-operator', `There is no operator "${operator}".`, hint);
  }
  const otherFact = compileFact(valueNode, problems);
  const value: Value = otherFact
    ? { kind: 'expression', expression: otherFact, span: valueNode.span }
    : compileValue(valueNode, problems);
  return fact && compare ? { kind: 'leaf', fact, operator, compare, value, span: () => node.span } : BROKEN;
}

/** `&&`, `||` and `!` become `all`, `any` and `not`, and each comparison becomes a leaf. */
function fromExpression(expression: Expression, whole: Span): Condition {
  const { node } = expression;
  const part = (inner: ASTNode): Condition => fromExpression({ ...expression, node: inner }, whole);
  const span = (): Span => spanOf(expression);
  const leaf = (fact: ASTNode, operator: string, other?: ASTNode): Leaf => ({
    kind: 'leaf',
    fact: { ...expression, node: fact },
    operator,
    compare: findOperator(operator) as Comparison,
    value:
      other && other.op !== 'value'
        ? { kind: 'expression', expression: { ...expression, node: other }, span: whole }
        : { kind: 'literal', value: other ? literalOf(other.args) : true, span: whole },
    span,
  });

  switch (node.op) {
    case '&&':
    case '||': {
      const kind = node.op === '&&' ? 'all' : 'any';
      return { kind, parts: node.args.map(part).flatMap((one) => (one.kind === kind ? one.parts : [one])) };
    }
    case '!_':
      return { kind: 'not', part: part(node.args) };
    case '==':
    case '!=':
    case '<':
    case '<=':
    case '>':
    case '>=':
    case 'in':
      return leaf(node.args[0], OPERATOR_NAMES[node.op], node.args[1]);
    case 'rcall': {
      const [name, receiver, values] = node.args;
      const isTemplate = receiver.op === 'id' && receiver.args === 'templates';
      if (FUNCTION_OPERATORS.includes(name) && values.length === 1 && !isTemplate)
        return leaf(receiver, name, values[0]);
    }
  }
  const name = memberOf(node, 'conditions');
  return name === undefined ? leaf(node, 'is') : { kind: 'named', name, span };
}
