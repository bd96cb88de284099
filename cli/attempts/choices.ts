import { type StepDecision, stateNameOf } from '../../engine/machine/world.js';
import { describeLeaf, leavesOf } from '../../engine/rules/trace.js';

/** Whether a condition had a say in where the visit led. */
export function isChoice(decision: StepDecision | undefined): boolean {
  return decision?.rule !== undefined && decision.tried.some(({ when }) => when);
}

export function nameOfChoice(decision: StepDecision): string {
  return `${stateNameOf(decision)}.${decision.rule ?? 'on_error'}`;
}

/** The facts for which the rule held. For one with no condition, those for which its only rival did not. */
export function factsOfChoice({ tried }: StepDecision): string {
  const when = tried.at(-1)?.when ?? (tried.length === 2 ? tried[0]?.when : undefined);
  return when ? leavesOf(when).map(describeLeaf).join('; ') : 'no earlier rule held';
}

export function describeChoice(decision: StepDecision): string {
  return `${nameOfChoice(decision)}: ${factsOfChoice(decision)}`;
}
