import type { Span } from '../errors/problem.js';
import type { ASTNode } from '../expressions/expression.js';
import type { ValueType } from './value-type.js';

export interface Mistake {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
  readonly isWarning?: boolean;
}

/** What can be read at one place in a playbook. */
export interface Surroundings {
  readonly names: Readonly<Record<string, ValueType>>;
  /** The names that macros bind, as `x` in `list.map(x, ...)`. A condition or a template used there cannot see them. */
  readonly bound?: Readonly<Record<string, ValueType>>;
  /** The optional facts that a test has shown to be present here. */
  readonly present: readonly string[];
  /** Told of each read of `steps.x`, `inputs.x` or `error` that no test guards. */
  readonly onRead?: (fact: string, span: () => Span) => void;
}

/** Told of each part of an expression as it is checked. An editor learns from it what can be written there. */
export type Observer = (node: ASTNode, around: Surroundings) => void;

export function knowing(around: Surroundings, facts: readonly string[]): Surroundings {
  return facts.length === 0 ? around : { ...around, present: [...around.present, ...facts] };
}

export function naming(around: Surroundings, names: Surroundings['names']): Surroundings {
  return { ...around, names: { ...around.names, ...names } };
}

export function binding(around: Surroundings, name: string, type: ValueType): Surroundings {
  return { ...around, bound: { ...around.bound, [name]: type } };
}
