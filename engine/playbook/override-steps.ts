// A state can become a step with a name, its `set` an `append`, or its `on_error` its phase's, and an override that was
// written before still fits.
import { child, entriesOf, itemsOf, type Located, locatedText, withEntries } from '../source/located.js';
import { INSERTION_POINTS, namedStatesOf } from './outline.js';

type Merge = (step: Located, change: Located, name: string) => Located;

/** Applies those of the override's `states` that name an inherited step. Gives the base, and the rest of the override. */
export function changeSteps(base: Located, override: Located, merge: Merge): [base: Located, override: Located] {
  const [states, named] = [child(override, 'states'), namedStatesOf(base)];
  const isStep = (name: string): boolean => named.has(name) && !child(child(base, 'states'), name);
  const changes = new Map([...entriesOf(states)].filter(([name]) => isStep(name)));
  if (!states || changes.size === 0) return [base, override];

  const inList = (list: Located): Located => {
    const changed = itemsOf(list).flatMap((inherited) => {
      const [step, name] = [inSteps(inherited), locatedText(child(inherited, 'name')) ?? ''];
      const change = changes.get(name);
      if (!change) return step;
      if (change.value === null) return [];
      return merge(
        child(change, 'next') ? withOnwardRule(step) : step,
        withEntries(change, { phase: undefined }),
        name,
      );
    });
    return Array.isArray(list.value) ? { ...list, value: changed } : list;
  };
  const inSteps = (state: Located): Located => {
    const steps = child(state, 'steps');
    return steps ? withEntries(state, { steps: inList(steps) }) : state;
  };
  const inSection = (key: string, change: (entry: Located) => Located): [string, Located | undefined] => {
    const section = child(base, key);
    const entries = [...entriesOf(section)].map(([name, entry]) => [name, change(entry)]);
    return [key, section && withEntries(section, Object.fromEntries(entries))];
  };
  const sections = [inSection('states', inSteps), ...INSERTION_POINTS.map((key) => inSection(key, inList))];
  const applied = Object.fromEntries([...changes.keys()].map((name) => [name, undefined]));
  return [
    withEntries(base, Object.fromEntries(sections)),
    withEntries(override, { states: withEntries(states, applied) }),
  ];
}

/** Spells out the rule `default`, by which a step goes on, so that it can be changed or have rules placed around it. */
function withOnwardRule(step: Located): Located {
  const next = child(step, 'next') ?? { value: new Map(), span: step.span };
  const isOpen = next.value instanceof Map && [...entriesOf(next).values()].every((rule) => child(rule, 'when'));
  if (!isOpen || child(step, 'outcome')) return step;
  return withEntries(step, { next: withEntries(next, { default: { value: new Map(), span: next.span } }) });
}

/** `on_error: null` lets a failure through, so where a phase or an outer state would catch it, it stands for `false`. */
export function uncaught(base: Located, override: Located): Located {
  const isPhaseCaught = (state: Located): boolean =>
    child(child(child(base, 'phases'), locatedText(child(state, 'phase')) ?? ''), 'on_error') !== undefined;
  const covered = (node: Located, name: string | undefined, isCaught: boolean): string[] => [
    ...(isCaught && name !== undefined ? [name] : []),
    ...itemsOf(child(node, 'steps')).flatMap((step) =>
      covered(step, locatedText(child(step, 'name')), isCaught || child(node, 'on_error') !== undefined),
    ),
  ];
  const states = child(override, 'states');
  const changes = [...entriesOf(child(base, 'states'))]
    .flatMap(([name, state]) => covered(state, name, isPhaseCaught(state)))
    .flatMap((name) => {
      const [change, handler] = [child(states, name), child(child(states, name), 'on_error')];
      if (!change || handler?.value !== null) return [];
      return [[name, withEntries(change, { on_error: { ...handler, value: false } })]];
    });
  return states && changes.length > 0
    ? withEntries(override, { states: withEntries(states, Object.fromEntries(changes)) })
    : override;
}

/** A var is set or appended to, never both, so an override's one takes the place of the inherited other. */
export function yieldEffects(inherited: Located, override: Located): [inherited: Located, override: Located] {
  let [base, change] = [inherited, override];
  // `set: null` stores nothing.
  if (child(override, 'set')?.value === null && child(base, 'append') && !child(override, 'append')) {
    base = withEntries(base, { append: undefined });
    if (!child(base, 'set')) change = withEntries(change, { set: undefined });
  }
  for (const [key, other] of [
    ['set', 'append'],
    ['append', 'set'],
  ] as const) {
    for (const [name, value] of entriesOf(child(override, key))) {
      const [old, own] = [child(base, other), child(change, key)];
      if (!old || !own || !child(old, name)) continue;
      base = withEntries(base, { [other]: withEntries(old, { [name]: undefined }) });
      if (value.value === null) change = withEntries(change, { [key]: withEntries(own, { [name]: undefined }) });
    }
  }
  return [base, change];
}
