// The nodes and arrows of a diagram, with each phase folded or open. Every format draws these.
import { groupBy } from '../../engine/data/group-by.js';
import { captionOf, captionOfPhase, type Line } from './captions.js';
import type { Diagram, DiagramPhase, DiagramState, Move } from './diagram.js';

export type Look = 'do' | 'call' | 'table' | 'approve' | 'decide' | 'success' | 'failure' | 'phase';

export interface Node {
  /** A state's name, or `phaseId` of a folded phase. */
  readonly id: string;
  readonly name: string;
  readonly look: Look;
  readonly caption: readonly Line[];
  /** The open phase that it is in. */
  readonly within?: string;
}

/** The moves between two nodes, drawn as one. It comes from the `phaseId` of an open phase for that one's `on_error`. */
export interface Arrow extends Pick<Move, 'from' | 'to'> {
  readonly onError: boolean;
  readonly moves: readonly Move[];
}

export interface Drawing {
  readonly playbook: string;
  readonly start: string | null;
  readonly finally: string | null;
  readonly nodes: readonly Node[];
  /** The names of the open phases. */
  readonly open: readonly string[];
  readonly arrows: readonly Arrow[];
}

/** The moves that share a line of an arrow's label. */
export interface Label {
  readonly text: string;
  readonly moves: readonly Move[];
}

export const COLOURS: Readonly<Record<Look, { fill: string; line: string }>> = {
  do: { fill: '#e6f0fd', line: '#3b73c4' },
  call: { fill: '#f0e9fc', line: '#7a55c2' },
  table: { fill: '#e0f4f3', line: '#23857f' },
  approve: { fill: '#fdf2d3', line: '#a5760a' },
  decide: { fill: '#f2f3f5', line: '#6b7480' },
  success: { fill: '#dff5e3', line: '#23803b' },
  failure: { fill: '#fde7e5', line: '#c43d34' },
  phase: { fill: '#fdeee0', line: '#b8601a' },
};
export const INK = '#1c2128';
export const FINALLY_LABEL = 'any other error';
export const PHASE_ERROR_LABEL = 'any error here';
/** Of an arrow that leaves a folded phase. */
const MOST_LABELS = 3;

/** A phase and a state may have one name. */
export const phaseId = (name: string): string => `[${name}]`;

export function phaseMovesOf(phases: readonly DiagramPhase[]): Move[] {
  return phases.flatMap(({ name, on_error: to }) => (to === null ? [] : { from: phaseId(name), to, rule: null }));
}

export function drawingOf(diagram: Diagram, openNames: readonly string[]): Drawing {
  const members = groupBy(diagram.states, ({ phase }) => phase);
  const phases = diagram.phases.filter(({ name }) => members.has(name));
  const folded = new Map(phases.filter(({ name }) => !openNames.includes(name)).map((phase) => [phase.name, phase]));
  const nodes = new Map<string, Node>();
  const nodeIds = new Map<string, string>();
  for (const state of diagram.states) {
    const phase = folded.get(state.phase ?? '');
    const id = phase ? phaseId(phase.name) : state.name;
    nodeIds.set(state.name, id);
    if (!phase) nodes.set(id, { id, name: id, look: lookOf(state), caption: captionOf(state), within: state.phase });
    else if (!nodes.has(id))
      nodes.set(id, {
        id,
        name: phase.name,
        look: 'phase',
        caption: captionOfPhase(phase, members.get(phase.name) ?? []),
      });
  }

  const nodeOf = (name: string): string => nodeIds.get(name) ?? name;
  const moves = [...diagram.moves, ...phaseMovesOf(phases)];
  const groups = groupBy(moves, ({ from, to, rule }) => [nodeOf(from), nodeOf(to), rule === null].join(' '));
  const arrows = [...groups.values()].map((group): Arrow => {
    const { from, to, rule } = group[0] as Move;
    return { from: nodeOf(from), to: nodeOf(to), onError: rule === null, moves: group };
  });
  return {
    playbook: diagram.playbook,
    start: nodeOf(diagram.start),
    finally: diagram.finally && nodeOf(diagram.finally),
    nodes: [...nodes.values()],
    open: phases.map(({ name }) => name).filter((name) => !folded.has(name)),
    arrows: arrows.filter(({ from, to }) => from !== to || nodes.get(from)?.look !== 'phase'),
  };
}

/** One phase, open, with only what leads into it and out of it. */
export function drawingOfPhase(diagram: Diagram, name: string): Drawing {
  const whole = drawingOf(diagram, [name]);
  const inside = new Set([phaseId(name), ...whole.nodes.filter(({ within }) => within === name).map(({ id }) => id)]);
  const arrows = whole.arrows.filter(({ from, to }) => inside.has(from) || inside.has(to));
  const touched = new Set(arrows.flatMap(({ from, to }) => [from, to]));
  const ifInside = (id: string | null): string | null => (id !== null && inside.has(id) ? id : null);
  return {
    ...whole,
    start: ifInside(whole.start),
    finally: ifInside(whole.finally),
    nodes: whole.nodes.flatMap((node) =>
      inside.has(node.id) ? node : touched.has(node.id) ? { ...node, caption: [] } : [],
    ),
    arrows,
  };
}

export function labelsOf({ from, moves }: Arrow): Label[] {
  const labels = [...groupBy(moves, ({ rule }) => rule ?? 'on_error')].map(([text, same]) => ({ text, moves: same }));
  // `next: x` is a rule named `default`, which its author never wrote.
  if (labels.length === 1) return labels.map((label) => (label.text === 'default' ? { ...label, text: '' } : label));
  if (from === moves[0]?.from) return labels;
  const named = labels.filter(({ text }) => text !== 'default');
  if (named.length === labels.length && named.length <= MOST_LABELS) return named;
  // Moves with no name are counted too, or the named ones would seem the only ways.
  const rest = [...named.splice(MOST_LABELS - 1), ...labels.filter(({ text }) => text === 'default')];
  return [...named, { text: `${rest.length} more`, moves: rest.flatMap((label) => label.moves) }];
}

function lookOf({ kind, exit }: DiagramState): Look {
  if (kind === 'ask') return 'approve';
  if (kind === 'branches' || kind === 'steps') return 'do';
  if (kind !== 'outcome') return kind;
  return exit === 0 ? 'success' : 'failure';
}
