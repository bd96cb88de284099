import type { Problems, Span } from '../errors/problem.js';
import { entriesOf, itemsOf, keySpanOf, type Located, locatedText, spanInside } from '../source/located.js';
import { type Expression, parseExpression } from './expression.js';

/**
 * A playbook's value, with its `${{ }}` parsed when the playbook is loaded. Only playbook source is ever parsed, so
 * text that came from data cannot be evaluated.
 */
export type Value = { readonly span: Span; readonly keySpan?: Span } & (
  | { readonly kind: 'literal'; readonly value: null | boolean | number | string }
  | { readonly kind: 'expression'; readonly expression: Expression }
  | { readonly kind: 'text'; readonly parts: readonly (string | Expression)[] }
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

  const parts = splitText(value, span, problems);
  const [only] = parts ?? [];
  if (!parts) return { span, keySpan, kind: 'broken' };
  if (parts.length === 1 && typeof only === 'object') return { span, keySpan, kind: 'expression', expression: only };
  return { span, keySpan, kind: 'text', parts };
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

function splitText(text: string, span: Span, problems: Problems): (string | Expression)[] | undefined {
  const parts: (string | Expression | undefined)[] = [];
  let done = 0;
  for (let open = text.indexOf('${{'); open !== -1; open = text.indexOf('${{', done)) {
    const start = open + 3;
    const close = closingBraces(text, start);
    if (close === undefined) {
      const hint = 'Close it with }}. If it holds " #" or ": ", put the whole value in quotes.';
      problems.error(spanInside(span, text, open, start), 'expression-syntax', 'This ${{ is never closed.', hint);
      return undefined;
    }
    const locate = (from: number, to: number): Span => spanInside(span, text, start + from, start + to);
    parts.push(text.slice(done, open), parseExpression(text.slice(start, close), locate, problems));
    done = close + 2;
  }
  parts.push(text.slice(done));
  return parts.includes(undefined) ? undefined : parts.filter((part): part is string | Expression => part !== '');
}

/** Finds the `}}` that is neither in a string nor the end of a map. */
function closingBraces(text: string, start: number): number | undefined {
  const token = /\b[rR]"[^"\n]*"|\b[rR]'[^'\n]*'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}]/g;
  token.lastIndex = start;
  let depth = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '{') depth += 1;
    else if (match[0] === '}' && depth > 0) depth -= 1;
    else if (match[0] === '}' && text[match.index + 1] === '}') return match.index;
  }
  return undefined;
}
