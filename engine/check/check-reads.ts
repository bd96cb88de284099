import type { Problems } from '../errors/problem.js';
import { nameOfMove, writtenName } from '../playbook/made-up-names.js';
import type { Playbook, State } from '../playbook/playbook.js';
import type { Read } from './check-values.js';
import { liveRules } from './outcome-rules.js';
import { Presence } from './presence.js';

interface Edge {
  readonly to: string;
  readonly label: string;
  readonly gives: readonly string[];
  readonly takes: readonly string[];
}

const LONGEST_PATH = 14;

export function describePath(steps: readonly string[]): string {
  const half = LONGEST_PATH / 2;
  return (steps.length > LONGEST_PATH ? [...steps.slice(0, half), '…', ...steps.slice(-half)] : steps).join(' → ');
}

/** Reports each read of `steps.x`, `error` or an optional input that some path reaches without it. */
export function checkReads(playbook: Playbook, allReads: readonly Read[], problems: Problems): void {
  const isCertain = (fact: string): boolean => {
    const input = fact.startsWith('inputs.') ? playbook.inputs.get(fact.slice('inputs.'.length)) : undefined;
    return !!input && (input.required || 'default' in input.schema);
  };
  const reads = allReads.filter(({ fact }) => !isCertain(fact));
  if (reads.length === 0) return;
  const presence = new Presence(playbook.conditions);
  const edges = new Map([...playbook.states].map(([name, state]) => [name, edgesOf(playbook, state, presence)]));

  // For each state, the facts that every path to it has produced, one bit each.
  const bits = new Map([...new Set(reads.map(({ fact }) => fact))].map((fact, index) => [fact, 1n << BigInt(index)]));
  const maskOf = (facts: readonly string[]): bigint => facts.reduce((mask, fact) => mask | (bits.get(fact) ?? 0n), 0n);
  const present = new Map([[playbook.start.name, 0n]]);
  const pending = new Set(present.keys());
  for (const state of pending) {
    pending.delete(state);
    for (const { to, gives, takes } of edges.get(state) ?? []) {
      const offered = ((present.get(state) ?? 0n) & ~maskOf(takes)) | maskOf(gives);
      const common = (present.get(to) ?? offered) & offered;
      if (common === present.get(to)) continue;
      present.set(to, common);
      pending.add(to);
    }
  }

  for (const { fact, state, span } of reads) {
    const known = present.get(state.id);
    if (known === undefined || known & maskOf([fact])) continue;
    const name = fact.replace(/^\w+\./, '');
    if (fact.startsWith('inputs.')) {
      problems.warn(
        span(),
        'optional-input',
        `The input "${name}" may not have been given.`,
        `Give it a default, make it required, or test has(${fact}).`,
      );
      continue;
    }
    const path = describePath([...pathWithout(fact, playbook.start.name, state.id, edges), writtenName(state.name)]);
    if (fact === 'error')
      problems.error(
        span(),
        'no-error-here',
        `Nothing has failed on this path: ${path}.`,
        'Read `error` in a state that only "on_error" leads to, or test has(error.code).',
      );
    else
      problems.error(
        span(),
        'skipped-step',
        `"${name}" has no result on this path: ${path}.`,
        `Test has(${fact}) first, or keep the value in a var.`,
      );
  }
}

function edgesOf(playbook: Playbook, state: State, presence: Presence): Edge[] {
  const own = `steps.${state.name}`;
  const rules = liveRules(state.rules);
  const guards = presence.throughRules(rules);
  const edges = rules.map(({ name, to, forgets = [] }, index): Edge => {
    return {
      to: to.name,
      label: nameOfMove(state.name, name),
      gives: [own, ...(guards[index]?.fired ?? [])],
      takes: forgets.map((skipped) => `steps.${skipped}`),
    };
  });
  const rescue = state.onError ?? playbook.finally;
  if (rescue)
    edges.push({ to: rescue.name, label: `${writtenName(state.name)} (fails)`, gives: ['error'], takes: [own] });
  return edges;
}

/** The moves of the shortest way from the start to a state on which the fact is missing at the end. */
function pathWithout(fact: string, start: string, goal: string, edges: ReadonlyMap<string, readonly Edge[]>): string[] {
  const queue = [{ state: start, has: false, path: [] as string[] }];
  const seen = new Set([`${start} false`]);
  for (const { state, has, path } of queue) {
    if (state === goal && !has) return path;
    for (const { to, label, gives, takes } of edges.get(state) ?? []) {
      const hasAfter = gives.includes(fact) || (has && !takes.includes(fact));
      if (seen.has(`${to} ${hasAfter}`)) continue;
      seen.add(`${to} ${hasAfter}`);
      queue.push({ state: to, has: hasAfter, path: [...path, label] });
    }
  }
  return [];
}
