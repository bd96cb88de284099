import { isMap, type Json, mapValues, own } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { suggest } from '../../engine/errors/suggest.js';
import type { PolicyChanges } from '../../engine/playbook/outside-policy.js';
import { child, entriesOf, type Located } from '../../engine/source/located.js';
import type { LoadedPlaybook } from '../load-playbook.js';
import { standingPolicy } from '../project/layers/standing-policy.js';
import { refuseLockedChanges, withChanges } from '../project/policy-overrides.js';

/** The `file` of a value that came from the command line. */
export const FROM_SET = '--set';

/** A playbook's source with its overrides merged, and the policy of the config and `--set` over its own. */
export function mergedSource({ playbook, project }: LoadedPlaybook, changes: PolicyChanges): Located {
  refuseLockedChanges(project, playbook, changes);
  const set = own(withChanges({}, playbook, changes), playbook.name);
  const layers = [
    child(standingPolicy(project.configSource, project.layers, playbook), playbook.name),
    set && unplaced(set),
  ];
  const policy = layers.reduce(overlay, child(playbook.source, 'policy'));
  const sections = new Map([...entriesOf(playbook.source)].filter(([key]) => key !== 'extends' && key !== 'waive'));
  if (policy) sections.set('policy', policy);
  return { ...playbook.source, value: sections };
}

function unplaced(value: Json): Located {
  const span = { file: FROM_SET, text: '', start: 0, end: 0 };
  if (Array.isArray(value)) return { span, value: value.map(unplaced) };
  return { span, value: isMap(value) ? new Map(Object.entries(mapValues(value, unplaced))) : value };
}

function overlay(base: Located | undefined, change: Located | undefined): Located | undefined {
  if (!(base?.value instanceof Map && change?.value instanceof Map)) return change ?? base;
  const entries = new Map(entriesOf(base));
  for (const [key, entry] of entriesOf(change)) entries.set(key, overlay(entries.get(key), entry) ?? entry);
  return { ...base, value: entries };
}

/** Only one part, such as `states.judge`, still under its keys. */
export function narrowed(node: Located, [key, ...rest]: readonly string[]): Located {
  if (key === undefined) return node;
  const part = child(node, key);
  if (part) return { ...node, value: new Map([[key, narrowed(part, rest)]]) };
  throw new FixbookError('bad-usage', `There is no "${key}" there.`, {
    hint: suggest(key, entriesOf(node).keys()),
  });
}
