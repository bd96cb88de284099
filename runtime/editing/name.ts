import type { Span } from '../../engine/errors/problem.js';
import { entriesOf, keySpanOf, type Located } from '../../engine/source/located.js';
import { nodeAt } from './cursor.js';

/** Something that can be written at a place. Completion lists these, and hover and definition pick one. */
export interface Name {
  readonly name: string;
  readonly kind: 'key' | 'state' | 'rule' | 'action' | 'playbook' | 'field' | 'function' | 'type' | 'value';
  /** Its type or signature. */
  readonly detail?: string;
  /** In Markdown. */
  readonly description?: string;
  /** Where it is defined: in the override first, then in what that extends. */
  readonly places?: readonly Span[];
  /** The source that is in force, to be shown. */
  readonly source?: Span;
  /** It may change in any release, so it is explained but not offered. */
  readonly isPrivate?: boolean;
}

/** What several layers, strongest first, say of the key at the end of `path`. */
export function declared(kind: Name['kind'], layers: readonly (Located | undefined)[], path: readonly string[]): Name {
  return declaredBy(
    kind,
    path.at(-1) ?? '',
    layers.map((layer) => nodeAt(layer, path)),
  );
}

export function declaredBy(kind: Name['kind'], name: string, written: readonly (Located | undefined)[]): Name {
  const nodes = written.filter((node) => node !== undefined);
  const [first] = nodes;
  const isWhole = first && first.span.file === keySpanOf(first).file && first.span.end >= keySpanOf(first).end;
  return {
    name,
    kind,
    description: nodes.find(({ comment }) => comment)?.comment,
    places: nodes.map(keySpanOf),
    source: isWhole ? { ...first.span, start: Math.min(first.span.start, keySpanOf(first).start) } : undefined,
  };
}

/** The keys that the strongest layer has in the map at `path`. */
export function keysAt(kind: Name['kind'], layers: readonly (Located | undefined)[], path: readonly string[]): Name[] {
  return [...entriesOf(nodeAt(layers[0], path)).keys()].map((key) => declared(kind, layers, [...path, key]));
}

/** One for each name, of which the first to say something wins. */
export function joinNames(names: readonly Name[]): Name[] {
  const joined = new Map<string, Name>();
  for (const later of names) {
    const key = `${later.kind === 'function'} ${later.name}`;
    const first = joined.get(key) ?? later;
    joined.set(key, {
      ...first,
      detail: first.detail ?? later.detail,
      description: first.description ?? later.description,
      places: first.places?.length ? first.places : later.places,
      source: first.source ?? later.source,
      isPrivate: first.isPrivate ?? later.isPrivate,
    });
  }
  return [...joined.values()];
}

export const startOf = (file: string): Span => ({ file, text: '', start: 0, end: 0 });
