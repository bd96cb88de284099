import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../../engine/data/json.js';
import type { Problems } from '../../engine/errors/problem.js';
import { type Playbook, withDependencies } from '../../engine/playbook/playbook.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { child, entriesOf, itemsOf, type Located, toJson } from '../../engine/source/located.js';
import { policyWith } from '../project/policy-overrides.js';
import type { Project } from '../project/project.js';
import { refusedInputs } from '../runs/require-ready.js';

/** Reports the values for which a run would be refused before its first step, such as the name of no agent. */
export function checkKnownInputs(playbooks: readonly Playbook[], project: Project, problems: Problems): void {
  for (const playbook of playbooks) {
    const start = { agent: null, policy: policyWith(project, playbook, []), inputs: {} };
    for (const { value, error } of refusedInputs(playbook, project, start)) {
      const reached = withDependencies(playbook);
      const sources = [
        ...reached.map(({ name }) => child(child(project.configSource, 'policy'), name)),
        ...['policy', 'states', 'before', 'after'].flatMap((key) => reached.map(({ source }) => child(source, key))),
      ];
      const written = sources.flatMap((source) => (source ? placesOf(value, source) : []));
      const { span } = written.find(({ span }) => !builtInFolder.holds(span.file)) ?? playbook.source;
      problems.error(span, error.code, error.message, error.hint ?? '');
    }
  }
}

function placesOf(value: Json, node: Located): Located[] {
  if (isDeepStrictEqual(toJson(node), value)) return [node];
  return [...itemsOf(node), ...entriesOf(node).values()].flatMap((inner) => placesOf(value, inner));
}
