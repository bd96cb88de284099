import { suggest } from '../errors/suggest.js';
import type { Scope } from '../expressions/evaluate.js';
import { Misuse } from '../expressions/expression.js';
import { render } from '../expressions/value.js';
import type { Playbook } from '../playbook/playbook.js';
import { holds } from '../rules/decide.js';

/** Facts, with a playbook's conditions and templates evaluated against them where they are used. */
export class PlaybookScope implements Scope {
  constructor(
    private readonly playbook: Playbook,
    readonly facts: Readonly<Record<string, unknown>>,
  ) {}

  with(more: Readonly<Record<string, unknown>>): PlaybookScope {
    return new PlaybookScope(this.playbook, { ...this.facts, ...more });
  }

  condition(name: string): boolean {
    const { conditions } = this.playbook;
    return holds(found(conditions, name, 'condition'), conditions, this);
  }

  template(name: string, values: readonly unknown[]): unknown {
    const { params, value } = found(this.playbook.templates, name, 'template');
    return render(
      value,
      params.length > 0 ? this.with(Object.fromEntries(params.map((param, index) => [param, values[index]]))) : this,
    );
  }
}

function found<Entry>(entries: ReadonlyMap<string, Entry>, name: string, noun: string): Entry {
  const entry = entries.get(name);
  if (entry) return entry;
  throw new Misuse(`There is no ${noun} "${name}".`, suggest(name, entries.keys()), `unknown-${noun}`);
}
