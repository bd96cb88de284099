import { type Playbook, withDependencies } from '../../../engine/playbook/playbook.js';
import { builtInFolder } from '../../../engine/playbook/playbook-folder.js';
import { child, entriesOf, keySpanOf, type Located, withEntries } from '../../../engine/source/located.js';
import { contains } from '../../../workspace/files/path-guard.js';
import { type Layer, layerOf } from './layer.js';

/** A config's `policy`, without the values that a playbook of a later layer has written anew. */
export function standingPolicy(
  config: Located | undefined,
  layers: readonly Layer[],
  main: Playbook,
): Located | undefined {
  const policy = child(config, 'policy');
  if (!policy || layers.length === 1) return policy;
  const rankOf = (node: Located): number => {
    const { file } = keySpanOf(node);
    if (builtInFolder.holds(file)) return -1;
    const name = layerOf(file, layers);
    // A file that is reached by its path belongs to the layer whose own folder it lies in, or else to the project.
    const root = (layers.at(-1) as Layer).home;
    const rank = layers.findIndex((one) =>
      name ? one.name === name : contains(one.home, file) && !contains(one.home, root),
    );
    return rank === -1 ? layers.length - 1 : rank;
  };
  const standing = (given: Located, written: Located | undefined): Located | undefined => {
    if (!written) return given;
    if (!(given.value instanceof Map && written.value instanceof Map))
      return rankOf(written) > rankOf(given) ? undefined : given;
    const entries = [...entriesOf(given)].map(([key, entry]) => [key, standing(entry, child(written, key))]);
    return withEntries(given, Object.fromEntries(entries));
  };
  const changed = withDependencies(main).flatMap((playbook) => {
    const given = playbook.isAsShipped ? undefined : child(policy, playbook.name);
    return given ? [[playbook.name, standing(given, child(playbook.source, 'policy'))]] : [];
  });
  return withEntries(policy, Object.fromEntries(changed));
}
