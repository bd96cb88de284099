import { unlessItFails } from '../errors/unless-it-fails.js';
import { memberOf } from '../expressions/expression.js';
import type { Value } from '../expressions/value.js';
import type { Job, Playbook, Rule, State } from '../playbook/playbook.js';
import type { Condition } from '../rules/condition.js';

/** The rules that can fire at all: none after one that always holds. */
export function liveRules<Candidate extends Pick<Rule, 'when'>>(rules: readonly Candidate[]): readonly Candidate[] {
  const fallback = rules.findIndex((rule) => !rule.when);
  return fallback === -1 ? rules : rules.slice(0, fallback + 1);
}

/** The rules that can fire once a call has ended in `outcome`, and whether one of them is sure to. */
export function rulesAfterOutcome(
  playbook: Playbook,
  state: State,
  outcome: string,
): { rules: Rule[]; isCovered: boolean } {
  const rules: Rule[] = [];
  for (const rule of state.rules) {
    const answer = rule.when ? answerFor(rule.when, outcome, playbook, []) : true;
    if (answer !== false) rules.push(rule);
    if (answer === true) return { rules, isCovered: true };
  }
  return { rules, isCovered: false };
}

/** Whether a job can end with a call's outcome, which it cannot when its `retry` always turns that down. */
export function canEndIn(playbook: Playbook, { retry }: Job, outcome: string | undefined): boolean {
  if (!retry?.until || retry.goesOn || outcome === undefined) return true;
  return answerFor(retry.until, outcome, playbook, []) !== false;
}

export function outcomesOf(playbook: Playbook): string[] {
  return [
    ...new Set([...playbook.states.values()].flatMap(({ work }) => (work.kind === 'outcome' ? work.outcome : []))),
  ];
}

function literalsOf(value: Value): unknown {
  if (value.kind === 'literal') return value.value;
  if (value.kind === 'list')
    return value.items.every((item) => item.kind === 'literal') ? value.items.map(literalsOf) : undefined;
  const node = value.kind === 'expression' ? value.expression.node : undefined;
  return node?.op === 'list' && node.args.every((item) => item.op === 'value')
    ? node.args.map((item) => item.args)
    : undefined;
}

/** A condition's answer as far as `result.outcome` decides it. Undefined when other facts have a say. */
function answerFor(
  condition: Condition,
  outcome: string,
  playbook: Playbook,
  inside: readonly string[],
): boolean | undefined {
  switch (condition.kind) {
    case 'all':
    case 'any': {
      const decisive = condition.kind === 'any';
      const answers = condition.parts.map((part) => answerFor(part, outcome, playbook, inside));
      return answers.includes(decisive) ? decisive : answers.includes(undefined) ? undefined : !decisive;
    }
    case 'not': {
      const answer = answerFor(condition.part, outcome, playbook, inside);
      return answer === undefined ? undefined : !answer;
    }
    case 'named': {
      const named = inside.includes(condition.name) ? undefined : playbook.conditions.get(condition.name);
      return named && answerFor(named, outcome, playbook, [...inside, condition.name]);
    }
    case 'leaf': {
      const { fact, value, compare } = condition;
      const written = literalsOf(value);
      // The type check reports a comparison that fails.
      return unlessItFails(() => {
        if (memberOf(fact.node, 'result') === 'outcome' && written !== undefined) return compare(outcome, written);
        const isMirrored =
          fact.node.op === 'value' &&
          value.kind === 'expression' &&
          memberOf(value.expression.node, 'result') === 'outcome';
        return isMirrored ? compare(fact.node.args, outcome) : undefined;
      });
    }
    case 'broken':
      return undefined;
  }
}
