import { type StepDecision, stateNameOf } from '../../engine/machine/world.js';
import { nameOfRule } from '../../engine/playbook/made-up-names.js';
import { describeLeaf, leavesOf } from '../../engine/rules/trace.js';

/** Whether a condition had a say in where the visit led. */
export function isChoice(decision: StepDecision | undefined): boolean {
  return decision?.rule !== undefined && decision.tried.some(({ when }) => when);
}

export function nameOfChoice({ key, playbook, state, rule }: StepDecision): string {
  return stateNameOf({ key, playbook, state: nameOfRule(state, rule) });
}

/** The facts for which the rule held. For one with no condition, those for which its only rival did not. */
export function factsOfChoice({ tried }: StepDecision): string {
  const when = tried.at(-1)?.when ?? (tried.length === 2 ? tried[0]?.when : undefined);
  return when ? leavesOf(when).map(describeLeaf).join('; ') : 'no earlier rule held';
}

export function describeChoice(decision: StepDecision): string {
  return `${nameOfChoice(decision)}: ${factsOfChoice(decision)}`;
}
