import type { Playbook } from '../../engine/playbook/playbook.js';
import { privacyIn } from '../workbench/private-names.js';
import { layersOf } from './catalogue.js';
import { keysAt, type Name } from './name.js';

/** Marks the names that `check` would warn of in this playbook. A state or var is known by where it is declared. */
export function withPrivacy(names: readonly Name[], playbook: Playbook | undefined): Name[] {
  const isPrivate = playbook && privacyIn(playbook);
  if (!isPrivate) return [...names];
  const declarations = (['state', 'var'] as const).flatMap((kind) =>
    keysAt('key', layersOf(playbook).slice(-1), [`${kind}s`]).filter(({ name }) => isPrivate(kind, name)),
  );
  const hidden = new Set(declarations.flatMap(({ places = [] }) => places));
  const isHidden = ({ kind, name, places = [] }: Name): boolean =>
    (kind === 'playbook' && isPrivate('part', name)) ||
    (kind === 'rule' && isPrivate('state', name.replace(/\.?[^.]*$/, ''))) ||
    places.some((place) => hidden.has(place));
  return names.map((name) => (isHidden(name) ? { ...name, isPrivate: true } : name));
}
