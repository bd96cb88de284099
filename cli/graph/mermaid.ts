import { plain } from '../output/terminal.js';
import type { Line } from './captions.js';
import {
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

const BRACKETS: Readonly<Record<Look, readonly [open: string, close: string]>> = {
  do: ['(', ')'],
  call: ['[[', ']]'],
  table: ['[(', ')]'],
  approve: ['[/', '/]'],
  decide: ['{{', '}}'],
  success: ['([', '])'],
  failure: ['([', '])'],
  phase: ['[', ']'],
};

export function toMermaid({ nodes, open, arrows, start, finally: cleanUp }: Drawing): string {
  // The prefix keeps a name such as `end` from being a keyword, and the number keeps `a-b` apart from `a_b`.
  const idOf = (prefix: string, name: string, index: number): string =>
    `${prefix}${name.includes('-') ? index : ''}_${name.replaceAll('-', '_')}`;
  const ids = new Map([
    ...nodes.map(({ id, name, look }, index) => [id, idOf(look === 'phase' ? 'p' : 's', name, index)] as const),
    ...open.map((name, index) => [phaseId(name), idOf('e', name, index)] as const),
  ]);
  const node = ({ id, name, look, caption }: Node): string =>
    `${ids.get(id)}${BRACKETS[look][0]}"${labelOf([[name], ...caption])}"${BRACKETS[look][1]}:::is_${look}`;
  const nodesIn = (phase?: string): string[] => nodes.filter(({ within }) => within === phase).map(node);
  const subgraphs = open.flatMap((name, index) => [
    `subgraph ${idOf('g', name, index)}["${literal(name)}"]`,
    ...nodesIn(name).map((line) => `  ${line}`),
    ...(arrows.some(({ from }) => from === phaseId(name))
      ? [`  ${ids.get(phaseId(name))}>"${PHASE_ERROR_LABEL}"]`]
      : []),
    'end',
    `style ${idOf('g', name, index)} fill:none,stroke:${COLOURS.phase.line}`,
  ]);
  const edges = arrows.map((arrow) => {
    const label = labelOf(labelsOf(arrow).map(({ text }) => [text]));
    return `${ids.get(arrow.from)} ${arrow.onError ? '-.->' : '-->'}${label && `|"${label}"|`} ${ids.get(arrow.to)}`;
  });
  const styles = [...new Set(nodes.map(({ look }) => look))].map(
    (look) => `classDef is_${look} fill:${COLOURS[look].fill},stroke:${COLOURS[look].line},color:${INK}`,
  );
  const lines = [
    ...nodesIn(),
    ...subgraphs,
    ...(start ? [`entry(("start")) --> ${ids.get(start)}`] : []),
    ...edges,
    ...(cleanUp ? [`uncaught>"${FINALLY_LABEL}"] -.->|"finally"| ${ids.get(cleanUp)}`] : []),
    ...styles,
  ];
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

function labelOf(lines: readonly Line[]): string {
  return lines.map((line) => line.map(literal).join(' ')).join('<br>');
}

/** Mermaid reads Markdown, HTML and directives even inside quotes, so all that could be one becomes an entity. */
function literal(text: string): string {
  return plain(text).replace(
    /[^\p{L}\p{N}_.,/·• -]|(?<=direction| ) |(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=^\d+)\./gu,
    (character) => `#${character.codePointAt(0)};`,
  );
}
