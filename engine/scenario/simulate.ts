import type { Registry } from '../actions/registry.js';
import { FixbookError } from '../errors/fixbook-error.js';
import type { Ending } from '../machine/compile-machine.js';
import { execute } from '../machine/frame.js';
import { Halt } from '../machine/world.js';
import type { PolicyOverrides } from '../playbook/outside-policy.js';
import type { Playbook } from '../playbook/playbook.js';
import { validated } from '../schema/validate.js';
import type { Scenario } from './scenario.js';
import { Arrived, ScriptedWorld, type SimulatedStep } from './scripted-world.js';

const MAX_SIMULATED_STEPS = 250_000;

export interface Simulation {
  readonly steps: readonly SimulatedStep[];
  /** Nothing when it stopped at `until`, or could not go on. */
  readonly ending?: Ending;
  /** The failure that ended the playbook in `error`. */
  readonly failure?: FixbookError;
  /** What was wrong with the scenario itself. */
  readonly fault?: FixbookError;
  readonly used: ReadonlyMap<string, number>;
}

/** Runs a scenario on the same machine and rules as a real run. `policy` may throw for a key that does not exist. */
export async function simulate(
  scenario: Scenario,
  playbook: Playbook,
  registry: Registry,
  policy: () => PolicyOverrides,
): Promise<Simulation> {
  const world = new ScriptedWorld(scenario, playbook, registry);
  const seen = { steps: world.steps, used: world.used };
  let hasStarted = false;
  try {
    const inputs = validated(
      playbook.inputSchema,
      scenario.inputs,
      'bad-input',
      `${playbook.name} cannot take this input`,
    );
    const run = { id: 'simulated', dry_run: scenario.dryRun, agent: scenario.agent, attended: scenario.attended };
    const execution = { world, registry, policy: policy(), run, maxSteps: MAX_SIMULATED_STEPS };
    hasStarted = true;
    return { ...seen, ending: await execute(playbook, inputs, execution, world.clock()) };
  } catch (error) {
    if (error instanceof Arrived) return seen;
    if (error instanceof Halt) return { ...seen, fault: error.reason };
    if (!(error instanceof FixbookError)) throw error;
    if (!hasStarted) return { ...seen, fault: error };
    return { ...seen, failure: error, ending: { outcome: 'error', exit: 2, message: error.message, outputs: {} } };
  }
}
