import { isDeepStrictEqual } from 'node:util';
import { toMilliseconds } from '../../engine/data/duration.js';
import type { Budget } from '../../engine/run/budget.js';
import { validated } from '../../engine/schema/validate.js';
import { budgetSchema } from '../project/config-schema.js';
import { refuseIfLocked } from '../project/layers/locks.js';
import type { Project } from '../project/project.js';

/** A budget as people write it. */
export interface BudgetLimits {
  readonly usd?: number;
  /** Such as `90m` or `4h`, or a number of seconds. */
  readonly time?: string | number;
  readonly agent_calls?: number;
}

export const DEFAULT_BUDGET: Budget = { usd: 25, seconds: 4 * 3600, agent_calls: 100 };

export function withLimits(budget: Budget, limits: BudgetLimits | undefined): Budget {
  if (!limits || Object.keys(limits).length === 0) return budget;
  const {
    usd = budget.usd,
    time = budget.seconds,
    agent_calls = budget.agent_calls,
  } = validated(budgetSchema, limits, 'bad-usage', 'The budget will not do');
  return { usd, seconds: toMilliseconds(time) / 1000, agent_calls };
}

/** @internal */
export const budgetOf = ({ config }: Project): Budget => withLimits(DEFAULT_BUDGET, config.budget as BudgetLimits);

/** @internal */
export function refuseLockedLimits(project: Project, limits: BudgetLimits = {}): void {
  const usual = budgetOf(project);
  for (const [key, value] of Object.entries(limits)) {
    if (!isDeepStrictEqual(withLimits(usual, { [key]: value }), usual))
      refuseIfLocked(project.locks, ['budget', key], '--budget');
  }
}
