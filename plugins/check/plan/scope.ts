import type { Hop } from '../../../sdk/index.js';

/** Where a command stands. */
export interface Scope {
  readonly folder: string;
  /** Set by the commands on the way. */
  readonly env: Readonly<Record<string, string>>;
  /** Set by what runs them, such as npm or a CI job. */
  readonly ambient: Readonly<Record<string, string>>;
  readonly trail: readonly Hop[];
}

export const scopeAt = (folder: string): Scope => ({ folder, env: {}, ambient: {}, trail: [] });

/** The scope with some `NAME=value` words added to its variables. */
export function withAssignments(scope: Scope, assignments: readonly string[]): Scope {
  const entries = assignments.map((one) => [one.slice(0, one.indexOf('=')), one.slice(one.indexOf('=') + 1)]);
  return { ...scope, env: { ...scope.env, ...Object.fromEntries(entries) } };
}
