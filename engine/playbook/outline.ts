import { basename } from 'node:path';
import { type Problems, positionOf } from '../errors/problem.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, locatedText } from '../source/located.js';

/** A state or a step as it is written, with the steps that it holds and those that are inserted around it. */
export interface Outlined {
  readonly name: string;
  readonly node: Located;
  readonly before: readonly Outlined[];
  readonly steps: readonly Outlined[];
  /** By the rule that they follow. Those under '' follow any. */
  readonly after: ReadonlyMap<string, readonly Outlined[]>;
}

export const INSERTION_POINTS = ['before', 'after'] as const;

/** It, and every step in and around it. */
export function flattened(one: Outlined): Outlined[] {
  return [one, ...[...one.before, ...one.steps, ...[...one.after.values()].flat()].flatMap(flattened)];
}

/** The states of a playbook's source and its steps that have a name, wherever they are written. */
export function namedStatesOf(source: Located | undefined): Map<string, Located> {
  const named = (list: Located | undefined): [string, Located][] =>
    itemsOf(list).flatMap((step) => {
      const name = locatedText(child(step, 'name'));
      return [...(name === undefined ? [] : [[name, step] as [string, Located]]), ...named(child(step, 'steps'))];
    });
  const states = [...entriesOf(child(source, 'states'))];
  const inserted = INSERTION_POINTS.flatMap((key) => [...entriesOf(child(source, key)).values()]);
  return new Map([...states, ...[...states.map(([, state]) => child(state, 'steps')), ...inserted].flatMap(named)]);
}

/** Names every step, and places the inserted ones. */
export function outlineOf(source: Located, problems: Problems): Outlined[] {
  const states = entriesOf(child(source, 'states'));
  const [before, after] = [entriesOf(child(source, 'before')), entriesOf(child(source, 'after'))];
  const taken = new Map([...states].map(([name, node]) => [name, keySpanOf(node)]));

  const nameOf = (step: Located): string | undefined => {
    const written = child(step, 'name');
    const name = locatedText(written);
    if (!written || name === undefined) return undefined;
    const earlier = taken.get(name);
    if (earlier) {
      const message = `"${name}" is already a name, in line ${positionOf(earlier).line} of ${basename(earlier.file)}.`;
      problems.error(written.span, 'duplicate-key', message, 'States and steps share their names. Choose another.');
      return undefined;
    }
    taken.set(name, written.span);
    return name;
  };
  const stepsOf = (list: Located | undefined, prefix: string): Outlined[] =>
    itemsOf(list).map((step, index) => outline(nameOf(step) ?? `${prefix}:${index + 1}`, step));
  const outline = (name: string, node: Located): Outlined => {
    const following = [...after].filter(([point]) => point.split('.')[0] === name);
    return {
      name,
      node,
      before: stepsOf(before.get(name), `${name}:before`),
      steps: stepsOf(child(node, 'steps'), name),
      after: new Map(
        following.map(([point, list]) => [
          point.split('.')[1] ?? '',
          stepsOf(list, `${point.replace('.', ':')}:after`),
        ]),
      ),
    };
  };

  const outlined = [...states].map(([name, node]) => outline(name, node));
  for (const [point, list] of [...before, ...after]) {
    const [name = ''] = point.split('.');
    if (!taken.has(name)) problems.unknown(keySpanOf(list), 'state', name, taken.keys());
  }
  return outlined;
}
