import { type Problem, Problems } from '../../engine/errors/problem.js';
import type { PolicyAfter } from '../../engine/journal/timeline.js';
import type { PolicyChanges, PolicyOverrides } from '../../engine/playbook/outside-policy.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { type Mismatch, mismatchesOf } from '../../engine/scenario/expectations.js';
import { checkScenarios, type Scenario } from '../../engine/scenario/scenario.js';
import { type Simulation, simulate } from '../../engine/scenario/simulate.js';
import { child, entriesOf } from '../../engine/source/located.js';
import { policyWith, withChanges } from '../project/policy-overrides.js';
import type { Project } from '../project/project.js';

export interface ScenarioResult {
  readonly scenario: Scenario;
  readonly simulation: Simulation;
  readonly mismatches: readonly Mismatch[];
}

/** Simulates a scenario under the project's policy, its own over that, and `changes` over both. */
export async function runScenario(
  scenario: Scenario,
  playbook: Playbook,
  project: Project,
  changes: PolicyChanges = {},
): Promise<ScenarioResult> {
  // One that expects an error may be trying the playbook's own refusal of a bad value.
  const own = (): PolicyOverrides =>
    withChanges(
      policyWith(project, playbook, []),
      playbook,
      scenario.policy,
      child(scenario.expect, 'outcome')?.value === 'error',
    );
  // Worked out inside the simulation, so that a wrong key fails this scenario and not all.
  const policy: PolicyAfter = (later) =>
    [...later, changes].reduce<PolicyOverrides>((base, change) => withChanges(base, playbook, change), own());
  const simulation = await simulate(scenario, playbook, project.registry, policy);
  return { scenario, simulation, mismatches: mismatchesOf(scenario, playbook, simulation) };
}

/** As a test, a scenario must also name only what exists, and expect something. */
export async function testScenario(scenario: Scenario, playbook: Playbook, project: Project): Promise<ScenarioResult> {
  const problems = new Problems();
  checkScenarios([scenario], playbook, project.registry, problems);
  const isEmpty = ({ value }: { value: unknown }): boolean =>
    value instanceof Map ? value.size === 0 : Array.isArray(value) && value.length === 0;
  if (
    !scenario.until &&
    [...entriesOf(scenario.expect).values(), ...entriesOf(scenario.safety).values()].every(isEmpty)
  ) {
    const hint = 'Add "expect", with an outcome or rules.';
    problems.error(scenario.span, 'no-expectation', 'This scenario expects nothing, so it cannot fail.', hint);
  }
  const result = await runScenario(scenario, playbook, project);
  const breaches = result.mismatches.filter(({ safety }) => safety);
  return problems.hasErrors ? { ...result, mismatches: [...problems.list(), ...breaches] } : result;
}

/** As JSON, in which a step is what was decided in it. */
export function failuresOf(mismatches: readonly Mismatch[]): Problem[] {
  return mismatches.map(({ step, ...problem }) => ({ ...problem, step: step?.decision ?? null }));
}
