// Changes to YAML that leave every other byte alone. Printing a parsed document again would re-space its comments.
import { isMap, isNode, isScalar, isSeq, type Node, type Pair, parseDocument, stringify, type YAMLSeq } from 'yaml';

const LAYOUT = { lineWidth: 0 } as const;
const inline = (value: unknown): string =>
  stringify(value, { ...LAYOUT, collectionStyle: 'flow', blockQuote: false, doubleQuotedAsJSON: true }).trimEnd();

const startOfLine = (yaml: string, offset: number): number => yaml.lastIndexOf('\n', offset - 1) + 1;
/** The offset after the line on which something ends. */
const afterLine = (yaml: string, end: number): number => yaml.indexOf('\n', end - 1) + 1;
const rangeOf = (node: unknown): readonly [number, number, number] => (node as Node).range ?? [0, 0, 0];

function pairOf(yaml: string, key: string): Pair | undefined {
  const { contents } = parseDocument(yaml);
  return isMap(contents) ? contents.items.find((pair) => String(pair.key) === key) : undefined;
}

export function withValue(yaml: string, key: string, value: unknown): string {
  const old = pairOf(yaml, key)?.value;
  if (!isNode(old)) {
    const indent = /^( *)[^\s#]/m.exec(yaml)?.[1] ?? '';
    return yaml + stringify({ [key]: value }, LAYOUT).replace(/^(?=.)/gm, indent);
  }
  const [start, end] = rangeOf(old);
  const [before, after] = [yaml.slice(0, start), yaml.slice(end)];
  return `${before}${before.endsWith(':') ? ' ' : ''}${inline(value)}${after.startsWith('#') ? ' ' : ''}${after}`;
}

export function withItem(yaml: string, key: string, item: unknown): string {
  const pair = pairOf(yaml, key);
  if (!pair) return withItem(withValue(yaml, key, []), key, item);
  const list = pair.value;
  const last = isSeq(list) ? list.items.at(-1) : undefined;
  if (!last) {
    // `key:` or `key: []` becomes a block list, and a comment after it stays on its line.
    const [keyStart] = rangeOf(pair.key);
    const [start, end] = rangeOf(list);
    const line = `${' '.repeat(keyStart - startOfLine(yaml, keyStart) + 2)}- ${inline(item)}\n`;
    const rest = yaml.slice(end).replace(/^#/, ' #');
    return yaml.slice(0, start).trimEnd() + rest.replace('\n', () => `\n${line}`);
  }
  const [start, end] = rangeOf(last);
  if ((list as YAMLSeq).flow) return `${yaml.slice(0, end)}, ${inline(item)}${yaml.slice(end)}`;
  const dash = yaml.slice(startOfLine(yaml, start), start);
  const isBlock = !isScalar(last) && !(last as YAMLSeq).flow;
  const text = isBlock
    ? stringify(item, LAYOUT).replace(/\n(?=.)/g, `\n${' '.repeat(dash.length)}`)
    : `${inline(item)}\n`;
  const at = afterLine(yaml, end);
  return yaml.slice(0, at) + dash + text + yaml.slice(at);
}

export function withoutItem(yaml: string, key: string, index: number): string {
  const list = pairOf(yaml, key)?.value;
  if (!isSeq(list)) return yaml;
  const [start, end] = rangeOf(list.items[index]);
  if (!list.flow) return yaml.slice(0, startOfLine(yaml, start)) + yaml.slice(afterLine(yaml, end));
  const [before, after] = [yaml.slice(0, start), yaml.slice(end)];
  return /^\s*,/.test(after) ? before + after.replace(/^\s*, */, '') : before.replace(/, *$/, '') + after;
}
