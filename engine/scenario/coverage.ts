import type { Problem } from '../errors/problem.js';
import { positionOf } from '../errors/problem.js';
import type { Playbook } from '../playbook/playbook.js';
import type { SimulatedStep } from './scripted-world.js';

export interface PlaybookCoverage {
  readonly playbook: string;
  readonly rules: number;
  readonly fired: number;
  readonly unfired: readonly (Pick<Problem, 'file' | 'line' | 'column'> & { readonly rule: string })[];
}

/** Which rules, of states and of tables, some scenario has fired. */
export class Coverage {
  readonly #fired = new Set<string>();

  add(steps: readonly SimulatedStep[]): void {
    for (const { passed } of steps) for (const name of passed.flat()) this.#fired.add(name);
  }

  of({ name, states, tables }: Playbook): PlaybookCoverage {
    const owners = [...[...states].map(([state, { rules }]) => [state, rules] as const), ...tables];
    const rules = owners.flatMap(([owner, list]) =>
      list.map((rule) => ({ rule: `${owner}.${rule.name}`, span: rule.span })),
    );
    const unfired = rules
      .filter(({ rule }) => !this.#fired.has(`${name}/${rule}`))
      .map(({ rule, span }) => ({ rule, file: span.file, ...positionOf(span) }));
    return { playbook: name, rules: rules.length, fired: rules.length - unfired.length, unfired };
  }
}
