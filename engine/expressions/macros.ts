import { groupBy } from '../data/group-by.js';
import { asBoolean, order } from './operators.js';
import { asText } from './text-functions.js';

/** `list.name(x, body)`: the body is evaluated for each item, bound to `x`. A map gives its keys. */
export interface Macro {
  readonly description: string;
  readonly bodyIsCondition: boolean;
  readonly run: (items: readonly unknown[], body: (item: unknown) => unknown) => unknown;
}

function groups(items: readonly unknown[], keyOf: (item: unknown) => unknown): [string, unknown[]][] {
  return [...groupBy(items, (item) => asText(keyOf(item)))];
}

export const macros: ReadonlyMap<string, Macro> = new Map(
  Object.entries<Macro>({
    all: {
      description: 'Whether the body holds for every item.',
      bodyIsCondition: true,
      run: (items, body) => items.every((item) => asBoolean(body(item))),
    },
    exists: {
      description: 'Whether it holds for some item.',
      bodyIsCondition: true,
      run: (items, body) => items.some((item) => asBoolean(body(item))),
    },
    exists_one: {
      description: 'Whether it holds for exactly one item.',
      bodyIsCondition: true,
      run: (items, body) => items.filter((item) => asBoolean(body(item))).length === 1,
    },
    filter: {
      description: 'The items for which it holds.',
      bodyIsCondition: true,
      run: (items, body) => items.filter((item) => asBoolean(body(item))),
    },
    map: {
      description: "The body's value for each item. `map(x, condition, body)` filters first.",
      bodyIsCondition: false,
      run: (items, body) => items.map(body),
    },
    sortBy: {
      description: "The items in ascending order of the body's value, which may be a list of keys.",
      bodyIsCondition: false,
      run: (items, body) =>
        items
          .map((item) => ({ item, key: body(item) }))
          .sort((one, other) => order(one.key, other.key))
          .map(({ item }) => item),
    },
    groupBy: {
      description: 'A map from each value of the body to its items.',
      bodyIsCondition: false,
      run: (items, body) => Object.fromEntries(groups(items, body)),
    },
    countBy: {
      description: 'A map from each value of the body to how many items have it.',
      bodyIsCondition: false,
      run: (items, body) => Object.fromEntries(groups(items, body).map(([key, group]) => [key, group.length])),
    },
  }),
);
