import { extname, resolve } from 'node:path';
import { Flags } from '@oclif/core';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { suggest } from '../../engine/errors/suggest.js';
import { loadPlaybook } from '../../runtime/entry-points.js';
import { BaseCommand, commonFlags, playbookArgument, type Report, repeatable } from '../base-command.js';
import { diagramOf } from '../graph/diagram.js';
import { toDot } from '../graph/dot.js';
import { type Drawing, drawingOf } from '../graph/drawing.js';
import { toMermaid } from '../graph/mermaid.js';
import { toSvg } from '../graph/svg.js';
import { plain, shownPath } from '../output/terminal.js';
import { save } from '../report/save.js';

const FORMATS = ['mermaid', 'dot', 'svg'] as const;
type Format = (typeof FORMATS)[number];

const BY_EXTENSION: Readonly<Record<string, Format>> = { '.dot': 'dot', '.gv': 'dot', '.svg': 'svg' };
const DRAW: Readonly<Record<Format, (drawing: Drawing) => string | Promise<string>>> = {
  mermaid: toMermaid,
  dot: toDot,
  svg: (drawing) => toSvg(toDot(drawing)),
};

export class Graph extends BaseCommand {
  static override summary = 'Draw a playbook, with its overrides merged.';
  static override args = { playbook: playbookArgument };
  static override flags = {
    format: Flags.option({
      options: FORMATS,
      description: "By default, what the ending of --out's name says, or else mermaid.",
    })(),
    open: repeatable('PHASE', "Draw this phase's states. Phases are otherwise folded."),
    all: Flags.boolean({ description: 'Open every phase.' }),
    out: Flags.string({ helpValue: 'FILE', description: 'Write to this file, in place of stdout.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Graph);
    const { playbook, project } = await loadPlaybook(args.playbook, { cwd: flags.directory });
    const file = flags.out === undefined ? null : resolve(project.root, flags.out);
    const format = flags.format ?? BY_EXTENSION[extname(file ?? '').toLowerCase()] ?? 'mermaid';
    const diagram = diagramOf(playbook);
    const phases = diagram.phases.map(({ name }) => name);
    const unknown = flags.open?.find((name) => !phases.includes(name));
    if (unknown !== undefined) {
      const hint = phases.length > 0 ? suggest(unknown, phases) : 'It has no phases, so leave --open out.';
      throw new FixbookError('bad-usage', `${playbook.name} has no phase "${unknown}".`, { hint });
    }
    const graph = await DRAW[format](drawingOf(diagram, flags.all ? phases : (flags.open ?? [])));
    if (file) save(file, graph);
    return { json: { ...diagram, format, file, graph }, text: file ? plain(shownPath(file)) : graph };
  }
}
