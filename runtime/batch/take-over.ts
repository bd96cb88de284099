import type { JsonMap } from '../../engine/data/json.js';
import { nameOfFile } from '../../engine/playbook/build-playbook.js';
import type { PolicyOverrides } from '../../engine/playbook/outside-policy.js';
import { type Playbook, withDependencies } from '../../engine/playbook/playbook.js';
import { defaultPolicy } from '../../engine/playbook/policy.js';
import { mergePolicies } from './item-playbook.js';
import type { OpenInput } from './schemas.js';

/** The `changes` that turn a switch off in the items, as `--set` would, and the policies that had `asked` for it. */
export function takeOver(
  what: OpenInput['take_over'],
  main: Playbook,
  outside: PolicyOverrides,
): { asked: JsonMap[]; changes: JsonMap } {
  const asked: JsonMap[] = [];
  const changes: JsonMap = {};
  if (!what) return { asked, changes };
  for (const playbook of withDependencies(main)) {
    const names = [playbook.name, ...playbook.bases.map(({ span }) => nameOfFile(span.file))];
    if (!names.includes(what.playbook)) continue;
    const policy = mergePolicies(defaultPolicy(playbook), outside[playbook.name]);
    const isOn = policy[what.key] === true;
    if (isOn) asked.push(policy);
    // A copy of an earlier release's playbook may lack a key.
    const keys = [what.key, ...(isOn ? what.along : [])].filter((key) => playbook.policy.has(key));
    for (const key of keys) changes[`${playbook.name}.${key}`] = false;
  }
  return { asked, changes };
}
