import { isDeepStrictEqual } from 'node:util';
import { type Node, parseTree } from 'jsonc-parser';
import { hasRedaction, isMap, type Json } from '../../sdk/index.js';

type Place = readonly (string | number)[];

/** Edits JSON as text, so that whatever is not changed stays as it was written: layout, escapes, long numbers. */
export class JsonText {
  #text: string;
  #tree: Node | undefined;
  /** One level of indentation. Empty for a file on one line. */
  readonly #step: string;

  constructor(text: string) {
    this.#text = text;
    const isOneLine = !text.trim().includes('\n') && /[^\s{}]/.test(text);
    this.#step = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? (isOneLine ? '' : '  ');
  }

  get text(): string {
    return this.#text;
  }

  offsetOf(place: Place): number {
    return this.#find(place)?.offset ?? 0;
  }

  /** Maps merge by key, and new keys go last. Anything else is replaced. */
  merge(place: Place, value: Json): void {
    const node = this.#find(place);
    if (!node) {
      this.#add(place.slice(0, -1), value, `${JSON.stringify(place.at(-1))}:${this.#step ? ' ' : ''}`);
    } else if (node.type === 'object' && isMap(value)) {
      for (const [key, part] of Object.entries(value)) this.merge([...place, key], part);
    } else {
      const old = this.#text.slice(node.offset, endOf(node));
      // After a resume, a value that was read from here may come back with a gap where a secret stood.
      const hasGap = node.type === 'string' && hasRedaction(JSON.stringify(value));
      if (hasGap || isDeepStrictEqual(JSON.parse(old), value)) return;
      this.#splice(node.offset, endOf(node), this.#render(value, this.#indentAt(node.offset)));
    }
  }

  append(place: Place, value: Json): void {
    if (this.#find(place)?.type === 'array') this.#add(place, value, '');
    else this.merge(place, [value]);
  }

  /** Removes a key of a map. */
  remove(place: Place): void {
    const property = this.#find(place)?.parent;
    const siblings = property?.parent?.children;
    if (!property || !siblings) return;
    const index = siblings.indexOf(property);
    const [before, after] = [siblings[index - 1], siblings[index + 1]];
    if (before) this.#splice(endOf(before), endOf(property), '');
    else this.#splice(property.offset, after?.offset ?? endOf(property), '');
  }

  #add(place: Place, value: Json, label: string): void {
    const parent = this.#find(place) as Node;
    const last = parent.children?.at(-1);
    if (last) {
      const isOnOwnLine = this.#text.slice(parent.offset, last.offset).includes('\n');
      const indent = this.#indentAt(last.offset);
      const added = isOnOwnLine
        ? `\n${indent}${label}${this.#render(value, indent)}`
        : `${this.#step ? ' ' : ''}${label}${JSON.stringify(value)}`;
      this.#splice(endOf(last), endOf(last), `,${added}`);
    } else {
      const outer = this.#indentAt(parent.offset);
      const added = label + this.#render(value, outer + this.#step);
      this.#splice(
        parent.offset + 1,
        endOf(parent) - 1,
        this.#step ? `\n${outer}${this.#step}${added}\n${outer}` : added,
      );
    }
  }

  /** Of two equal keys the last counts, as in `JSON.parse`. */
  #find(place: Place): Node | undefined {
    this.#tree ??= parseTree(this.#text);
    return place.reduce<Node | undefined>((node, key) => {
      if (typeof key === 'number') return node?.children?.[key];
      return node?.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
    }, this.#tree);
  }

  #render(value: Json, indent: string): string {
    return JSON.stringify(value, null, this.#step).replaceAll('\n', `\n${indent}`);
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
  }

  #splice(start: number, end: number, text: string): void {
    this.#text = this.#text.slice(0, start) + text + this.#text.slice(end);
    this.#tree = undefined;
  }
}

const endOf = ({ offset, length }: Node): number => offset + length;
