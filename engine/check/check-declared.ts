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

/** Holds values against the `schema` section. */
export class DeclaredCheck {
  constructor(
    private readonly checker: TypeChecker,
    private readonly problems: Problems,
  ) {}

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
