import type { Registry } from '../actions/registry.js';
import type { JsonMap } from '../data/json.js';
import { errorAt } from '../errors/broken-file.js';
import { FixbookError } from '../errors/fixbook-error.js';
import type { PolicyAfter } from '../journal/timeline.js';
import type { Ending } from '../machine/compile-machine.js';
import { execute } from '../machine/execute.js';
import { Halt } from '../machine/world.js';
import { inputsFor } from '../playbook/build-inputs.js';
import type { Playbook } from '../playbook/playbook.js';
import type { Resume, Scenario } from './scenario.js';
import { ScriptedResumes } from './scripted-resumes.js';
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

type End = Pick<Simulation, 'ending' | 'failure' | 'fault'>;

/** Runs a scenario on the same machine and rules as a real run. `policy` may throw for a key that does not exist. */
export async function simulate(
  scenario: Scenario,
  playbook: Playbook,
  registry: Registry,
  policy: PolicyAfter,
): Promise<Simulation> {
  let inputs: JsonMap;
  let resumes: ScriptedResumes;
  try {
    inputs = inputsFor(playbook, scenario.inputs);
    resumes = new ScriptedResumes(scenario, policy);
  } catch (fault) {
    if (fault instanceof FixbookError) return { steps: [], used: new Map(), fault };
    throw fault;
  }
  const world = new ScriptedWorld(scenario, playbook, registry, resumes);
  const { dryRun, agent, attended, overridden } = scenario;
  const run = { id: 'simulated', dry_run: dryRun, agent, attended, overridden };
  const execution = { world, registry, run, maxSteps: MAX_SIMULATED_STEPS };
  const end = await execute(playbook, inputs, execution, world.clock()).then((ending): End => ({ ending }), endAfter);
  const [unmade] = resumes.unmade;
  return { steps: world.steps, used: world.used, ...(unmade && { fault: neverMade(unmade) }), ...end };
}

function endAfter(error: unknown): End {
  if (error instanceof Arrived) return {};
  if (error instanceof Halt) return { fault: error.reason };
  if (!(error instanceof FixbookError)) throw error;
  return { failure: error, ending: { outcome: 'error', exit: 2, message: error.message, outputs: {} } };
}

function neverMade({ state, visit }: Resume): FixbookError {
  const message = `The run is never resumed here, since it makes no visit number ${visit} to "${state.name}".`;
  const hint = 'Name a state and a visit that this scenario comes to.';
  return errorAt(state.span, 'unused-resume', message, hint);
}
