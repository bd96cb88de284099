import type { Scope } from '../expressions/scope.js';
import { type Candidate, type Decision, decide, type NamedConditions, testOf } from './decide.js';

interface Branch<Chosen> {
  test?: (scope: Scope) => boolean;
  whenTrue?: Branch<Chosen>;
  whenFalse?: Branch<Chosen>;
  decision?: Decision<Chosen>;
}

/**
 * Decides many items by the same rules. Items whose leaves give the same answers get the same decision, so the rules
 * engine runs once for each distinct series of answers, however long the list.
 */
export class Classifier<Chosen extends Candidate> {
  readonly #root: Branch<Chosen> = {};

  constructor(
    private readonly rules: readonly Chosen[],
    private readonly named: NamedConditions,
  ) {}

  /** The decision, if an earlier item has given the same answers. */
  known(scope: Scope): Decision<Chosen> | undefined {
    let branch: Branch<Chosen> | undefined = this.#root;
    while (branch?.test) branch = branch.test(scope) ? branch.whenTrue : branch.whenFalse;
    return branch?.decision;
  }

  async decide(scope: Scope): Promise<Decision<Chosen>> {
    return this.#learn(await decide(this.rules, this.named, scope));
  }

  #learn(decision: Decision<Chosen>): Decision<Chosen> {
    let branch = this.#root;
    for (const [leaf, answer] of decision.answers) {
      const side = answer ? 'whenTrue' : 'whenFalse';
      const next = branch[side] ?? {};
      branch.test ??= testOf(leaf);
      branch[side] = next;
      branch = next;
    }
    branch.decision = decision;
    return decision;
  }
}
