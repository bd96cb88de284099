// What `check` must know of a schema beyond JSON Schema. Under a symbol, it stays out of every schema that is printed.
import { isMap, type JsonMap } from '../data/json.js';

const NOTES = Symbol('notes');

/** A part of another playbook's outputs. In `path`, null stands for a list's item. */
export interface Borrowing {
  readonly playbook: string;
  readonly path: readonly (string | null)[];
}

export interface SchemaNotes {
  /** Whose declared type this is. A built-in playbook's types are younger than the overrides that they now judge. */
  readonly author?: 'user' | 'built-in';
  readonly borrowing?: Borrowing;
}

export function notesOf(schema: unknown): SchemaNotes {
  return (isMap(schema) && (schema as { [NOTES]?: SchemaNotes })[NOTES]) || {};
}

export function noted(schema: JsonMap, notes: SchemaNotes): JsonMap {
  return Object.assign({}, schema, { [NOTES]: { ...notesOf(schema), ...notes } });
}
