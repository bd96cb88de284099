import { join, relative, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import {
  isMap,
  type Json,
  type JsonMap,
  type Package,
  setup,
  shell,
  textAt,
  textsIn,
  valueAt,
} from '../../../../sdk/index.js';
import type { Follower, Runner } from '../follow.js';
import { workspaceRootOf } from '../packages.js';
import type { Scope } from '../scope.js';
import type { Step } from '../step.js';
import { filtered, runScript } from './scripts.js';
import { runTasks } from './task-graph.js';

const HARMLESS =
  /^--(all|parallel|output-style|outputStyle|skip-nx-cache|skipNxCache|nx-bail|nxBail|base|head|verbose)$/;
const LISTS = { targets: /^(-t|--targets?)$/, projects: /^(-p|--projects)$/, exclude: /^--exclude$/ };

const jsonOf = (path: string): Json | undefined => parse(setup.textOf(path));

/** An option of nx takes all the words up to the next. */
function readRequest([verb = '', ...args]: readonly string[]): Record<keyof typeof LISTS, string[]> | null {
  const request = { targets: [] as string[], projects: [] as string[], exclude: [] as string[] };
  if (verb !== 'run-many' && verb !== 'affected') {
    const [project = '', ...target] = verb === 'run' ? (args[0] ?? '').split(':') : [args[0], verb];
    return args.length === 1 ? { ...request, targets: [target.join(':')], projects: [project] } : null;
  }
  let list: string[] = [];
  for (const word of args.flatMap((arg) => (arg.startsWith('-') ? arg.split('=') : arg))) {
    const key = (Object.keys(LISTS) as (keyof typeof LISTS)[]).find((name) => LISTS[name].test(word));
    if (key) list = request[key];
    else if (HARMLESS.test(word)) list = [];
    else if (word.startsWith('-') || word.startsWith('tag:')) return null;
    else list.push(...word.split(','));
  }
  return request;
}

function dependsOnOf(target: JsonMap): string[] {
  return [target.dependsOn ?? []].flat().flatMap((entry) => {
    if (!isMap(entry)) return textsIn(entry).map((name) => name.replace(/^([^^]+):/, '$1#'));
    const name = textAt(entry, 'target');
    if (entry.dependencies === true || entry.projects === 'dependencies') return `^${name}`;
    return entry.projects && entry.projects !== 'self'
      ? textsIn(entry.projects).map((project) => `${project}#${name}`)
      : name;
  });
}

function stepsOf(one: Package, name: string, target: JsonMap, top: string, scope: Scope, follower: Follower): Step[] {
  const command = shell.quote(['nx', 'run', `${one.name}:${name}`]);
  const inner = follower.enter(scope, { name, command, folder: top, file: join(one.folder, 'project.json') });
  if (!inner) return [];
  const listed = [valueAt(target, 'options', 'commands') ?? []]
    .flat()
    .map((entry) => (isMap(entry) ? entry.command : entry));
  const commands = [target.command, valueAt(target, 'options', 'command'), ...listed].flatMap(textsIn);
  if (commands.length === 0 || (target.executor ?? 'nx:run-commands') !== 'nx:run-commands')
    return [follower.whole(command, inner)];
  const filled = (text: string): string =>
    text
      .replaceAll('{projectRoot}', relative(top, one.folder))
      .replaceAll('{workspaceRoot}', '.')
      .replaceAll('{projectName}', one.name);
  const folder = resolve(top, filled(textAt(target, 'options', 'cwd')));
  return follower.text(commands.map((text) => `(${filled(text)})`).join(' && '), { ...inner, folder });
}

/** Targets that plugins infer are known only to nx, so a workspace with plugins is left to it. `affected` is taken as all. */
export const nx: Runner = ([, ...args], scope, follower) => {
  const top = workspaceRootOf(scope.folder);
  const config = jsonOf(join(top, 'nx.json'));
  const request = readRequest(shell.valuesOf(args));
  if (!request || [valueAt(config, 'plugins') ?? []].flat().length > 0) return null;
  const all = follower.members(top);
  const chosen = filtered(all, [...request.projects, ...request.exclude.map((name) => `!${name}`)], top) ?? [];

  const wanted = request.targets.flatMap((name) => chosen.map((one) => [one, name] as const));
  return runTasks(all, wanted, (one, name) => {
    const own =
      valueAt(jsonOf(join(one.folder, 'project.json')), 'targets', name) ??
      valueAt(setup.manifestIn(one.folder), 'nx', 'targets', name);
    const target: JsonMap = Object.assign({}, ...[valueAt(config, 'targetDefaults', name), own].filter(isMap));
    const hasCommand = own !== undefined && (target.command ?? target.executor) !== undefined;
    return {
      dependsOn: dependsOnOf(target),
      steps: hasCommand
        ? stepsOf(one, name, target, top, scope, follower)
        : (runScript(one.folder, name, [], scope, follower) ?? []),
    };
  });
};
