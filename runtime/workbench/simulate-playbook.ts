import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { type Problem, Problems } from '../../engine/errors/problem.js';
import { suggest } from '../../engine/errors/suggest.js';
import type { PolicyChanges } from '../../engine/playbook/outside-policy.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { isPath } from '../../engine/playbook/shelf.js';
import { fillOut } from '../../engine/scenario/fill-out.js';
import { buildScenario, type Scenario } from '../../engine/scenario/scenario.js';
import { loadPlaybook } from '../entry-points.js';
import type { LoadedPlaybook } from '../load-playbook.js';
import { type ProjectOptions, refuseErrors } from '../project/project.js';
import { failuresOf, runScenario, type ScenarioResult } from './run-scenario.js';
import { checkScenarioNames, findScenarioFiles, loadScenarioFiles, scenarioFilesBeside } from './scenario-files.js';

/** With neither `scenario` nor `name`, there is one scenario, in which every action answers with its stand-in. */
export interface SimulateOptions extends ProjectOptions {
  /** A scenario file. With `name` alone, the playbook's own scenarios are searched. */
  readonly scenario?: string;
  /** Only the scenarios whose names hold this. */
  readonly name?: string;
  /** As `--set`. */
  readonly policy?: PolicyChanges;
}

export interface SimulatedScenario {
  readonly name: string;
  readonly passed: boolean;
  /** Null when it stopped at `until`, or could not go on. The next three are then missing. */
  readonly outcome: string | null;
  readonly exit?: number;
  readonly message?: string;
  readonly outputs?: JsonMap;
  readonly steps: readonly {
    readonly playbook: string;
    readonly state: string;
    readonly action?: string;
    /** The rule that fired, and the state that it led to. */
    readonly rule?: string;
    readonly to?: string;
  }[];
  readonly failures: readonly Problem[];
}

/** The fields of `fixbook simulate --json`. */
export interface SimulateResult {
  readonly playbook: string;
  readonly scenarios: readonly SimulatedScenario[];
}

/** Runs a playbook in scenarios, with no effects. Throws a `FixbookError` when it or they have mistakes. */
export async function simulate(playbook: string, options: SimulateOptions = {}): Promise<SimulateResult> {
  const loaded = await loadPlaybook(playbook, options);
  return { playbook: loaded.name, scenarios: (await simulateLoaded(loaded, options)).map(summaryOf) };
}

/** @internal */
export async function simulateLoaded(loaded: LoadedPlaybook, options: SimulateOptions): Promise<ScenarioResult[]> {
  const { playbook, project } = loaded;
  const results: ScenarioResult[] = [];
  for (const scenario of chooseScenarios(loaded, options)) {
    const result = await runScenario(scenario, playbook, project, options.policy);
    const { fault, steps } = result.simulation;
    if (fault && steps.length === 0) throw fault;
    results.push(result);
  }
  return results;
}

/** @internal */
export function summaryOf({ scenario, simulation, mismatches }: ScenarioResult): SimulatedScenario {
  return {
    name: scenario.name,
    passed: mismatches.length === 0,
    ...(simulation.ending ?? { outcome: null }),
    steps: simulation.steps.map(({ decision, performed }) => ({ ...decision, action: performed[0]?.label })),
    failures: failuresOf(mismatches),
  };
}

/** There is no way to give it inputs, so the required ones are made up too. */
function withStandIns({ source, inputSchema }: Playbook): Scenario {
  const scenario = buildScenario('with stand-ins', { value: new Map(), span: source.span }, undefined);
  return { ...scenario, inputs: fillOut({}, undefined, inputSchema) as JsonMap };
}

function chooseScenarios({ playbook, project, reference }: LoadedPlaybook, options: SimulateOptions): Scenario[] {
  if (options.scenario === undefined && options.name === undefined) return [withStandIns(playbook)];
  const hasFilesBeside = isPath(reference) && scenarioFilesBeside(reference).length > 0;
  const { scenario: path = hasFilesBeside ? reference : playbook.name, name: text = '' } = options;
  const problems = new Problems();
  const files = loadScenarioFiles(findScenarioFiles([path], project.root), project, problems, reference);
  checkScenarioNames(files, project, problems);
  refuseErrors(problems, 'bad-scenario');
  const all = files.flatMap(({ scenarios }) => scenarios);
  const exact = all.filter(({ name }) => name === text);
  const chosen = exact.length > 0 ? exact : all.filter(({ name }) => name.includes(text));
  if (chosen.length > 0) return chosen;
  const names = all.map(({ name }) => name);
  throw new FixbookError('bad-usage', `No scenario's name holds "${text}".`, { hint: suggest(text, names) });
}
