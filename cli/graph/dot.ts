import { plain } from '../output/terminal.js';
import {
  type Arrow,
  arrowsOf,
  COLOURS,
  captionOf,
  type Diagram,
  type DiagramState,
  FINALLY_LABEL,
  INK,
  type Look,
  labelOf,
  lookOf,
  type Move,
} from './diagram.js';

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
  state(name: string): Mark | undefined;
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
};
const GREY = '#59636e';
const DASHED = `style=dashed, color="${COLOURS.failure.line}", fontcolor="${COLOURS.failure.line}"`;

/** Names of states hold no quote or bracket, so quoting is enough, and none can clash with the two markers. */
export function toDot(diagram: Diagram, overlay?: Overlay): string {
  const { playbook, states, moves, start, finally: cleanUp } = diagram;
  const tag = (...marks: (Mark | undefined)[]): string => (!overlay ? '' : marks.some(Boolean) ? ' taken' : ' untaken');

  const node = (state: DiagramState): string => {
    const [look, mark] = [lookOf(state), overlay?.state(state.name)];
    const caption = literal(captionOf(state).join(' '));
    const label = `${counted(state.name, mark)}${caption && `<br/><font point-size="10">${caption}</font>`}`;
    const colours = `fillcolor="${COLOURS[look].fill}", color="${COLOURS[look].line}"`;
    const classes = `${look}${tag(mark)}${mark?.tag ? ` ${mark.tag}` : ''}`;
    const link = mark?.link ? `, href="${mark.link}", tooltip="${state.name}"` : '';
    return `"${state.name}" [label=<${label}>, ${SHAPES[look]}, ${colours}, class="${classes}"${link}]`;
  };

  const edge = (arrow: Arrow): string => {
    const marks = arrow.moves.map((move) => overlay?.move(move));
    const lines = arrow.moves.map((move, index) => {
      const text = counted(labelOf(move, arrow), marks[index]);
      return text && overlay && !marks[index] ? `<i>${text}</i>` : text;
    });
    const attributes = [
      ...(lines.some(Boolean) ? [`label=<${lines.map((line) => ` ${line} `).join('<br/>')}>`] : []),
      ...(arrow.onError ? [DASHED] : []),
      `class="${arrow.onError ? 'error' : 'rule'}${tag(...marks)}"`,
    ];
    return `"${arrow.from}" -> "${arrow.to}" [${attributes.join(', ')}]`;
  };

  const cleaned = cleanUp ? tag(overlay?.state(cleanUp)) : '';
  const lines = [
    `graph [nodesep=0.3, ranksep=0.22${overlay ? `, bgcolor=transparent, id="${overlay.id}"` : ''}]`,
    `node [fontname="Helvetica", fontsize=12, fontcolor="${INK}", style=filled, height=0.35, margin="0.14,0.05"]`,
    `edge [fontname="Helvetica", fontsize=10, fontcolor="${GREY}", color="${GREY}", arrowsize=0.7]`,
    `"(start)" [shape=point, width=0.14, color="${GREY}", class="entry"]`,
    ...states.map(node),
    `"(start)" -> "${start}" [class="rule${overlay ? ' taken' : ''}"]`,
    ...arrowsOf(moves).map(edge),
    ...(cleanUp
      ? [
          `"(error)" [label="${FINALLY_LABEL}", shape=plain, style="", fontsize=10, class="uncaught${cleaned}"]`,
          `"(error)" -> "${cleanUp}" [label=" finally", ${DASHED}, class="error${cleaned}"]`,
        ]
      : []),
  ];
  return `digraph <${literal(playbook)}> {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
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
