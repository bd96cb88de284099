import { isMap, type JsonMap } from '../data/json.js';
import type { Problems } from '../errors/problem.js';
import type { Value } from '../expressions/value.js';
import type { Playbook } from '../playbook/playbook.js';
import { builtInFolder } from '../playbook/playbook-folder.js';
import { policyForCallers, policyMistakes } from '../playbook/policy.js';
import { locate } from '../source/located.js';
import { ArgumentChecker } from './check-arguments.js';
import { literalOf } from './given-schema.js';
import type { Surroundings } from './surroundings.js';
import type { TypeChecker } from './type-checker.js';
import { isKnown, type ValueType, wordsFor } from './value-type.js';

/** Holds values against what is declared for them: by the `schema` section, or by the key that they stand under. */
export class DeclaredCheck {
  constructor(
    private readonly checker: TypeChecker,
    private readonly problems: Problems,
  ) {}

  kind(value: Value | undefined, kind: ValueType['kind'], key: string, around: Surroundings): boolean {
    if (!value) return true;
    const type = this.checker.value(value, around);
    if (kind === 'any' || !isKnown(type) || type.kind === kind) return true;
    const hint =
      value.kind === 'literal' || value.kind === 'text'
        ? 'Only a value that is one whole ${{ }} is computed and keeps its type. Over several lines, start it with >-.'
        : 'Correct the value.';
    this.problems.error(
      value.span,
      'wrong-type',
      `"${key}" must be ${wordsFor({ kind })}, not ${wordsFor(type)}.`,
      hint,
    );
    return false;
  }

  /** The same for a key whose shape the playbook's schema knows, and which has reported a value that is written out. */
  shaped(value: Value | undefined, kind: ValueType['kind'], key: string, around: Surroundings): boolean {
    if (!value || value.kind === 'expression' || value.kind === 'text') return this.kind(value, kind, key, around);
    const type = this.checker.value(value, around);
    return kind === 'any' || !isKnown(type) || type.kind === kind;
  }

  stored(name: string, value: Value, around: Surroundings): void {
    const schema = this.checker.playbook.schema.vars.get(name);
    if (schema) this.#checkerFor(['vars', name], `vars.${name}`, around).check(value, schema, `"vars.${name}"`);
  }

  /** `append` takes one item or a list of them. */
  appended(name: string, value: Value, isList: boolean, around: Surroundings): void {
    const schema = this.checker.playbook.schema.vars.get(name);
    if (isList) this.stored(name, value, around);
    else if (isMap(schema?.items))
      this.#checkerFor(['vars', name], `An item of vars.${name}`, around).check(
        value,
        schema.items,
        `An item of "vars.${name}"`,
      );
  }

  outputs(value: Value, around: Surroundings): void {
    const { name, schema } = this.checker.playbook;
    if (schema.outputs) this.#checkerFor(['outputs'], name, around).check(value, schema.outputs, '"outputs"');
  }

  /** One key of the `policy` that a state gives a playbook which it calls. */
  policyFor(callee: Playbook, key: string, schema: JsonMap, value: Value, around: Surroundings): void {
    const written = literalOf(value);
    if (written === undefined) {
      // A map is merged into the default, so it need not be whole.
      const { required: _required, ...part } = schema;
      new ArgumentChecker(this.checker, this.problems, `The policy "${key}"`, around, 'field').check(
        value,
        part,
        `"${key}"`,
      );
      return;
    }
    for (const { path, code, message, hint } of policyMistakes(callee, { [key]: written }, policyForCallers(callee))) {
      const { span, keySpan = span } = path.slice(1).reduce(partOf, value);
      this.problems.error(code === 'unknown-policy' ? keySpan : span, code, message, hint);
    }
  }

  /** A run enforces neither vars nor outputs, so an override that departs from a built-in type may well be right. */
  #checkerFor(path: readonly string[], receiver: string, around: Surroundings): ArgumentChecker {
    const { span } = locate(this.checker.playbook.source, ['schema', ...path]);
    const warn = this.problems.warn.bind(this.problems);
    const problems = builtInFolder.holds(span.file) ? { warn, error: warn } : this.problems;
    return new ArgumentChecker(this.checker, problems, receiver, around, path[0] === 'outputs' ? 'output' : 'field');
  }
}

function partOf(value: Value, step: string): Value {
  return (
    (value.kind === 'map' ? value.entries[step] : value.kind === 'list' ? value.items[Number(step)] : value) ?? value
  );
}
