import { join, relative } from 'node:path';
import type { Problems } from '../../../engine/errors/problem.js';
import { child, entriesOf, itemsOf, type Located, locatedText } from '../../../engine/source/located.js';
import { readText } from '../../../engine/source/read-text.js';
import { readYaml } from '../../../engine/source/read-yaml.js';
import { findLayer, layerIn } from './find-layer.js';
import { type Layer, type LayerPlace, OWN_LAYER } from './layer.js';

const identityOf = ({ configFile, playbooks }: LayerPlace): string | undefined => configFile ?? playbooks;

/** A project's layers, weakest first and its own last. One that is extended twice stands where it first came. */
export function readLayers(root: string, problems: Problems): Layer[] {
  const layers: Layer[] = [];
  const add = (place: LayerPlace, name: string, heirs: readonly Layer[]): void => {
    const { home, configFile, playbooks } = place;
    const layer = {
      name,
      home,
      configFile,
      playbooks,
      config: configFile ? readConfig(configFile, problems) : undefined,
    };
    const chain = [...heirs, layer];
    const written = child(layer.config, 'extends');
    for (const entry of written ? [written, ...itemsOf(written)] : []) {
      const reference = locatedText(entry);
      if (!reference) continue;
      const found = findLayer(reference, place);
      const isIt = (other: Layer): boolean => found !== undefined && identityOf(other) === identityOf(found);
      if (!found) {
        const hint =
          'Install the package, or give the path of a config file, or of a folder with config.yaml, playbooks/ or recipes/.';
        problems.error(entry.span, 'unknown-layer', `There is no policy "${reference}" to extend.`, hint);
      } else if (chain.some(isIt)) {
        const circle = [...chain.slice(chain.findIndex(isIt)), chain.find(isIt)].map((one) => one?.name).join(' → ');
        const hint = 'Extend a policy that does not extend this one.';
        problems.error(entry.span, 'circular-extends', `This "extends" is circular: ${circle}.`, hint);
      } else if (!layers.some(isIt)) {
        const path = relative(root, found.playbooks ? found.home : (found.configFile ?? ''));
        add(found, found.isPackage ? reference : path || reference, chain);
      }
    }
    layers.push(layer);
  };
  add(layerIn(join(root, '.fixbook')), OWN_LAYER, []);
  return layers;
}

function readConfig(file: string, problems: Problems): Located | undefined {
  const written = readYaml(file, readText(file, { strict: true }), problems);
  return written && written.value !== null ? withoutEmptySections(written) : undefined;
}

/** A key with everything under it commented out is as good as absent. */
function withoutEmptySections(section: Located, isTop = true): Located {
  if (!(section.value instanceof Map)) return section;
  const kept = new Map([...entriesOf(section)].filter(([, entry]) => entry.value !== null));
  const policy = isTop && kept.get('policy');
  if (policy) kept.set('policy', withoutEmptySections(policy, false));
  return { ...section, value: kept };
}
