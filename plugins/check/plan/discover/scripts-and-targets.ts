import { relative } from 'node:path';
import { groupBy, type Hop, keysIn, type Package, setup, shell } from '../../../../sdk/index.js';
import type { Follower } from '../follow.js';
import { readMakefile } from '../runners/makefile.js';
import { poeTasksIn } from '../runners/poe.js';
import { runScript } from '../runners/scripts.js';
import { scopeAt } from '../scope.js';
import { scriptCommand } from '../test-command.js';
import type { Entry } from './entry.js';

/** The scripts of the package in `folder`. Those that only run before or after another come with that one. */
export function scriptEntries(root: string, folder: string, follower: Follower): Entry[] {
  const names = setup.manifestKeys(folder, 'scripts');
  const isHook = (name: string): boolean =>
    /^(pre|post)/.test(name) && setup.scriptIn(folder, name.replace(/^(pre|post)/, '')) !== '';
  const change = folder === root ? '' : `${shell.quote(['cd', relative(root, folder)])} && `;
  return names.flatMap((name): Entry[] => {
    const command = scriptCommand(folder, name);
    if (!command || isHook(name)) return [];
    const steps = runScript(folder, name, [], scopeAt(folder), follower) ?? [];
    return [{ via: change + command, origin: folder === root ? 'script' : 'package script', steps }];
  });
}

/** The packages' own scripts. One that the root runs in several packages was left out of the others on purpose. */
export function packageEntries(
  root: string,
  packages: readonly Package[],
  fromRoot: readonly Entry[],
  follower: Follower,
): Entry[] {
  const hops = fromRoot.flatMap(({ steps }) => steps).flatMap(({ trail }) => trail);
  const byName = groupBy(
    hops.filter(({ folder }) => folder !== root),
    ({ name }) => name,
  );
  const isChosen = (name: string, all: readonly Hop[]): boolean =>
    setup.scriptIn(root, name) !== '' || all.some(({ folder }) => folder !== all[0]?.folder);
  const reached = new Set([...byName].flatMap(([name, all]) => (isChosen(name, all) ? name : [])));
  return packages
    .filter(({ language }) => language === 'javascript')
    .flatMap(({ folder }) => scriptEntries(root, folder, follower))
    .filter(({ steps }) => !steps.some(({ trail }) => reached.has(trail[0]?.name ?? '')));
}

/** The targets of the Makefile, and the tasks of Poe the Poet. */
export function taskEntries(root: string, follower: Follower): Entry[] {
  const targets = [...(readMakefile(root)?.rules.keys() ?? [])].filter((target) => /^\w[\w-]*$/.test(target));
  const commands = [
    ...targets.map((target) => ['make', target]),
    ...keysIn(poeTasksIn(root)).map((task) => ['poe', task]),
  ];
  return commands.map(shell.quote).map((via) => ({ via, origin: 'task', steps: follower.text(via, scopeAt(root)) }));
}
