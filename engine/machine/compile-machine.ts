import { type AnyStateMachine, assign, fromPromise, setup } from 'xstate';
import { groupBy } from '../data/group-by.js';
import type { Json, JsonMap } from '../data/json.js';
import type { FixbookError } from '../errors/fixbook-error.js';
import type { Playbook, State } from '../playbook/playbook.js';
import type { Clock, Failure } from './world.js';

export interface Ending {
  readonly outcome: string;
  readonly exit: number;
  readonly message: string;
  readonly outputs: JsonMap;
  readonly document?: string;
}

/** What one run of one playbook knows between its steps. */
export interface Memory {
  readonly visits: number;
  readonly clock: Clock;
  readonly vars: JsonMap;
  readonly steps: Readonly<Record<string, Json>>;
  readonly error?: Failure;
  /** An uncaught failure, held while `finally` cleans up. */
  readonly failure?: FixbookError;
  readonly ending?: Ending;
}

/** Which of a state's transitions to take. */
export type Move = `next.${string}` | 'on_error' | 'finally' | 'end';

export interface Visit {
  readonly move: Move;
  readonly memory: Memory;
}

export interface MachineContext {
  readonly visit: (state: State, memory: Memory) => Promise<Visit>;
  readonly memory: Memory;
}

const END = '(end)';
/** In brackets, since a phase may have the name of a state. */
const keyOf = (phase: string): string => `[${phase}]`;
const machines = new WeakMap<Playbook, AnyStateMachine>();

/** Every way out of a state, with the state that it leads to. */
function movesOf(playbook: Playbook, state: State): [Move, string][] {
  const moves = state.rules.map((rule): [Move, string] => [`next.${rule.name}`, rule.to.name]);
  if (state.onError) moves.push(['on_error', state.onError.name]);
  if (playbook.finally) moves.push(['finally', playbook.finally.name]);
  return [...moves, ['end', END]];
}

/**
 * One XState state for each of the playbook's, a compound state for each phase, and one guarded transition for each
 * rule. Guards cannot wait, so the state's invoked actor acts and asks the rules engine, and the guards read its answer.
 */
export function compileMachine(playbook: Playbook): AnyStateMachine {
  const known = machines.get(playbook);
  if (known) return known;

  const builder = setup({
    types: {} as { context: MachineContext; input: MachineContext; output: Memory },
    actors: {
      visit: fromPromise<Visit, MachineContext & { state: State }>(({ input }) =>
        input.visit(input.state, input.memory),
      ),
    },
    guards: { chose: (_, { move, visit }: { move: Move; visit: Visit }) => visit.move === move },
    actions: { remember: assign((_, { memory }: Visit) => ({ memory })) },
  });
  const nodeOf = (state: State) =>
    builder.createStateConfig({
      id: state.id,
      invoke: {
        src: 'visit',
        input: ({ context }) => ({ visit: context.visit, memory: context.memory, state }),
        onDone: movesOf(playbook, state).map(([move, target]) => ({
          target: `#${target}`,
          reenter: true,
          guard: {
            type: 'chose',
            params: ({ event }: { event: { output: Visit } }) => ({ move, visit: event.output }),
          },
          actions: { type: 'remember', params: ({ event }: { event: { output: Visit } }) => event.output },
        })),
      },
    });
  const nodesOf = (states: readonly State[]) => Object.fromEntries(states.map((state) => [state.id, nodeOf(state)]));
  const start = playbook.states.get(playbook.start.name) as State;
  const groups = [...groupBy([...playbook.states.values()], ({ phase }) => phase)].map(([phase, states]) => {
    // Moves name their state, so only in the first phase does `initial` matter.
    const initial = (phase === start.phase ? start : states[0])?.id;
    return phase === undefined ? nodesOf(states) : { [keyOf(phase)]: { initial, states: nodesOf(states) } };
  });
  const machine = builder.createMachine({
    id: `(${playbook.name} machine)`,
    context: ({ input }) => input,
    initial: start.phase === undefined ? start.id : keyOf(start.phase),
    states: {
      ...Object.assign({}, ...groups),
      [END]: { id: END, type: 'final' },
    },
    output: ({ context }) => context.memory,
  });
  machines.set(playbook, machine);
  return machine;
}
