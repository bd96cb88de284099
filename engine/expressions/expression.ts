import { type ASTNode, Environment, ParseError } from '@marcbachmann/cel-js';
import type { Problems, Span } from '../errors/problem.js';

export type { ASTNode };

/** A parsed CEL expression, or a part of one. */
export interface Expression {
  readonly node: ASTNode;
  /** Where a stretch of the expression's source stands in its file. */
  readonly locate: (start: number, end: number) => Span;
  /** The names that the `for` blocks around it bind, innermost first. */
  readonly bound?: readonly string[];
}

export const cel = new Environment({
  unlistedVariablesAreDyn: true,
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
});

const STRING_OR_PARENTHESIS = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]/gs;
const OTHER_LANGUAGES: [RegExp, string][] = [
  [/^\s*(elif|elsif|elseif)\b/, 'Write ${{ else if … }}.'],
  [/^\s*end\s+(if|for)\b/, 'Every block is closed by ${{ end }} alone.'],
  [/\s(and|or)\s|(^|\s)not\s/, 'Write &&, || and ! for and, or and not.'],
  [/===|!==|[^=!<>]=[^=]/, 'Compare with == and !=.'],
  [/\?\./, 'A field that may be missing is read with .? as in a.?b.orValue(0).'],
  [/\$\{\{/, 'This is already an expression: leave out the inner ${{ }}.'],
];

export function parseExpression(
  source: string,
  locate: Expression['locate'],
  problems: Problems,
): Expression | undefined {
  try {
    return { node: cel.parse(source).ast, locate };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const { start, end } = error.range ?? { start: 0, end: source.length };
    const code = source.replace(STRING_OR_PARENTHESIS, '');
    const hint =
      OTHER_LANGUAGES.find(([habit]) => habit.test(code))?.[1] ?? 'Expressions are CEL, as in vars.n + 1 < 3.';
    const reason = error.summary.replace('Unexpected token: EOF', 'It ends too soon');
    problems.error(locate(start, end), 'expression-syntax', `This expression does not parse. ${reason}.`, hint);
    return undefined;
  }
}

export function spanOf({ node, locate }: Expression, part: ASTNode = node): Span {
  return locate(part.start, part.end);
}

/** The source of a node on one line. The parser's ranges leave out the parentheses at either end. */
export function sourceOf(node: ASTNode): string {
  const text = node.input.slice(node.start, node.end).replace(/\s*\n\s*/g, ' ');
  let depth = 0;
  let lowest = 0;
  for (const [token] of text.matchAll(STRING_OR_PARENTHESIS)) {
    if (token === '(') depth += 1;
    if (token === ')') lowest = Math.min(lowest, --depth);
  }
  return `${'('.repeat(-lowest)}${text}${')'.repeat(depth - lowest)}`;
}

/** `name` in `root.name` or `root['name']`, when the node is one of those. */
export function memberOf(node: ASTNode, root: string): string | undefined {
  if (node.op !== '.' && node.op !== '.?' && node.op !== '[]') return undefined;
  const [owner, key] = node.args;
  return owner.op === 'id' && owner.args === root ? fixedKeyOf(key) : undefined;
}

/** `a.b['c']` as [a, b, c], when the node is a name followed only by fixed keys. */
export function fixedPathOf(node: ASTNode): string[] | undefined {
  if (node.op === 'id') return [node.args];
  if (node.op !== '.' && node.op !== '.?' && node.op !== '[]' && node.op !== '[?]') return undefined;
  const [owner, key] = [fixedPathOf(node.args[0]), fixedKeyOf(node.args[1])];
  return owner && key !== undefined ? [...owner, key] : undefined;
}

export function fixedKeyOf(key: ASTNode | string): string | undefined {
  if (typeof key === 'string') return key;
  return key.op === 'value' && typeof key.args === 'string' ? key.args : undefined;
}

/** `name` in `policyOf('name')` or `'name'.policyOf()`, when the node is one of those. */
export function policyOwnerOf(node: ASTNode): string | undefined {
  if ((node.op !== 'call' && node.op !== 'rcall') || node.args[0] !== 'policyOf') return undefined;
  const [only, ...others] = node.op === 'call' ? node.args[1] : [node.args[1], ...node.args[2]];
  return only && others.length === 0 ? fixedKeyOf(only) : undefined;
}

/** Whether a chain of field reads has a `.?` in it, after which a missing field gives null. */
export function isOptionalChain(node: ASTNode): boolean {
  if (node.op === '.?' || node.op === '[?]') return true;
  return (node.op === '.' || node.op === '[]') && isOptionalChain(node.args[0]);
}
