import { extname, resolve } from 'node:path';
import { Flags } from '@oclif/core';
import { loadPlaybook } from '../../runtime/entry-points.js';
import { BaseCommand, commonFlags, playbookArgument, type Report } from '../base-command.js';
import { type Diagram, diagramOf } from '../graph/diagram.js';
import { toDot } from '../graph/dot.js';
import { toMermaid } from '../graph/mermaid.js';
import { toSvg } from '../graph/svg.js';
import { plain, shownPath } from '../output/terminal.js';
import { save } from '../report/save.js';

const FORMATS = ['mermaid', 'dot', 'svg'] as const;
type Format = (typeof FORMATS)[number];

const BY_EXTENSION: Readonly<Record<string, Format>> = { '.dot': 'dot', '.gv': 'dot', '.svg': 'svg' };
const DRAW: Readonly<Record<Format, (diagram: Diagram) => string | Promise<string>>> = {
  mermaid: toMermaid,
  dot: toDot,
  svg: (diagram) => toSvg(toDot(diagram)),
};

export class Graph extends BaseCommand {
  static override summary = 'Draw a playbook, with its overrides merged.';
  static override args = { playbook: playbookArgument };
  static override flags = {
    format: Flags.option({
      options: FORMATS,
      description: "By default, what the ending of --out's name says, or else mermaid.",
    })(),
    out: Flags.string({ helpValue: 'FILE', description: 'Write to this file, in place of stdout.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Graph);
    const { playbook, project } = await loadPlaybook(args.playbook, { cwd: flags.directory });
    const file = flags.out === undefined ? null : resolve(project.root, flags.out);
    const format = flags.format ?? BY_EXTENSION[extname(file ?? '').toLowerCase()] ?? 'mermaid';
    const diagram = diagramOf(playbook);
    const graph = await DRAW[format](diagram);
    if (file) save(file, graph);
    return { json: { ...diagram, format, file, graph }, text: file ? plain(shownPath(file)) : graph };
  }
}
