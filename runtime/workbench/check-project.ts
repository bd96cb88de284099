import { resolve } from 'node:path';
import { checkPlaybooks } from '../../engine/check/check-playbook.js';
import { type Problem, Problems } from '../../engine/errors/problem.js';
import { LANDER, OPENER } from '../../engine/playbook/isolation.js';
import { Loader } from '../../engine/playbook/loader.js';
import { isMadeUp } from '../../engine/playbook/made-up-names.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { absoluteReference } from '../load-playbook.js';
import { readProject } from '../project/open-project.js';
import { checkConfigPolicy } from '../project/policy-overrides.js';
import { configFileOf, type ProjectOptions, shelfOf } from '../project/project.js';
import { isolatedByConfig } from '../runs/worktree-option.js';
import { checkKnownInputs } from './check-known-inputs.js';
import { warnOfPrivateNames } from './private-names.js';
import { chooseRecipes } from './recipe-files.js';

export interface CheckOptions extends ProjectOptions {
  /** Names of playbooks, or paths of playbook, scenario and recipe files. By default, all that the project has. */
  readonly playbooks?: readonly string[];
}

/** The fields of `fixbook check --json`. */
export interface CheckResult {
  readonly ok: boolean;
  readonly errors: number;
  readonly warnings: number;
  readonly problems: readonly Problem[];
  readonly playbooks: readonly {
    readonly name: string;
    readonly file: string;
    readonly states: number;
    /** The invariants that were proved, and those that are asserted as it runs. */
    readonly proved: readonly string[];
    readonly asserted: readonly string[];
  }[];
}

/** Finds the mistakes in the config, playbooks, scenarios and recipes, and proves the invariants. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  return resultOf(await checkProject(options.playbooks ?? [], options));
}

/** @internal */
export function resultOf({ playbooks, problems }: CheckReport): CheckResult {
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const checked = playbooks.map(({ name, file, states, invariants }) => ({
    name,
    file,
    states: [...states.values()].filter(({ name, owner }) => owner === undefined && !isMadeUp(name)).length,
    // With errors about, a proof may rest on a playbook that was only partly understood.
    proved: errors > 0 ? [] : invariants.filter(({ assert }) => !assert).map((invariant) => invariant.name),
    asserted: invariants.filter(({ assert }) => assert).map((invariant) => invariant.name),
  }));
  return { ok: errors === 0, errors, warnings: problems.length - errors, problems, playbooks: checked };
}

/** @internal */
export interface CheckReport {
  readonly playbooks: readonly Playbook[];
  readonly scenarioFiles: readonly string[];
  readonly recipeFiles: readonly string[];
  readonly problems: readonly Problem[];
}

/** @internal Checks the config and the named playbooks, scenario files and recipes. With none named, all that the project has. */
export async function checkProject(targets: readonly string[], options: ProjectOptions): Promise<CheckReport> {
  const problems = new Problems();
  const project = await readProject(options, problems);
  const { root, registry } = project;
  const shelf = shelfOf(root);
  const isScenarios = (target: string): boolean => /\.test\.ya?ml$/.test(target);
  const isPlaybook = (target: string): boolean => shelf.names().includes(target);
  const { files: recipeFiles, others } = await chooseRecipes(targets, project, isPlaybook);
  const named = others.filter((target) => !isScenarios(target) && resolve(root, target) !== configFileOf(root));

  const loader = new Loader(shelf, problems, registry);
  const playbooks = (targets.length > 0 ? named : shelf.names()).flatMap(
    (name) => loader.load(absoluteReference(name, root)) ?? [],
  );
  const isIsolated = playbooks.some((playbook) => isolatedByConfig(playbook, project));
  const treeParts = isIsolated ? [OPENER, LANDER].flatMap((name) => loader.load(name) ?? []) : [];
  checkPlaybooks([...playbooks, ...treeParts], registry, problems);
  checkConfigPolicy(project, [...playbooks, ...treeParts], shelf.names(), problems);
  // With errors about, the config and the playbooks may be only partly understood.
  if (!problems.hasErrors) checkKnownInputs(playbooks, project, problems);
  warnOfPrivateNames(playbooks, problems);
  if (recipeFiles.length > 0)
    await (await import('./examine-recipes.js')).examineRecipes(recipeFiles, project, problems);
  if (targets.length > 0 && !others.some(isScenarios))
    return { playbooks, scenarioFiles: [], recipeFiles, problems: problems.list() };

  const { checkScenarioNames, findScenarioFiles, loadScenarioFiles, ownScenarioFiles } = await import(
    './scenario-files.js'
  );
  const scenarioFiles =
    targets.length > 0 ? findScenarioFiles(others.filter(isScenarios), root) : ownScenarioFiles(root);
  checkScenarioNames(loadScenarioFiles(scenarioFiles, project, problems), project, problems);
  return { playbooks, scenarioFiles, recipeFiles, problems: problems.list() };
}
