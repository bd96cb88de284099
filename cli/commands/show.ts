import { basename, relative } from 'node:path';
import { Args } from '@oclif/core';
import { Document, isScalar, type Node, Pair, Scalar, YAMLMap } from 'yaml';
import { mapValues, own } from '../../engine/data/json.js';
import { positionOf } from '../../engine/errors/problem.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { entriesOf, keySpanOf, type Located, toJson } from '../../engine/source/located.js';
import { type LoadedPlaybook, loadInProject } from '../../runtime/load-playbook.js';
import { type Layer, layerOf, shelfFor } from '../../runtime/project/layers/layer.js';
import { heldPolicy } from '../../runtime/project/layers/locked-policy.js';
import { openProject } from '../../runtime/project/open-project.js';
import { parseAssignments } from '../../runtime/project/policy-overrides.js';
import type { Project } from '../../runtime/project/project.js';
import { FROM_SET, mergedSource, narrowed } from '../../runtime/workbench/merged-playbook.js';
import { BaseCommand, commonFlags, playbookArgument, type Report, setFlag } from '../base-command.js';
import { plain, shownPath } from '../output/terminal.js';

/** In place of a playbook's name, unless the project has a playbook of that name. */
const CONFIG = 'config';

interface Shown {
  readonly key: 'playbook' | 'config';
  readonly source: Located;
  readonly layers: readonly Layer[];
  /** The layer that locked each key, by its dotted path. */
  readonly locked: Readonly<Record<string, string>>;
}

export class Show extends BaseCommand {
  static override summary = 'Print a playbook or the config with its layers merged, and where each value comes from.';
  static override description = 'A value with no comment comes from the same file as the key above it.';
  static override examples = [
    '<%= config.bin %> show health-fix policy',
    '<%= config.bin %> show health-fix states.judge',
    '<%= config.bin %> show config',
  ];
  static override args = {
    playbook: playbookArgument,
    part: Args.string({ description: 'Only this part, such as `policy` or `states.judge`.', ignoreStdin: true }),
  };
  static override flags = { set: setFlag, ...commonFlags };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Show);
    const project = await openProject({ cwd: flags.directory });
    const isConfig = args.playbook === CONFIG && !flags.set && !shelfFor(project.layers).names().includes(CONFIG);
    const whole = isConfig ? configOf(project) : playbookOf(loadInProject(args.playbook, project), flags.set);
    const shown = { ...whole, source: narrowed(whole.source, args.part?.split('.') ?? []) };
    const { key, source, layers, locked } = shown;
    const document = new Document();
    document.contents = annotated(source, [], document, shown);
    const text = plain(document.toString({ lineWidth: 0 })).replace(/ # from .*/g, (comment) =>
      this.colors.dim(comment),
    );
    const origins = Object.fromEntries(originsOf(source, []));
    const givers = mapValues(origins, ({ file }) => (file === FROM_SET ? FROM_SET : (layerOf(file, layers) ?? null)));
    return { json: { [key]: toJson(source), origins, layers: givers, locked }, text };
  }
}

function configOf({ configSource, layers, locks }: Project): Shown {
  const sections = [...entriesOf(configSource)].filter(([key]) => key !== 'extends');
  const span = configSource?.span ?? { file: '', text: '', start: 0, end: 0 };
  const locked = Object.fromEntries(locks.toReversed().map(({ path, by }) => [path.join('.'), by]));
  return { key: 'config', source: { span, value: new Map(sections) }, layers, locked };
}

function playbookOf(loaded: LoadedPlaybook, assignments: readonly string[] | undefined): Shown {
  const { playbook, project } = loaded;
  const held = heldPolicy(project.locks, [playbook]).reverse();
  const locked = Object.fromEntries(held.map(({ path, lock }) => [['policy', ...path].join('.'), lock.by]));
  const source = mergedSource(loaded, parseAssignments(playbook, assignments));
  return { key: 'playbook', source, layers: project.layers, locked };
}

function originOf(node: Located): { file: string; line: number | null } {
  const span = keySpanOf(node);
  return { file: span.file, line: span.file === FROM_SET ? null : positionOf(span).line };
}

function originsOf(node: Located, path: readonly string[]): [string, ReturnType<typeof originOf>][] {
  if (entriesOf(node).size === 0) return path.length > 0 ? [[path.join('.'), originOf(node)]] : [];
  return [...entriesOf(node)].flatMap(([key, entry]) => originsOf(entry, [...path, key]));
}

function placeOf(node: Located, layers: readonly Layer[]): string {
  const { file, line } = originOf(node);
  const name = layerOf(file, layers);
  const extended = layers.slice(0, -1).find((layer) => layer.name === name);
  const inLayer = extended?.playbooks && `${name} ${relative(extended.home, file)}`;
  const place = builtInFolder.holds(file) ? `built-in ${basename(file)}` : (inLayer ?? shownPath(file));
  return line ? `${place}:${line}` : place;
}

/** Each entry of a section names its origin. Deeper down, only a value that is locked or from another file does. */
function annotated(node: Located, path: readonly string[], document: Document, shown: Shown): Node {
  if (entriesOf(node).size === 0) return document.createNode(toJson(node), { aliasDuplicateObjects: false });
  const map = new YAMLMap();
  for (const [name, entry] of entriesOf(node)) {
    const [key, value] = [new Scalar(name), annotated(entry, [...path, name], document, shown)];
    const isSection = path.length === 0 && entriesOf(entry).size > 0;
    const locker = own(shown.locked, [...path, name].join('.'));
    if (locker || (!isSection && (path.length <= 1 || keySpanOf(entry).file !== keySpanOf(node).file)))
      (isScalar(value) ? value : key).comment =
        ` from ${placeOf(entry, shown.layers)}${locker ? `, locked by ${locker}` : ''}`;
    map.items.push(new Pair(key, value));
  }
  return map;
}
