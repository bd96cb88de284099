import { type Problem, positionOf, type Span } from '../errors/problem.js';
import { isMadeUp, placeOf } from '../playbook/made-up-names.js';
import type { Playbook } from '../playbook/playbook.js';
import type { SimulatedStep } from './scripted-world.js';

export interface UnfiredRule extends Pick<Problem, 'file' | 'line' | 'column'> {
  /** As a scenario would name it. */
  readonly rule: string;
  /** As its author would, for a rule that stands for a step, an `if` or an inline `on_error`. */
  readonly label: string;
}

export interface PlaybookCoverage {
  readonly playbook: string;
  readonly rules: number;
  readonly fired: number;
  readonly unfired: readonly UnfiredRule[];
}

/** Which rules, of states and of tables, some scenario has fired. */
export class Coverage {
  readonly #fired = new Set<string>();

  add(steps: readonly SimulatedStep[]): void {
    for (const { passed } of steps) for (const name of passed.flat()) this.#fired.add(name);
  }

  /** `counts` is asked of the place of each rule. The copies of an inserted step count as one. */
  of({ name, states, tables }: Playbook, counts: (span: Span) => boolean = () => true): PlaybookCoverage {
    const owners = [...[...states.values()].map((state) => [state.name, state.rules] as const), ...tables];
    const rules = new Map(
      owners.flatMap(([owner, list]) =>
        list.filter(({ span }) => counts(span)).map((rule) => [`${owner}.${rule.name}`, { owner, rule }] as const),
      ),
    );
    const unfired = [...rules]
      .filter(([path]) => !this.#fired.has(`${name}/${path}`))
      .map(([path, { owner, rule }]) => ({
        rule: path,
        label: labelOf(owner, rule.name),
        file: rule.span.file,
        ...positionOf(rule.span),
      }));
    return { playbook: name, rules: rules.size, fired: rules.size - unfired.length, unfired };
  }
}

function labelOf(state: string, rule: string): string {
  if (!isMadeUp(state)) return `${state}.${rule}`;
  const place = placeOf(state);
  if (state.endsWith(':if')) return `${place} being ${rule === 'holds' ? 'true' : 'false'}`;
  return rule === 'default' ? place : `the rule ${rule} of ${place}`;
}
