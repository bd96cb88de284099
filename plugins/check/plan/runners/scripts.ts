// Running a script of package.json, in one package or in several.
import { join, relative, resolve } from 'node:path';
import micromatch from 'micromatch';
import { type Package, setup, shell, textAt } from '../../../../sdk/index.js';
import type { Follower } from '../follow.js';
import { dependenciesAmong } from '../packages.js';
import type { Scope } from '../scope.js';
import { asPrerequisites, putAfter, type Step } from '../step.js';
import { packageManagerOf } from '../test-command.js';

/** The folder of the package.json that a package manager would go by. */
export function packageFolderOf(folder: string): string {
  return setup.foldersUpToRepository(folder).find((one) => setup.hasAny(one, ['package.json'])) ?? folder;
}

/** The steps of a script, with those of its `pre` and `post` scripts. Null when the package has none of that name. */
export function runScript(
  folder: string,
  name: string,
  args: readonly shell.Word[],
  scope: Scope,
  follower: Follower,
): Step[] | null {
  if (setup.scriptIn(folder, name) === '') return null;
  const manager = packageManagerOf(folder);
  const commandFor = (script: string): string => shell.quote([manager, 'run', script]);
  const ambient = {
    ...scope.ambient,
    npm_package_name: textAt(setup.manifestIn(folder), 'name'),
    npm_package_version: textAt(setup.manifestIn(folder), 'version'),
    npm_package_json: join(folder, 'package.json'),
  };
  const isBerry = (one: string): boolean => setup.hasAny(one, ['.yarnrc.yml', '.pnp.cjs']);
  const hasHooks = manager !== 'yarn' || !setup.foldersUpToRepository(folder).some(isBerry);
  const names = hasHooks ? [`pre${name}`, name, `post${name}`] : [name];
  const scripts = names.filter((script) => setup.scriptIn(folder, script));

  const steps: Step[] = [];
  for (const script of scripts) {
    const hop = { name: script, command: commandFor(script), folder, file: join(folder, 'package.json') };
    const inner = follower.enter({ ...scope, ambient: { ...ambient, npm_lifecycle_event: script } }, hop);
    if (!inner) return null;
    const text = `${setup.scriptIn(folder, script)} ${script === name ? shell.textOf(args) : ''}`.trim();
    const found = follower.text(text, inner);
    const [only] = found;
    // With nothing to gain from going round it, the package manager starts the script, with all the variables that it sets.
    const isAlone = scripts.length === 1 && args.length === 0;
    if (isAlone && only?.command === text && !only.tool && only.launch.exit_code === 'own')
      return [{ ...only, command: hop.command }];
    if (script === `pre${name}`) for (const step of found) if (!step.tool && step.role === 'check') step.role = 'other';
    putAfter(steps, found, true);
    steps.push(...(script === `pre${name}` ? asPrerequisites(found) : found));
  }
  return steps;
}

/** Does something in each package, dependencies first. Null when it gives no step, which only the runner can explain. */
export function inEach(
  all: readonly Package[],
  chosen: readonly Package[],
  act: (one: Package) => Step[] | null,
): Step[] | null {
  const isChosen = new Set(chosen);
  const ordered = new Set(
    chosen.flatMap((one) => [...dependenciesAmong(all, one), one]).filter((one) => isChosen.has(one)),
  );
  const done = new Map<Package, Step[]>();
  for (const one of ordered) {
    const steps = act(one) ?? [];
    const before = dependenciesAmong(all, one).flatMap((other) => done.get(other) ?? []);
    // One package's failure is no reason to leave out another's command, unless it was to build what that needs.
    const builds = before.filter(({ role, use }) => role === 'build' || use === 'builds');
    putAfter(builds, steps, true);
    done.set(one, steps);
  }
  const steps = [...done.values()].flat();
  return steps.length > 0 ? steps : null;
}

/** The packages that some filters of pnpm or turbo choose: all, with none. Null for a filter that asks git. */
export function filtered(all: readonly Package[], filters: readonly string[], from: string): Package[] | null {
  if (filters.some((filter) => /[[^]/.test(filter))) return null;
  const chosenBy = (filter: string): Package[] => {
    const pattern = filter.replace(/^!|^\.\.\.|\.\.\.$|^\{|\}$/g, '');
    const isPath = /^\.|^\{/.test(pattern) || /^!?\{/.test(filter);
    const fits = ({ name, folder }: Package): boolean =>
      isPath
        ? resolve(from, pattern) === folder ||
          micromatch.isMatch(relative(from, folder), pattern.replace(/^\.\/|\/$/g, '') || '.')
        : pattern !== '' &&
          [name, name.replace(/^@[^/]+\//, '')].some((one) => micromatch.isMatch(one, pattern, { bash: true }));
    const named = all.filter(fits);
    const dependencies = filter.endsWith('...') ? named.flatMap((one) => dependenciesAmong(all, one)) : [];
    const dependents = filter.startsWith('...')
      ? all.filter((one) => dependenciesAmong(all, one).some((other) => named.includes(other)))
      : [];
    return [...named, ...dependencies, ...dependents];
  };
  const wanted = filters.filter((filter) => !filter.startsWith('!'));
  const included = new Set(wanted.length > 0 ? wanted.flatMap(chosenBy) : all);
  const excluded = filters.filter((filter) => filter.startsWith('!')).flatMap(chosenBy);
  return all.filter((one) => included.has(one) && !excluded.includes(one));
}
