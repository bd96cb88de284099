import { plain } from '../output/terminal.js';
import {
  arrowsOf,
  COLOURS,
  captionOf,
  type Diagram,
  FINALLY_LABEL,
  INK,
  type Look,
  labelOf,
  lookOf,
} from './diagram.js';

const BRACKETS: Readonly<Record<Look, readonly [open: string, close: string]>> = {
  do: ['(', ')'],
  call: ['[[', ']]'],
  table: ['[(', ')]'],
  approve: ['[/', '/]'],
  decide: ['{{', '}}'],
  success: ['([', '])'],
  failure: ['([', '])'],
};

export function toMermaid({ states, moves, start, finally: cleanUp }: Diagram): string {
  // The prefix keeps a name such as `end` from being a keyword, and the number keeps `a-b` apart from `a_b`.
  const ids = new Map(
    states.map(({ name }, index) => [name, `s${name.includes('-') ? index : ''}_${name.replaceAll('-', '_')}`]),
  );
  const nodes = states.map((state) => {
    const [open, close] = BRACKETS[lookOf(state)];
    const label = [literal(state.name), captionOf(state).map(literal).join(' ')].filter(Boolean).join('<br>');
    return `${ids.get(state.name)}${open}"${label}"${close}:::is_${lookOf(state)}`;
  });
  const arrows = arrowsOf(moves).map((arrow) => {
    const label = arrow.moves.map((move) => literal(labelOf(move, arrow))).join('<br>');
    return `${ids.get(arrow.from)} ${arrow.onError ? '-.->' : '-->'}${label && `|"${label}"|`} ${ids.get(arrow.to)}`;
  });
  const styles = [...new Set(states.map(lookOf))].map(
    (look) => `classDef is_${look} fill:${COLOURS[look].fill},stroke:${COLOURS[look].line},color:${INK}`,
  );
  const lines = [
    ...nodes,
    `entry(("start")) --> ${ids.get(start)}`,
    ...arrows,
    ...(cleanUp ? [`uncaught>"${FINALLY_LABEL}"] -.->|"finally"| ${ids.get(cleanUp)}`] : []),
    ...styles,
  ];
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

/** Mermaid reads Markdown, HTML and directives even inside quotes, so all that could be one becomes an entity. */
function literal(text: string): string {
  return plain(text).replace(
    /[^\p{L}\p{N}_.,/·-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu,
    (character) => `#${character.codePointAt(0)};`,
  );
}
