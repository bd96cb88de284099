import { isMap, type Json, type JsonMap } from '../data/json.js';
import { valueAt } from '../data/json-path.js';
import { fixedPathOf } from '../expressions/expression.js';
import type { Value } from '../expressions/value.js';
import type { PolicyOverrides } from './outside-policy.js';
import { calleeOf, jobsOf, type Playbook, withCallees } from './playbook.js';
import { effectivePolicy } from './policy.js';

/**
 * What a run would pass as `key` to these actions, as far as that shows before it starts: a value that a user wrote, or
 * one that is handed down unchanged from policy or inputs.
 */
export function knownValues(
  main: Playbook,
  actions: readonly string[],
  key: string,
  given: { readonly policy: PolicyOverrides; readonly inputs: JsonMap },
): Json[] {
  const found: Json[] = [];
  const seen = new Set<string>();
  const visit = (playbook: Playbook, inputs: JsonMap, ofCaller: JsonMap): void => {
    const visited = JSON.stringify([playbook.file, inputs, ofCaller]);
    const reached = withCallees(playbook);
    if (seen.has(visited) || !reached.some((one) => one.actions.some((name) => actions.includes(name)))) return;
    seen.add(visited);
    // Reading a built-in playbook's states builds it, which is spared while nothing of the user's can reach them.
    const isUntouched = reached.every(({ isAsShipped, name }) => isAsShipped && !Object.hasOwn(given.policy, name));
    if (isUntouched && Object.keys({ ...inputs, ...ofCaller }).length === 0) return;
    const facts = { inputs, policy: effectivePolicy(playbook, given.policy, ofCaller) };
    const known = (value: Value | undefined): JsonMap => {
      const map = value && knownPart(value, facts, !playbook.isAsShipped);
      return isMap(map) ? map : {};
    };
    for (const job of [...playbook.states.values()].flatMap(jobsOf)) {
      const [{ work }, callee] = [job, calleeOf(playbook, job)];
      if (work.kind === 'call' && callee) visit(callee, known(work.with), known(work.policy));
      const value = work.kind === 'do' && actions.includes(work.action.name) ? known(work.with)[key] : undefined;
      if (value !== undefined) found.push(value);
    }
  };
  visit(main, given.inputs, {});
  return found;
}

function knownPart(value: Value, facts: JsonMap, withLiterals: boolean): Json | undefined {
  if (value.kind === 'literal') return withLiterals ? value.value : undefined;
  if (value.kind === 'expression') {
    const path = fixedPathOf(value.expression.node);
    return path && valueAt(facts, ...path);
  }
  if (value.kind !== 'map') return undefined;
  const entries = Object.entries(value.entries).map(([key, entry]) => [key, knownPart(entry, facts, withLiterals)]);
  return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined));
}
