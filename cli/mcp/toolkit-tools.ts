import type { Playbook } from '../../engine/playbook/playbook.js';
import { runPlaybook } from '../../runtime/entry-points.js';
import { describe } from './describe.js';
import type { Tool } from './tool.js';

/** Each is a playbook, so that a project can change what it does. One that only looks is not kept among the runs. */
const TOOLS = [
  { name: 'get_diagnostics', playbook: 'get-diagnostics', readOnly: true },
  { name: 'suppress_diagnostic', playbook: 'suppress-diagnostic', readOnly: false },
  { name: 'tier_report', playbook: 'tier-report', readOnly: true },
];

export function toolkitTools(root: string, playbooks: ReadonlyMap<string, Playbook | undefined>): Tool[] {
  return TOOLS.map(({ name, playbook, readOnly }) => ({
    name,
    ...describe(playbooks.get(playbook)),
    annotations: { readOnlyHint: readOnly, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    call: (inputs, watch) => runPlaybook(playbook, { ...watch, cwd: root, inputs, readOnly }),
  }));
}
