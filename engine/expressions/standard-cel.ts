import { TypeError as CelTypeError, EvaluationError, type ParseResult } from '@marcbachmann/cel-js';
import { cel } from './expression.js';
import { Misuse } from './misuse.js';

// What fixbook has no reason to change (times and durations) is left to the CEL library.

const programs = new Map<string, ParseResult>();

function run(source: string, values: readonly unknown[]): unknown {
  const program = programs.get(source) ?? cel.parse(source);
  programs.set(source, program);
  try {
    const exact = values.map((value) => (Number.isInteger(value) ? BigInt(value as number) : value));
    const facts = exact.map((value, index) => [`v${index}`, value]);
    const result: unknown = program(Object.fromEntries(facts));
    return typeof result === 'bigint' ? Number(result) : result;
  } catch (error) {
    if (!(error instanceof EvaluationError || error instanceof CelTypeError)) throw error;
    throw new Misuse(`${error.summary}.`, 'Check the values that it is given.');
  }
}

export function standardOperator(operator: string, left: unknown, right: unknown): unknown {
  return run(`v0 ${operator} v1`, [left, right]);
}

export function standardFunction(name: string): (value: unknown) => unknown {
  return (value) => run(`${name}(v0)`, [value]);
}

export function standardMethod(name: string): (...values: unknown[]) => unknown {
  return (...values) => run(`v0.${name}(${values.slice(1).map((_, index) => `v${index + 1}`)})`, values);
}
