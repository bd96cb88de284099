import type { Layout, Span } from '../../../sdk/index.js';

const BRACES = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g;

/** The parts of a component that are not plain markup. A comment is matched so that what it holds is passed over. */
const PARTS = new RegExp(
  [
    /<!--[\s\S]*?-->/,
    /<script(?<attributes>\s(?:"[^"]*"|'[^']*'|[^"'>])*)?>(?<script>[\s\S]*?)(?:<\/script\s*>|$)/,
    /<style(?:\s[^>]*)?>(?<style>[\s\S]*?)<\/style\s*>/,
    /\s(?:[:@#]|v-)[^\s=<>]*=(?<quote>["'])(?<directive>[\s\S]*?)\k<quote>/,
    /=(?<value>"[^"]*"|'[^']*')/,
    new RegExp(`(?<braces>${BRACES.source})`),
  ]
    .map(({ source }) => source)
    .join('|'),
  'dg',
);

/** A Vue or Svelte component. No grammar of their markup is at hand, and little of it is needed. */
export function componentLayout(text: string): Layout {
  const [scripts, expressions, strings]: [Span[], Span[], Span[]] = [[], [], []];
  let grammar = 'typescript';
  for (const { groups: { attributes = '' } = {}, indices } of text.matchAll(PARTS)) {
    const { script, style, directive, value, braces } = indices?.groups ?? {};
    const expression = style ?? directive ?? braces;
    if (expression) expressions.push({ start: expression[0], end: expression[1] });
    if (script && !/\btype=\S*(?:json|importmap)/.test(attributes)) scripts.push({ start: script[0], end: script[1] });
    if (/\blang=["']?[jt]sx/.test(attributes)) grammar = 'tsx';
    if (!value) continue;
    let start = value[0];
    for (const { 0: code, index } of text.slice(...value).matchAll(BRACES)) {
      strings.push({ start, end: value[0] + index });
      start = value[0] + index + code.length;
      expressions.push({ start: start - code.length, end: start });
    }
    strings.push({ start, end: value[1] });
  }
  return { grammar, markup: { scripts, expressions, strings } };
}
