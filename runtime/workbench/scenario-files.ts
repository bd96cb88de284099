import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import glob from 'fast-glob';
import { checkPlaybooks } from '../../engine/check/check-playbook.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { nameOfFile } from '../../engine/playbook/build-playbook.js';
import { referencesIn } from '../../engine/playbook/build-state.js';
import { Loader } from '../../engine/playbook/loader.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { builtInFolder, isFile } from '../../engine/playbook/playbook-folder.js';
import { buildScenario, checkScenarios, type Scenario } from '../../engine/scenario/scenario.js';
import { scenarioSchema } from '../../engine/scenario/scenario-schema.js';
import { validateLocated } from '../../engine/schema/validate.js';
import { child, entriesOf } from '../../engine/source/located.js';
import { readText } from '../../engine/source/read-text.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import { absoluteReference } from '../load-playbook.js';
import { readLayers } from '../project/layers/read-layers.js';
import { checkConfigPolicy } from '../project/policy-overrides.js';
import { BUILT_IN_PLAYBOOKS, type Project, shelfOf } from '../project/project.js';

export interface ScenarioFile {
  readonly file: string;
  readonly playbook: Playbook;
  readonly scenarios: readonly Scenario[];
}

function scenarioFilesIn(folder: string): string[] {
  return glob
    .sync('**/*.test.{yaml,yml}', {
      cwd: folder,
      absolute: true,
      dot: true,
      ignore: ['**/node_modules/**', '**/.git/**', 'runs/**'],
    })
    .sort();
}

/** The project's, and then those of the layers that it extends. */
export function ownScenarioFiles(root: string): string[] {
  const extended = readLayers(root, new Problems()).slice(0, -1).reverse();
  return [
    ...new Set(
      [join(root, '.fixbook'), ...extended.flatMap(({ playbooks }) => playbooks ?? [])].flatMap(scenarioFilesIn),
    ),
  ];
}

/** Whether it is `<name>.test.yaml` or `<name>.<topic>.test.yaml`. A name with its topic means that file alone. */
function isNamedFor(file: string, name: string): boolean {
  const stem = file.replace(/\.test\.ya?ml$/, '');
  return stem.endsWith(`/${name}`) || basename(stem).startsWith(`${name}.`);
}

/** Those that are named for a playbook's file, in its folder or in `scenarios` there. */
export function scenarioFilesBeside(file: string): string[] {
  const found = glob.sync(['*.test.{yaml,yml}', 'scenarios/*.test.{yaml,yml}'], { cwd: dirname(file), absolute: true });
  return /\.test\.ya?ml$/.test(file) ? [] : found.filter((one) => isNamedFor(one, nameOfFile(file))).sort();
}

/** The files that paths name. With none, the project's and then the built-in ones. */
export function findScenarioFiles(paths: readonly string[], root: string): string[] {
  if (paths.length === 0) return [...ownScenarioFiles(root), ...scenarioFilesIn(BUILT_IN_PLAYBOOKS)];
  const files = paths.flatMap((path) => {
    const full = resolve(root, path);
    const entry = statSync(full, { throwIfNoEntry: false });
    // A playbook's name stands for its scenarios, the project's and the built-in ones.
    const named = (): string[] => findScenarioFiles([], root).filter((file) => isNamedFor(file, path));
    const ofFile = (): string[] => {
      const beside = scenarioFilesBeside(full);
      return beside.length > 0 ? beside : [full];
    };
    const found = entry?.isDirectory() ? scenarioFilesIn(full) : entry || isFile(full) ? ofFile() : named();
    if (found.length > 0) return found;
    throw new FixbookError('missing-file', `There are no scenarios at ${full}.`, {
      hint: 'Name a *.test.yaml file, a folder that has some, a playbook or a recipe.',
    });
  });
  return [...new Set(files)];
}

/**
 * Reads scenario files with the playbooks that they test, checked. A project's scenario replaces the built-in one of
 * the same name. `instead` is a playbook to run them against in place of the one that they name.
 */
export function loadScenarioFiles(
  files: readonly string[],
  project: Project,
  problems: Problems,
  instead?: string,
): ScenarioFile[] {
  const shelf = shelfOf(project.root);
  const loader = new Loader(shelf, problems, project.registry);
  const replaced = new Set<string>();
  const isBuiltIn = (file: string): boolean => builtInFolder.holds(file);
  const loaded = files
    .toSorted((one, other) => Number(isBuiltIn(one)) - Number(isBuiltIn(other)))
    .flatMap((file): ScenarioFile[] => {
      const source = readYaml(file, readText(file), problems);
      if (!source) return [];
      validateLocated(scenarioSchema, source, problems, 'a scenario file');
      const [named] = referencesIn(child(source, 'playbook'));
      if (!named) return [];
      const found = shelf.find(named.name, file)[0];
      if (!found && !instead) {
        problems.error(
          named.span,
          'unknown-playbook',
          `There is no playbook "${named.name}".`,
          `Give a path from this file, or one of: ${shelf.names().join(', ')}.`,
        );
        return [];
      }
      const playbook = loader.load(instead ? absoluteReference(instead, project.root) : (found as string));
      const scenarios = [...entriesOf(child(source, 'scenarios'))].flatMap(([name, node]) => {
        const key = `${playbook?.name}: ${name}`;
        if (isBuiltIn(file) && replaced.has(key)) return [];
        if (!isBuiltIn(file)) replaced.add(key);
        return node.value === null ? [] : buildScenario(name, node, child(source, 'defaults'));
      });
      return playbook ? [{ file, playbook, scenarios }] : [];
    });

  const playbooks = loaded.map(({ playbook }) => playbook);
  checkPlaybooks(playbooks, project.registry, problems);
  checkConfigPolicy(project, playbooks, shelf.names(), problems);
  return loaded;
}

/** Reports the names in scenarios that their playbooks do not have. `test` does this for each scenario as it runs. */
export function checkScenarioNames(files: readonly ScenarioFile[], { registry }: Project, problems: Problems): void {
  for (const { playbook, scenarios } of files) checkScenarios(scenarios, playbook, registry, problems);
}
