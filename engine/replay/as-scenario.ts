import { Document, isSeq, visit } from 'yaml';
import { type Registry, standInOf, wasWrite } from '../actions/registry.js';
import { isMap, type Json, type JsonMap } from '../data/json.js';
import { sameValue } from '../expressions/operators.js';
import type { History, StepHistory } from '../journal/history.js';
import { branchOf } from '../journal/timeline.js';
import { stateNameOf } from '../machine/world.js';
import { LANDER, OPENER, UNMERGED } from '../playbook/isolation.js';
import { type Playbook, withDependencies } from '../playbook/playbook.js';
import { resumesOf } from './scenario-resumes.js';

/** A scenario file that scripts a recorded run and expects what it did. `playbook` is how the file names it. */
export function scenarioOf(history: History, recorded: Playbook, playbook: string, registry: Registry): string {
  const { start } = history;
  // A scenario has no private work tree, so it leaves out how a run's was made and merged.
  const isOwn = (key: string): boolean => !/^(open|land)\//.test(key);
  const records = history.records.filter((record) => !('key' in record) || isOwn(record.key));
  const steps = [...history.steps].flatMap(([key, step]) => (isOwn(key) ? step : []));
  const end = records.findLast((record) => record.type === 'end');
  const decisions = records.filter((record) => record.type === 'decision');

  const given = new Map<string, Json[]>();
  const calls: Record<string, number> = {};
  // A run that stopped short is scripted up to its first visit to the state that it stopped in.
  const unanswered = steps.filter(({ result, approved, answer }) => !result && (approved ?? answer) === undefined);
  const open = unanswered.map(({ intent, question }) => intent ?? question).find(Boolean);
  const last = decisions.at(-1);
  const stop = open ?? (last?.to ? { ...last, state: last.to } : undefined);
  const until = stop && !end ? stateNameOf(stop) : undefined;
  const cut = records.findIndex((record) => 'state' in record && stateNameOf(record) === until);
  const kept = new Set(cut === -1 ? records : records.slice(0, cut));
  for (const step of steps) {
    const asked = step.intent ?? step.question;
    const answer = asked && kept.has(asked) ? answerOf(step, registry) : undefined;
    if (!asked || answer === undefined) continue;
    const name = [stateNameOf(asked), branchOf(asked.key)].filter(Boolean).join('.');
    given.set(name, [...(given.get(name) ?? []), answer]);
    if (step.intent && wasWrite(registry, step.intent))
      calls[step.intent.action] = (calls[step.intent.action] ?? 0) + 1;
  }

  const reached = new Set(withDependencies(recorded).map(({ name }) => name));
  const policy = Object.entries(start.policy)
    .filter(([name]) => reached.has(name) && !(start.worktree && [OPENER, LANDER].includes(name)))
    .flatMap(([name, changes]) =>
      Object.entries(changes).map(([key, value]) => [name === start.playbook ? key : `${name}.${key}`, value] as const),
    );
  const rules = decisions
    .filter((decision) => kept.has(decision) && decision.rule && decision.rule !== 'default')
    .map((decision) => `${stateNameOf(decision)}.${decision.rule}`);
  const resumes = resumesOf([...kept]);
  const scenario = {
    inputs: start.inputs,
    policy: Object.fromEntries(policy),
    agent: start.agent,
    attended: start.attended || undefined,
    now: start.at,
    resumes: resumes.length > 0 ? resumes : undefined,
    until,
    given: Object.fromEntries([...given].filter(([, answers]) => answers.some((answer) => !sameValue(answer, {})))),
    expect: { outcome: start.worktree && end?.outcome === UNMERGED ? last?.outcome : end?.outcome, calls, rules },
  };
  const isEmpty = (value: unknown): boolean => isMap(value) && Object.keys(value).length === 0;
  const written = Object.fromEntries(Object.entries(scenario).filter(([, value]) => !isEmpty(value)));
  const file = { playbook, scenarios: { [`as run ${start.run}`]: written } };
  const document = new Document(file, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node) {
      node.flow = !(isSeq(node) && node.items.length > 6) && JSON.stringify(node.toJSON()).length < 70;
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** A step's result, less whatever its stand-in would give anyway. */
function answerOf({ intent, result, approved, answer }: StepHistory, registry: Registry): Json | undefined {
  if (approved !== undefined) return { approved };
  if (answer !== undefined) return { answer };
  if (result?.error) return { error: { ...result.error } };
  const action = intent && registry.actions.get(intent.action);
  if (!action || !isMap(result?.result)) return result?.result;
  const standIn = standInOf(action, intent.input) as JsonMap;
  return Object.fromEntries(Object.entries(result.result).filter(([key, value]) => !sameValue(standIn[key], value)));
}
