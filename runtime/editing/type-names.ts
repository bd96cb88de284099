import { Problems } from '../../engine/errors/problem.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import type { Shelf } from '../../engine/playbook/shelf.js';
import { JSON_TYPES } from '../../engine/types/schema-parts.js';
import { GENERICS } from '../../engine/types/short-form.js';
import { TypeFiles } from '../../engine/types/type-files.js';
import { layersOf } from './catalogue.js';
import { declaredBy, keysAt, type Name } from './name.js';

/** The types that can be named in a file: the playbook's own, the shared ones, and those of the language. */
export function typeNames(shelf: Shelf, from: string, playbook: Playbook | undefined): Name[] {
  const files = new TypeFiles(shelf, new Problems());
  const shared = files.names(from).map((name) => declaredBy('type', name, [files.find(name, from, () => {})]));
  const plain = [...JSON_TYPES, 'any', ...GENERICS].map((name): Name => ({ name, kind: 'type' }));
  return [...(playbook ? keysAt('type', layersOf(playbook), ['types']) : []), ...shared, ...plain];
}
