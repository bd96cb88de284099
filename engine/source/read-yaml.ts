import { isAlias, isMap, isNode, isScalar, isSeq, type Node, parseDocument, type YAMLMap } from 'yaml';
import { digestOf } from '../data/digest.js';
import { type Problems, positionOf, type Span } from '../errors/problem.js';
import { readPrebuilt } from '../prebuilt.js';
import { entriesOf, itemsOf, type Located } from './located.js';
import { unpackLocated } from './packed.js';
import { explainSyntaxError, QUOTE_IT } from './yaml-mistakes.js';

const MAX_CHARACTERS = 5_000_000;
const MAX_DEPTH = 100;
const MAX_ALIASED_VALUES = 100_000;
const CORE_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/;

/** Parses YAML into located values. Returns nothing when the text is too broken for later checks to mean anything. */
export function readYaml(file: string, text: string, problems: Problems): Located | undefined {
  const at = (start: number, end: number): Span => ({ file, text, start, end });
  if (text.length > MAX_CHARACTERS) {
    problems.error(at(0, 1), 'too-large', 'This file is larger than 5 MB.', 'Split it into several files.');
    return undefined;
  }
  const packed = readPrebuilt(digestOf(text), 'json');
  if (packed) return unpackLocated(packed, file, text);

  // The library's own check for duplicate keys takes quadratic time. When silent, it drops a second document.
  const document = parseDocument(text, { uniqueKeys: false, prettyErrors: false, logLevel: 'error' });
  const linesSeen = new Set<number>();
  for (const error of document.errors.slice(0, 50)) {
    const { span, code, message, hint } = explainSyntaxError(error, at(...error.pos));
    const { line } = positionOf(span);
    // One slip sets off several errors on its line and the next.
    if (!linesSeen.has(line) && !linesSeen.has(line - 1)) problems.error(span, code, message, hint);
    linesSeen.add(line);
  }
  if (document.errors.length > 0) return undefined;

  const reader = new TreeReader(at, problems);
  const root = reader.read(document.contents, at(0, 0), 0);
  return reader.gaveUp ? undefined : root;
}

class TreeReader {
  gaveUp = false;
  readonly #anchors = new Map<string, { node: Located; size: number }>();
  #size = 0;
  #aliased = 0;

  constructor(
    private readonly at: (start: number, end: number) => Span,
    private readonly problems: Problems,
  ) {}

  read(node: unknown, fallback: Span, depth: number): Located {
    if (!isNode(node) || this.gaveUp) return { value: null, span: fallback };
    const span = node.range ? this.at(node.range[0], node.range[1]) : fallback;
    if (depth > MAX_DEPTH)
      return this.#giveUp(span, 'too-deep', `This is nested over ${MAX_DEPTH} deep.`, 'Flatten it.');
    if (isAlias(node)) return this.#resolve(node.source, span);

    const sizeBefore = this.#size++;
    const located = this.#restoreTag(node, span) ?? { value: this.#valueOf(node, span, depth), span };
    if (node.anchor) this.#anchors.set(node.anchor, { node: located, size: this.#size - sizeBefore });
    return located;
  }

  #valueOf(node: Node, span: Span, depth: number): Located['value'] {
    if (isMap(node)) return this.#readMap(node, span, depth);
    if (isSeq(node)) return node.items.map((item) => this.read(item, span, depth + 1));
    if (!isScalar(node)) return null;
    this.#refuseCutValue(span, node.type === 'PLAIN');
    const { value } = node;
    if (value === null || typeof value === 'boolean' || Number.isFinite(value)) return value as Located['value'];
    return typeof value === 'string' ? value : (node.source ?? String(value));
  }

  #readMap(map: YAMLMap, span: Span, depth: number): Map<string, Located> {
    const entries = new Map<string, Located>();
    const written = new Map<string, Span>();
    for (const [index, { key, value }] of map.items.entries()) {
      const keySpan = isNode(key) && key.range ? this.at(key.range[0], key.range[1]) : span;
      if (!isScalar(key)) {
        const hint = span.text.startsWith('{{', span.start) ? 'An expression is written ${{ }}, with a $.' : QUOTE_IT;
        this.#giveUp(keySpan, 'yaml-syntax', 'A key must be plain text.', hint);
        continue;
      }
      const name = key.source ?? String(key.value);
      const located = this.read(value, keySpan, depth + 1);
      if (name === '<<' && key.type === 'PLAIN') {
        this.#mergeInto(entries, located);
        continue;
      }
      const earlier = written.get(name);
      if (earlier) {
        const hint = `The first is on line ${positionOf(earlier).line}. Remove or rename one.`;
        this.problems.error(keySpan, 'duplicate-key', `"${name}" appears twice in this map.`, hint);
      }
      written.set(name, keySpan);
      const above = key.commentBefore ?? (index === 0 ? map.commentBefore : undefined);
      const comment = (above ?? (isNode(value) ? value.comment : undefined))?.replace(/\s+/g, ' ').trim();
      // What the first of two maps defines must not be reported as missing too.
      const both =
        earlier && located.value instanceof Map && new Map([...entriesOf(entries.get(name)), ...located.value]);
      entries.set(name, { ...located, ...(both && { value: both }), keySpan, comment });
    }
    return entries;
  }

  #mergeInto(entries: Map<string, Located>, merged: Located): void {
    for (const source of Array.isArray(merged.value) ? itemsOf(merged) : [merged]) {
      if (!(source.value instanceof Map) && !this.gaveUp) {
        this.problems.error(source.span, 'yaml-syntax', '"<<" merges maps only.', 'Point it to an anchored map.');
      }
      for (const [name, entry] of entriesOf(source)) if (!entries.has(name)) entries.set(name, entry);
    }
  }

  #resolve(name: string, span: Span): Located {
    const anchored = this.#anchors.get(name);
    if (!anchored) {
      const hint = `Define &${name} earlier in this file. If this is text that starts with *, put it in quotes.`;
      return this.#giveUp(span, 'unknown-anchor', `There is no anchor "${name}".`, hint);
    }
    this.#size += anchored.size;
    this.#aliased += anchored.size;
    if (this.#aliased <= MAX_ALIASED_VALUES) return anchored.node;
    return this.#giveUp(span, 'alias-limit', 'Aliases expand to over 100,000 values.', 'Use fewer nested aliases.');
  }

  /** Refuses a tag, and gives the text as its author saw it, so that the loss of its start causes no further errors. */
  #restoreTag(node: Node, span: Span): Located | undefined {
    if (!node.tag || CORE_TAG.test(node.tag)) return undefined;
    const written = node.tag.replace('tag:yaml.org,2002:', '!!');
    const start = Math.max(0, span.text.lastIndexOf(written, span.start));
    const message = `YAML reads "${written}" as a tag, and drops it from the value.`;
    this.problems.error(this.at(start, start + written.length), 'unknown-tag', message, QUOTE_IT);
    return isScalar(node) ? { value: span.text.slice(start, span.end).trim(), span: { ...span, start } } : undefined;
  }

  #refuseCutValue(span: Span, isPlain: boolean): void {
    const rest = /[ \t]*(#(?:[^\s#].*?)?\$\{\{.*)/y;
    rest.lastIndex = span.end;
    const lost = isPlain && rest.exec(span.text)?.[1];
    if (!lost) return;
    const message = 'YAML reads everything from " #" on as a comment, which cuts this value short.';
    this.problems.error(this.at(rest.lastIndex - lost.length, rest.lastIndex), 'cut-by-comment', message, QUOTE_IT);
  }

  #giveUp(span: Span, code: string, message: string, hint: string): Located {
    if (!this.gaveUp) this.problems.error(span, code, message, hint);
    this.gaveUp = true;
    return { value: null, span };
  }
}
