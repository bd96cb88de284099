import { isMap, type JsonMap, joinMaps } from '../data/json.js';
import { Misuse } from '../expressions/misuse.js';
import { described } from '../expressions/operators.js';
import { render } from '../expressions/render.js';
import { asText } from '../expressions/text-functions.js';
import type { Playbook, TableRule, Work } from '../playbook/playbook.js';
import { Classifier } from '../rules/classifier.js';
import { brief } from '../rules/trace.js';
import { changesOf } from './effects.js';
import type { PlaybookScope } from './playbook-scope.js';
import type { Tally } from './world.js';

/** Puts the items of one visit through a table, and counts how often each rule held. */
export class Classification {
  readonly #tallies = new Map<string, Tally>();
  /** One for the whole table, or with `match: all` one for each rule. */
  readonly #classifiers: readonly Classifier<TableRule>[];

  constructor(
    { tables, conditions }: Playbook,
    private readonly work: Extract<Work, { kind: 'table' }>,
  ) {
    const rules = tables.get(work.table.name) ?? [];
    const groups = work.matchesAll ? rules.map((rule) => [rule]) : [rules];
    this.#classifiers = groups.map((group) => new Classifier(group, conditions));
  }

  get tallies(): Tally[] {
    return [...this.#tallies.values()];
  }

  async of(scope: PlaybookScope): Promise<JsonMap> {
    const { table, matchesAll, item: written } = this.work;
    const given = written ? render(written, scope) : scope.fact('item');
    if (!isMap(given)) {
      const hint = "Wrap each item, as in list.map(x, {'name': x}).";
      throw new Misuse(`A table classifies maps, not ${described(given)}.`, hint).at(table.span);
    }
    let item = given;
    for (const classifier of this.#classifiers) {
      const seen = item === given && !written ? scope : scope.with({ item });
      const { rule, tried } = await classifier.decide(seen);
      if (!rule && matchesAll) continue;
      if (!rule) {
        const message = `No rule of the table "${table.name}" holds for ${asText(brief(item))}.`;
        throw new Misuse(message, 'End the table with a rule that has no "when".', 'no-rule').at(table.span);
      }
      const tally = this.#tallies.get(rule.name);
      if (tally) tally.count += 1;
      else this.#tallies.set(rule.name, { rule: rule.name, count: 1, tried });
      item = joinMaps([item, changesOf({ set: rule.then, append: rule.append }, item, seen)]);
    }
    return item;
  }
}
