import { basename } from 'node:path';
import { Args } from '@oclif/core';
import { Document, isScalar, type Node, Pair, Scalar, YAMLMap } from 'yaml';
import { positionOf } from '../../engine/errors/problem.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { entriesOf, keySpanOf, type Located, toJson } from '../../engine/source/located.js';
import { loadPlaybook } from '../../runtime/index.js';
import { parseAssignments } from '../../runtime/project/policy-overrides.js';
import { FROM_SET, mergedSource, narrowed } from '../../runtime/workbench/merged-playbook.js';
import { BaseCommand, commonFlags, playbookArgument, type Report, setFlag } from '../base-command.js';
import { plain, shownPath } from '../output/terminal.js';

export class Show extends BaseCommand {
  static override summary = 'Print a playbook with its overrides merged, and where each value comes from.';
  static override description = 'A value with no comment comes from the same file as the key above it.';
  static override examples = [
    '<%= config.bin %> show health-fix policy',
    '<%= config.bin %> show health-fix states.judge',
  ];
  static override args = {
    playbook: playbookArgument,
    part: Args.string({ description: 'Only this part, such as `policy` or `states.judge`.', ignoreStdin: true }),
  };
  static override flags = { set: setFlag, ...commonFlags };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Show);
    const loaded = await loadPlaybook(args.playbook, { cwd: flags.directory });
    const source = narrowed(
      mergedSource(loaded, parseAssignments(loaded.playbook, flags.set)),
      args.part?.split('.') ?? [],
    );
    const document = new Document();
    document.contents = annotated(source, document, 0);
    const text = plain(document.toString({ lineWidth: 0 })).replace(/ # from .*/g, (comment) =>
      this.colors.dim(comment),
    );
    return { json: { playbook: toJson(source), origins: Object.fromEntries(originsOf(source, [])) }, text };
  }
}

function originOf(node: Located): { file: string; line: number | null } {
  const span = keySpanOf(node);
  return { file: span.file, line: span.file === FROM_SET ? null : positionOf(span).line };
}

function originsOf(node: Located, path: readonly string[]): [string, ReturnType<typeof originOf>][] {
  return entriesOf(node).size === 0
    ? [[path.join('.'), originOf(node)]]
    : [...entriesOf(node)].flatMap(([key, entry]) => originsOf(entry, [...path, key]));
}

/** Each entry of a section names its origin. Deeper down, only a value from another file than its parent does. */
function annotated(node: Located, document: Document, depth: number): Node {
  if (entriesOf(node).size === 0) return document.createNode(toJson(node), { aliasDuplicateObjects: false });
  const map = new YAMLMap();
  for (const [name, entry] of entriesOf(node)) {
    const [key, value] = [new Scalar(name), annotated(entry, document, depth + 1)];
    const isSection = depth === 0 && entriesOf(entry).size > 0;
    if (!isSection && (depth <= 1 || keySpanOf(entry).file !== keySpanOf(node).file)) {
      const { file, line } = originOf(entry);
      const place = builtInFolder.holds(file) ? `built-in ${basename(file)}` : shownPath(file);
      (isScalar(value) ? value : key).comment = ` from ${place}${line ? `:${line}` : ''}`;
    }
    map.items.push(new Pair(key, value));
  }
  return map;
}
