import type { Json } from '../data/json.js';
import type { Condition } from '../rules/condition.js';
import { decide } from '../rules/decide.js';
import type { Frame } from './frame.js';
import type { PlaybookScope } from './playbook-scope.js';
import type { Step } from './world.js';

/** Where a piece of work is done, and what it can read. */
export interface Site {
  readonly frame: Frame;
  readonly step: Step;
  readonly scope: PlaybookScope;
}

export type Perform = (step: Step, scope: PlaybookScope) => Promise<Json> | Json;

/** An item, a branch or a later try. The run may have been resumed on other terms before it begins. */
export function partOf({ frame, step, scope }: Site, label: string | number): Site {
  const key = `${step.key}[${label}]`;
  return { frame, step: { ...step, key }, scope: frame.under(frame.execution.world.terms(key, 'begin'), scope) };
}

export async function meets(when: Condition, { playbook }: Frame, scope: PlaybookScope): Promise<boolean> {
  const { rule } = await decide([{ name: 'condition', when }], playbook.conditions, scope);
  return rule !== undefined;
}
