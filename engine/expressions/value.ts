import type { Problems, Span } from '../errors/problem.js';
import { entriesOf, itemsOf, keySpanOf, type Located, locatedText } from '../source/located.js';
import type { Expression } from './expression.js';
import { parseText, type Text } from './text.js';

/**
 * A playbook's value, with its `${{ }}` parsed when the playbook is loaded. Only playbook source is ever parsed, so
 * text that came from data cannot be evaluated.
 */
export type Value = { readonly span: Span; readonly keySpan?: Span } & (
  | { readonly kind: 'literal'; readonly value: null | boolean | number | string }
  | { readonly kind: 'expression'; readonly expression: Expression }
  | ({ readonly kind: 'text' } & Text)
  | { readonly kind: 'list'; readonly items: readonly Value[] }
  | { readonly kind: 'map'; readonly entries: Readonly<Record<string, Value>> }
  | { readonly kind: 'broken' }
);

export function compileValue(node: Located, problems: Problems): Value {
  const { value, span, keySpan } = node;
  if (Array.isArray(value)) {
    return { span, keySpan, kind: 'list', items: itemsOf(node).map((item) => compileValue(item, problems)) };
  }
  if (value !== null && typeof value === 'object')
    return { span, keySpan, kind: 'map', entries: compileEntries(node, problems) };
  if (typeof value !== 'string' || !value.includes('${{')) return { span, keySpan, kind: 'literal', value };

  const text = parseText(value, span, problems);
  if (!text) return { span, keySpan, kind: 'broken' };
  const [only] = text.parts;
  if (text.parts.length === 1 && typeof only === 'object' && !('block' in only))
    return { span, keySpan, kind: 'expression', expression: only };
  return { span, keySpan, kind: 'text', ...text };
}

export function compileEntries(node: Located | undefined, problems: Problems): Record<string, Value> {
  for (const [key, entry] of entriesOf(node)) {
    if (!key.includes('${{')) continue;
    const hint = "Compute the whole map, as in ${{ {vars.name: 'value'} }}.";
    problems.error(keySpanOf(entry), 'unevaluated', '${{ }} is not evaluated in a key.', hint);
  }
  return Object.fromEntries([...entriesOf(node)].map(([key, entry]) => [key, compileValue(entry, problems)]));
}

/** For plain data, where `${{ }}` would stay as it is written. */
export function refuseExpressions(node: Located | undefined, subject: string, problems: Problems): void {
  if (node && locatedText(node)?.includes('${{')) {
    const hint = 'This is plain data. Compute the value in `vars` or `templates`.';
    problems.error(node.span, 'unevaluated', `\${{ }} is not evaluated in ${subject}.`, hint);
  }
  for (const part of [...itemsOf(node), ...entriesOf(node).values()]) refuseExpressions(part, subject, problems);
}
