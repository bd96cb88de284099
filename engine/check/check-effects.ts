import { own } from '../data/json.js';
import type { Problems } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import type { Value } from '../expressions/value.js';
import type { Effects } from '../playbook/playbook.js';
import type { DeclaredCheck } from './check-declared.js';
import type { PlaybookTypes } from './playbook-types.js';
import { knowing, type Surroundings } from './surroundings.js';
import type { TypeChecker } from './type-checker.js';
import { isKnown, typeOfSchema, wordsFor } from './value-type.js';

/** Checks a `say`, an `append` and a `set`. */
export class EffectsCheck {
  constructor(
    private readonly checker: TypeChecker,
    private readonly declared: DeclaredCheck,
    private readonly types: PlaybookTypes,
    private readonly problems: Problems,
  ) {}

  check({ set, append, say }: Effects, around: Surroundings): void {
    for (const { when, text } of say ?? []) {
      this.checker.condition(when, around);
      this.checker.value(text, knowing(around, this.checker.presence.after(when, true)));
    }
    for (const [name, value] of Object.entries(append)) {
      const type = this.checker.value(value, around);
      this.declared.appended(name, value, type.kind === 'list', around);
      const first = own(this.types.firstValues, name);
      if (!first) this.#unknownVar(name, value);
      else if (isKnown(first) && first.kind !== 'list') {
        const message = `"append" adds to a list, and vars.${name} is ${wordsFor(first)}.`;
        this.problems.error(value.keySpan ?? value.span, 'wrong-type', message, 'Use "set".');
      }
    }
    for (const [name, value] of Object.entries(set)) {
      const first = own(this.types.firstValues, name);
      const schema = this.checker.playbook.schema.vars.get(name);
      const keepsKind = first && isKnown(first) && (!schema || typeOfSchema(schema).kind === first.kind);
      if (this.declared.kind(value, keepsKind ? first.kind : 'any', `vars.${name}`, around))
        this.declared.stored(name, value, around);
      const lacking =
        first?.kind === 'map' &&
        value.kind === 'map' &&
        Object.keys(first.fields).find((key) => !(key in value.entries));
      if (lacking) {
        const hint = `"set" replaces the whole map. Give "${lacking}" too, or write \${{ merge(vars.${name}, {...}) }}.`;
        this.problems.warn(
          value.keySpan ?? value.span,
          'dropped-field',
          `This drops "${lacking}" from vars.${name}.`,
          hint,
        );
      }
      if (!first) this.#unknownVar(name, value);
    }
  }

  #unknownVar(name: string, value: Value): void {
    const guess = suggest(name, Object.keys(this.checker.playbook.vars));
    const hint = guess.startsWith('Did') ? guess : 'Give it a first value under "vars".';
    this.problems.error(value.keySpan ?? value.span, 'unknown-var', `There is no var "${name}".`, hint);
  }
}
