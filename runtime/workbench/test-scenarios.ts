import { own } from '../../engine/data/json.js';
import type { Span } from '../../engine/errors/problem.js';
import { type Playbook, withCallees, withDependencies } from '../../engine/playbook/playbook.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { Coverage, type PlaybookCoverage } from '../../engine/scenario/coverage.js';
import { policyWith } from '../project/policy-overrides.js';
import type { Project } from '../project/project.js';
import { type ScenarioResult, testScenario } from './run-scenario.js';
import type { ScenarioFile } from './scenario-files.js';

export interface TestedScenario extends ScenarioResult {
  readonly file: string;
  readonly playbook: Playbook;
  /** `changed` is a built-in scenario that goes another way under the project's overrides, and is still safe. */
  readonly status: 'passed' | 'changed' | 'failed';
}

export interface TestOptions {
  /** Only the scenarios whose names hold this. */
  readonly name?: string;
  /** A changed default fails too. */
  readonly strict?: boolean;
}

export async function testScenarios(
  files: readonly ScenarioFile[],
  project: Project,
  { name = '', strict = false }: TestOptions = {},
): Promise<TestedScenario[]> {
  const tested: TestedScenario[] = [];
  for (const { file, playbook, scenarios } of files) {
    const mayChange = !strict && builtInFolder.holds(file) && isAdapted(playbook, project);
    for (const scenario of scenarios.filter((one) => one.name.includes(name))) {
      const result = await testScenario(scenario, playbook, project);
      const verdict = mayChange && !hasFault(result) ? 'changed' : 'failed';
      tested.push({ ...result, file, playbook, status: result.mismatches.length === 0 ? 'passed' : verdict });
    }
  }
  return tested;
}

/** With nothing overridden and no policy set, a built-in scenario has no reason to go another way. */
function isAdapted(playbook: Playbook, project: Project): boolean {
  const policy = policyWith(project, playbook, []);
  return withDependencies(playbook).some(({ name, file }) => !builtInFolder.holds(file) || own(policy, name));
}

/** What no override can mean to do: break a scenario's `safety` or a built-in invariant, or fail in an expression. */
function hasFault({ mismatches, simulation: { failure } }: ScenarioResult): boolean {
  const isCrash = (code: string, file: string): boolean =>
    failure?.code === code &&
    failure.problems.length > 0 &&
    (code !== 'invariant-violated' || builtInFolder.holds(file));
  return mismatches.some(({ safety, code, file }) => safety || isCrash(code, file));
}

/**
 * The coverage of the tested playbooks and of all that they call. A built-in one that is only called has scenarios of
 * its own, so unless `isWanted`, only what the project wrote into it counts.
 */
export function coverageOf(
  files: readonly ScenarioFile[],
  tested: readonly TestedScenario[],
  isWanted: (playbook: Playbook) => boolean,
): PlaybookCoverage[] {
  const coverage = new Coverage();
  for (const { status, simulation } of tested) if (status === 'passed') coverage.add(simulation.steps);
  const named = new Set(files.map(({ playbook }) => playbook));
  const isOwn = ({ file }: Pick<Span, 'file'>): boolean => !builtInFolder.holds(file);
  return [...new Set([...named].flatMap(withCallees))].flatMap((playbook) => {
    if (named.has(playbook) || isWanted(playbook)) return coverage.of(playbook);
    return isOwn(playbook) ? coverage.of(playbook, isOwn) : [];
  });
}
