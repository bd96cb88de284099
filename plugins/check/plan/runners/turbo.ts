import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { type Json, type Package, setup, textsIn, valueAt } from '../../../../sdk/index.js';
import type { Runner } from '../follow.js';
import { javascriptPackage, workspaceRootOf } from '../packages.js';
import { readOptions } from './options.js';
import { filtered, runScript } from './scripts.js';
import { runTasks } from './task-graph.js';

function tasksIn(folder: string): Json | undefined {
  const config: Json | undefined = parse(
    setup.textOf(join(folder, 'turbo.json')) || setup.textOf(join(folder, 'turbo.jsonc')),
  );
  return valueAt(config, 'tasks') ?? valueAt(config, 'pipeline');
}

/** Going round turbo also goes round its cache, which would replay an old verdict. `--affected` is taken as all. */
export const turbo: Runner = ([, ...args], scope, follower) => {
  const options = readOptions(args, {
    flags: [
      '--continue',
      '--force',
      '--parallel',
      '--no-cache',
      '--no-daemon',
      '--daemon',
      '--color',
      '--no-color',
      '--summarize',
      '--affected',
      '--only',
      '--no-update-notifier',
    ],
    valued: [
      '--filter',
      '-F',
      '--concurrency',
      '--output-logs',
      '--log-order',
      '--log-prefix',
      '--cache-dir',
      '--cache',
      '--ui',
      '--env-mode',
    ],
  });
  if (!options) return null;
  const top = workspaceRootOf(scope.folder);
  const [tasks, members] = [tasksIn(top), follower.members(top)];
  const root: Package = { ...javascriptPackage(top), name: '//' };
  const filters = options.values('--filter', '-F');
  const here = members.filter(({ folder }) => folder === scope.folder && filters.length === 0);
  const chosen = here.length > 0 ? here : filtered([...members, root], filters, top);
  if (!chosen) return null;

  const definitionsOf = (one: Package, name: string): Json[] => {
    const isShared = one !== root || members.length === 0;
    const own = one === root ? undefined : valueAt(tasksIn(one.folder), name);
    return [own, valueAt(tasks, `${one.name}#${name}`) ?? (isShared ? valueAt(tasks, name) : undefined)].filter(
      (one) => one !== undefined,
    );
  };
  const wanted = options.words.slice(options.words[0] === 'run' ? 1 : 0).map((word) => {
    const [name = '', owner] = word.split('#').reverse();
    const packages = owner === undefined ? chosen : [...members, root].filter((one) => one.name === owner);
    return packages.filter((one) => definitionsOf(one, name).length > 0).map((one) => [one, name] as const);
  });
  if (wanted.some((tasksOfWord) => tasksOfWord.length === 0)) return null;

  return runTasks([...members, root], wanted.flat(), (one, name, isWanted) => {
    const dependsOn = definitionsOf(one, name)
      .map((task) => valueAt(task, 'dependsOn'))
      .find((list) => list !== undefined);
    return {
      dependsOn: options.has('--only', '--parallel') ? [] : textsIn(dependsOn),
      steps: runScript(one.folder, name, isWanted ? options.rest : [], scope, follower) ?? [],
    };
  });
};
