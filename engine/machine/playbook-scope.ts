import { type JsonMap, joinMaps } from '../data/json.js';
import { suggest } from '../errors/suggest.js';
import { Misuse } from '../expressions/misuse.js';
import { render } from '../expressions/render.js';
import type { Scope } from '../expressions/scope.js';
import type { Playbook } from '../playbook/playbook.js';
import { effectivePolicy } from '../playbook/policy.js';
import { holds } from '../rules/decide.js';
import type { Terms } from './world.js';

/** Facts, with a playbook's conditions and templates evaluated against them where they are used. */
export class PlaybookScope implements Scope {
  constructor(
    private readonly playbook: Playbook,
    readonly terms: Terms,
    private readonly given: Readonly<Record<string, unknown>>,
    /** Has the facts that are not given here. A scope is made for every item, so they are not copied. */
    private readonly outer?: PlaybookScope,
  ) {}

  get facts(): Readonly<Record<string, unknown>> {
    return this.outer ? joinMaps([this.outer.facts, this.given]) : this.given;
  }

  fact(name: string): unknown {
    return Object.hasOwn(this.given, name) ? this.given[name] : this.outer?.fact(name);
  }

  with(more: Readonly<Record<string, unknown>>, terms = this.terms): PlaybookScope {
    return new PlaybookScope(this.playbook, terms, more, this);
  }

  condition(name: string): boolean {
    const { conditions } = this.playbook;
    return holds(found(conditions, name, 'condition'), conditions, this);
  }

  policyOf(name: string): JsonMap {
    const { consulted, callees } = this.playbook;
    return effectivePolicy(consulted.get(name) ?? found(callees, name, 'playbook'), this.terms.policy);
  }

  template(name: string, values: readonly unknown[]): unknown {
    const { params, value } = found(this.playbook.templates, name, 'template');
    return render(value, this.with(Object.fromEntries(params.map((param, index) => [param, values[index]]))));
  }
}

function found<Entry>(entries: ReadonlyMap<string, Entry>, name: string, noun: string): Entry {
  const entry = entries.get(name);
  if (entry) return entry;
  throw new Misuse(`There is no ${noun} "${name}".`, suggest(name, entries.keys()), `unknown-${noun}`);
}
