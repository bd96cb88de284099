import { plain } from '../output/terminal.js';
import type { Line } from './captions.js';
import type { Move } from './diagram.js';
import {
  type Arrow,
  COLOURS,
  type Drawing,
  FINALLY_LABEL,
  INK,
  type Look,
  labelsOf,
  type Node,
  PHASE_ERROR_LABEL,
  phaseId,
} from './drawing.js';

/** What a run made of a state or a move. */
export interface Mark {
  readonly count: number;
  /** A class for the SVG element. */
  readonly tag?: string;
  readonly link?: string;
}

/** A run, laid over a diagram. What has no mark is tagged `untaken`. */
export interface Overlay {
  /** Keeps the ids of several drawings on one page apart. */
  readonly id: string;
  /** By a node's id. */
  state(id: string): Mark | undefined;
  linkToPhase(name: string): string;
  move(move: Move): Mark | undefined;
}

const SHAPES: Readonly<Record<Look, string>> = {
  do: 'shape=box, style="rounded,filled"',
  call: 'shape=box, peripheries=2',
  table: 'shape=cylinder',
  approve: 'shape=note',
  decide: 'shape=hexagon, margin="0,0.03"',
  success: 'shape=oval, penwidth=2, margin="0.04,0.02"',
  failure: 'shape=oval, penwidth=2, margin="0.04,0.02"',
  phase: 'shape=folder',
};
const GREY = '#59636e';
const DASHED = `style=dashed, color="${COLOURS.failure.line}", fontcolor="${COLOURS.failure.line}"`;

/** Names of states hold no quote or bracket, so quoting is enough, and none can clash with a phase or a marker. */
export function toDot(drawing: Drawing, overlay?: Overlay): string {
  const { playbook, nodes, open, arrows, start, finally: cleanUp } = drawing;
  const tag = (...marks: (Mark | undefined)[]): string => (!overlay ? '' : marks.some(Boolean) ? ' taken' : ' untaken');
  const markOf = (moves: readonly Move[]): Mark | undefined => {
    const count = moves.reduce((sum, move) => sum + (overlay?.move(move)?.count ?? 0), 0);
    return count > 0 ? { count } : undefined;
  };

  const node = ({ id, name, look, caption }: Node): string => {
    const mark = overlay?.state(id);
    const title = look === 'phase' ? `<b>${counted(name, mark)}</b>` : counted(name, mark);
    const colours = `fillcolor="${COLOURS[look].fill}", color="${COLOURS[look].line}"`;
    const classes = `${look}${tag(mark)}${mark?.tag ? ` ${mark.tag}` : ''}`;
    const href = look === 'phase' ? overlay?.linkToPhase(name) : mark?.link;
    const link = href ? `, href="${href}", tooltip="${name}"` : '';
    const label = `${title}${captioned(caption, look !== 'phase' && caption.length > 1)}`;
    return `"${id}" [label=<${label}>, ${SHAPES[look]}${marginFor(look, caption)}, ${colours}, class="${classes}"${link}]`;
  };
  const nodesIn = (phase?: string): string[] => nodes.filter(({ within }) => within === phase).map(node);
  const marker = (id: string, label: string, tags: string): string =>
    `"${id}" [label="${label}", shape=plain, style="", fontsize=10, class="uncaught${tags}"]`;

  const cluster = (name: string): string[] => {
    const handler = arrows.find(({ from }) => from === phaseId(name));
    const body = [
      `graph [label=<<b>${literal(name)}</b>>, labeljust=l, fontname="Helvetica", fontsize=12, fontcolor="${INK}", style=rounded, color="${COLOURS.phase.line}"]`,
      ...nodesIn(name),
      ...(handler ? [marker(handler.from, PHASE_ERROR_LABEL, tag(markOf(handler.moves)))] : []),
    ];
    return [`subgraph "cluster ${name}" {`, ...body.map((line) => `  ${line}`), '}'];
  };

  const edge = (arrow: Arrow): string => {
    const lines = labelsOf(arrow).map(({ text, moves }) => {
      const label = counted(text, markOf(moves));
      return label && overlay && !markOf(moves) ? `<i>${label}</i>` : label;
    });
    const attributes = [
      ...(lines.some(Boolean) ? [`label=<${lines.map((line) => ` ${line} `).join('<br/>')}>`] : []),
      ...(arrow.onError ? [DASHED] : []),
      `class="${arrow.onError ? 'error' : 'rule'}${tag(markOf(arrow.moves))}"`,
    ];
    return `"${arrow.from}" -> "${arrow.to}" [${attributes.join(', ')}]`;
  };

  const cleaned = cleanUp ? tag(overlay?.state(cleanUp)) : '';
  const lines = [
    `graph [nodesep=0.3, ranksep=0.22${overlay ? `, bgcolor=transparent, id="${overlay.id}"` : ''}]`,
    `node [fontname="Helvetica", fontsize=12, fontcolor="${INK}", style=filled, height=0.35, margin="0.14,0.05"]`,
    `edge [fontname="Helvetica", fontsize=10, fontcolor="${GREY}", color="${GREY}", arrowsize=0.7]`,
    ...(start ? [`"(start)" [shape=point, width=0.14, color="${GREY}", class="entry"]`] : []),
    ...nodesIn(),
    ...open.flatMap(cluster),
    ...(start ? [`"(start)" -> "${start}" [class="rule${overlay ? ' taken' : ''}"]`] : []),
    ...arrows.map(edge),
    ...(cleanUp
      ? [
          marker('(error)', FINALLY_LABEL, cleaned),
          `"(error)" -> "${cleanUp}" [label=" finally", ${DASHED}, class="error${cleaned}"]`,
        ]
      : []),
  ];
  return `digraph <${literal(playbook)}> {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
}

/** Where Helvetica is missing, a wider font takes its place, and a long line would run over the edge. */
function marginFor(look: Look, caption: readonly Line[]): string {
  if (caption.length < 2 && look !== 'phase') return '';
  const longest = Math.max(...caption.map((line) => line.join(' ').length), 0);
  return `, margin="${(0.14 + longest / 125).toFixed(2)},0.08"`;
}

function captioned(caption: readonly Line[], isList: boolean): string {
  const lines = caption.map((line) => literal(line.join(' ')));
  const text = isList ? lines.map((line) => `${line}<br align="left"/>`).join('') : lines.join('<br/>');
  return text && `<br/><font point-size="10">${text}</font>`;
}

function counted(text: string, mark: Mark | undefined): string {
  return `${literal(text)}${mark && mark.count > 1 ? ` ×${mark.count}` : ''}`.trim();
}

/** For an HTML-like label, in which Graphviz also expands `\N` and its kin. */
function literal(text: string): string {
  return plain(text)
    .replaceAll('\\', '\\\\')
    .replace(/[&<>"]/g, (character) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[character] ?? '&quot;');
}
