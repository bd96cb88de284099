import type { Scope } from '../expressions/scope.js';
import type { Leaf } from './condition.js';
import { type Candidate, type Decision, decide, holds, type NamedConditions } from './decide.js';

interface Branch<Chosen> {
  leaf?: Leaf;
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

  async decide(scope: Scope): Promise<Decision<Chosen>> {
    let branch: Branch<Chosen> | undefined = this.#root;
    while (branch?.leaf) branch = holds(branch.leaf, this.named, scope) ? branch.whenTrue : branch.whenFalse;
    return branch?.decision ?? this.#learn(await decide(this.rules, this.named, scope));
  }

  #learn(decision: Decision<Chosen>): Decision<Chosen> {
    let branch = this.#root;
    for (const [leaf, answer] of decision.answers) {
      const side = answer ? 'whenTrue' : 'whenFalse';
      branch.leaf = leaf;
      branch[side] ??= {};
      branch = branch[side];
    }
    branch.decision = decision;
    return decision;
  }
}
