import { groupBy } from '../../engine/data/group-by.js';
import type { Playbook, State, Work } from '../../engine/playbook/playbook.js';

export interface DiagramState {
  readonly name: string;
  readonly kind: Exclude<Work['kind'], 'steps'>;
  /** The action, playbook, table or outcome that it names. */
  readonly subject: string | null;
  readonly each: boolean;
  readonly exit: number | null;
}

export interface Move {
  readonly from: string;
  readonly to: string;
  /** Null for `on_error`. */
  readonly rule: string | null;
}

/** A playbook's states and moves, apart from any format. */
export interface Diagram {
  readonly playbook: string;
  readonly start: string;
  readonly finally: string | null;
  readonly states: readonly DiagramState[];
  readonly moves: readonly Move[];
}

/** The moves between two states, drawn as one. */
export interface Arrow extends Pick<Move, 'from' | 'to'> {
  readonly onError: boolean;
  readonly moves: Move[];
}

export type Look = Exclude<DiagramState['kind'], 'outcome' | 'ask' | 'branches'> | 'success' | 'failure';

export const COLOURS: Readonly<Record<Look, { fill: string; line: string }>> = {
  do: { fill: '#e6f0fd', line: '#3b73c4' },
  call: { fill: '#f0e9fc', line: '#7a55c2' },
  table: { fill: '#e0f4f3', line: '#23857f' },
  approve: { fill: '#fdf2d3', line: '#a5760a' },
  decide: { fill: '#f2f3f5', line: '#6b7480' },
  success: { fill: '#dff5e3', line: '#23803b' },
  failure: { fill: '#fde7e5', line: '#c43d34' },
};
export const INK = '#1c2128';
export const FINALLY_LABEL = 'any other error';

export function diagramOf(playbook: Playbook): Diagram {
  const states = [...playbook.states.values()];
  return {
    playbook: playbook.name,
    start: playbook.start.name,
    finally: playbook.finally?.name ?? null,
    states: states.map(({ name, work, each }) => ({
      name,
      kind: work.kind === 'steps' ? 'decide' : work.kind,
      subject: subjectOf(work),
      each: each !== undefined,
      exit: work.kind === 'outcome' ? work.exit : null,
    })),
    moves: states.flatMap(movesOf),
  };
}

export function arrowsOf(moves: readonly Move[]): Arrow[] {
  const groups = groupBy(moves, ({ from, to, rule }) => [from, to, rule === null].join(' '));
  return [...groups.values()].map((group) => {
    const { from, to, rule } = group[0] as Move;
    return { from, to, onError: rule === null, moves: group };
  });
}

/** `next: x` is a rule named `default`, which its author never wrote. */
export function labelOf({ rule }: Move, { moves }: Arrow): string {
  return rule === 'default' && moves.length === 1 ? '' : (rule ?? 'on_error');
}

export function lookOf({ kind, exit }: DiagramState): Look {
  if (kind === 'ask') return 'approve';
  if (kind === 'branches') return 'do';
  if (kind !== 'outcome') return kind;
  return exit === 0 ? 'success' : 'failure';
}

/** The words under a state's name, so that its kind does not rest on shape and colour alone. */
export function captionOf({ name, kind, subject, each, exit }: DiagramState): string[] {
  if (kind === 'outcome') return [...(subject === name ? [] : [`${subject},`]), 'exit', String(exit)];
  if (kind === 'decide') return [];
  return [...(kind === 'do' ? [] : [kind]), ...(subject?.split(' ') ?? []), ...(each ? ['·', 'each'] : [])];
}

function movesOf({ name: from, rules, onError }: State): Move[] {
  const byRule = rules.map(({ name, to }) => ({ from, to: to.name, rule: name }));
  return onError ? [...byRule, { from, to: onError.name, rule: null }] : byRule;
}

function subjectOf(work: Work): string | null {
  switch (work.kind) {
    case 'do':
      return work.action.name;
    case 'call':
      return work.playbook.name;
    case 'table':
      return work.table.name;
    case 'branches':
      return work.branches.map(({ name }) => name).join(', ');
    case 'outcome':
      return work.outcome;
    default:
      return null;
  }
}
