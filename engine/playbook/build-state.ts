import type { Problems } from '../errors/problem.js';
import { compileEntries, compileValue, type Value } from '../expressions/value.js';
import { type Condition, compileCondition } from '../rules/condition.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, locatedText } from '../source/located.js';
import { theState } from './made-up-names.js';
import type { Branch, Effects, Job, Reference, Retry, Rule, State, Work } from './playbook.js';
import { buildSay } from './say.js';

const KINDS = ['do', 'call', 'table', 'approve', 'ask', 'branches', 'outcome'];

/** Each key that only makes sense beside one of some others. */
const COMPANIONS: Record<string, string[]> = {
  with: ['do', 'call'],
  policy: ['call'],
  in: ['call'],
  isolate: ['call'],
  item: ['table'],
  match: ['table'],
  exit: ['outcome'],
  outputs: ['outcome'],
  document: ['outcome'],
  each: ['do', 'call', 'table'],
  until: ['each'],
  parallel: ['each'],
  retry: ['do', 'call', 'ask', 'branches'],
};

const REPEATERS = ['each', 'retry'];

const CONFLICTS = [
  ['until', 'parallel', 'Items that run at once have no order to stop in. Keep one of the two.'],
  ['item', 'each', '`each` sets `item`. Keep one of the two.'],
  ['next', 'outcome', 'An outcome ends the playbook. Remove it.'],
  ['on_error', 'outcome', 'An outcome ends the playbook. Remove it.'],
] as const;

export function referenceAt(node: Located | undefined): Reference | undefined {
  const name = locatedText(node);
  return node && name !== undefined ? { name, span: node.span } : undefined;
}

/** A key that takes one name or a list of them. */
export function referencesIn(node: Located | undefined): Reference[] {
  return [node, ...itemsOf(node)].flatMap((one) => referenceAt(one) ?? []);
}

export function conditionAt(node: Located | undefined, problems: Problems): Condition | undefined {
  return node && compileCondition(node, problems);
}

function valueAt(node: Located | undefined, problems: Problems): Value | undefined {
  return node && compileValue(node, problems);
}

export function buildEffects(node: Located, problems: Problems, setKey = 'set'): Effects {
  for (const [name, entry] of entriesOf(child(node, 'append'))) {
    const message = `"${name}" is in both "${setKey}" and "append".`;
    if (child(child(node, setKey), name))
      problems.error(keySpanOf(entry), 'misplaced-key', message, 'Keep one of the two.');
  }
  return {
    set: compileEntries(child(node, setKey), problems),
    append: compileEntries(child(node, 'append'), problems),
    say: buildSay(child(node, 'say'), problems),
  };
}

/** A state by itself. `expandStates` gives it its place among the others. */
export function buildState(name: string, node: Located, problems: Problems): State {
  refuseMisplacedKeys(theState(name), node, problems);
  return {
    ...buildJob(name, node, problems),
    id: name,
    within: [],
    begins: [name],
    ...buildEffects(node, problems),
    rules: buildRules(child(node, 'next'), problems),
  };
}

function buildJob(name: string, node: Located, problems: Problems): Job {
  const list = valueAt(child(node, 'each'), problems);
  return {
    name,
    span: keySpanOf(node),
    work: buildWork(node, problems),
    each: list && {
      list,
      until: conditionAt(child(node, 'until'), problems),
      parallel: valueAt(child(node, 'parallel'), problems),
    },
    retry: buildRetry(child(node, 'retry'), problems),
  };
}

function buildBranch(name: string, node: Located, problems: Problems): Branch {
  if (child(node, 'do') || child(node, 'call')) refuseMisplacedKeys(`the branch "${name}"`, node, problems);
  else if (node.value instanceof Map)
    problems.error(keySpanOf(node), 'missing-key', `The branch "${name}" does nothing.`, 'Give it "do" or "call".');
  return { ...buildJob(name, node, problems), if: conditionAt(child(node, 'if'), problems) };
}

function buildRetry(node: Located | undefined, problems: Problems): Retry | undefined {
  if (!(node?.value instanceof Map)) return undefined;
  const [until, errors] = [child(node, 'until'), child(node, 'errors')];
  if (!until && !errors) {
    const hint = 'Give it "until: <condition on result>", "errors: true", or both.';
    problems.error(keySpanOf(node), 'missing-key', 'This "retry" does not say when to try again.', hint);
  }
  for (const key of until || !errors ? [] : ['feedback', 'spent']) {
    const written = child(node, key);
    const hint = "After a failure the feedback is the error's message, and the last try's failure is the state's.";
    if (written) problems.error(keySpanOf(written), 'misplaced-key', `"${key}" does nothing without "until".`, hint);
  }
  return {
    times: valueAt(child(node, 'times'), problems) ?? { kind: 'broken', span: node.span },
    until: conditionAt(until, problems),
    feedback: valueAt(child(node, 'feedback'), problems),
    errors: conditionAt(errors, problems),
    goesOn: locatedText(child(node, 'spent')) === 'go_on',
  };
}

function refuseMisplacedKeys(owner: string, node: Located, problems: Problems): void {
  const keys = entriesOf(node);
  const subject = owner.charAt(0).toUpperCase() + owner.slice(1);
  const refuse = (key: string, message: string, hint: string): void =>
    problems.error(keySpanOf(keys.get(key) ?? node), 'misplaced-key', message, hint);
  const [kind, ...others] = [...keys.keys()].filter((key) => KINDS.includes(key));
  for (const other of others) {
    const hint = `Give each a state of its own. In an override, remove the inherited one with "${kind}: null".`;
    refuse(other, `${subject} has both "${kind}" and "${other}".`, hint);
  }
  for (const [key, companions] of Object.entries(COMPANIONS)) {
    if (keys.has(key) && !companions.some((companion) => keys.has(companion))) {
      const hint =
        keys.has('steps') && REPEATERS.includes(key)
          ? 'Put it on one step. To repeat them all, move them to a playbook of their own, and put it on the "call".'
          : `It goes with ${companions.map((one) => `"${one}"`).join(' or ')}.`;
      refuse(key, `"${key}" does nothing in ${owner}.`, hint);
    }
  }
  for (const [key, other, hint] of CONFLICTS) {
    const isAllowed = key === 'on_error' && (keys.has('steps') || keys.get(key)?.value === false);
    if (keys.has(key) && keys.has(other) && !isAllowed) refuse(key, `"${key}" cannot go with "${other}".`, hint);
  }
  if (keys.has('table') && !keys.has('each') && !keys.has('item')) {
    refuse('table', `${subject} has nothing to classify.`, 'Give it "each: <list>" or "item: <map>".');
  }
}

function buildWork(node: Located, problems: Problems): Work {
  const value = (key: string): Value | undefined => valueAt(child(node, key), problems);
  const action = referenceAt(child(node, 'do'));
  if (action) return { kind: 'do', action, with: value('with') };
  const playbook = referenceAt(child(node, 'call'));
  if (playbook) {
    const written = child(node, 'isolate');
    const isolate = written?.value === true ? written.span : undefined;
    return { kind: 'call', playbook, with: value('with'), policy: value('policy'), in: value('in'), isolate };
  }
  const table = referenceAt(child(node, 'table'));
  const matchesAll = (child(node, 'match')?.value ?? 'first') !== 'first';
  if (table) return { kind: 'table', table, item: value('item'), matchesAll };
  for (const kind of ['approve', 'ask'] as const) {
    const question = value(kind);
    if (question) return { kind, question };
  }
  const branches = child(node, 'branches');
  if (branches) {
    return {
      kind: 'branches',
      branches: [...entriesOf(branches)].map(([name, one]) => buildBranch(name, one, problems)),
    };
  }
  const outcome = child(node, 'outcome')?.value;
  if (outcome === undefined) return { kind: 'decide' };
  const exit = Number(child(node, 'exit')?.value ?? (outcome === 'error' ? 2 : 0));
  return { kind: 'outcome', outcome: String(outcome), exit, outputs: value('outputs'), document: value('document') };
}

function buildRules(next: Located | undefined, problems: Problems): Rule[] {
  const only = referenceAt(next);
  if (only) return [{ name: 'default', span: only.span, set: {}, append: {}, to: only }];
  // The schema reports any other shape. A rule that leads nowhere keeps later checks quiet about it.
  const entries = [...entriesOf(next)];
  const isMalformed =
    entries.length > 0 ? entries.some(([, rule]) => !(rule.value instanceof Map)) : !(next?.value instanceof Map);
  if (next && isMalformed)
    return [{ name: 'default', span: next.span, set: {}, append: {}, to: { name: '', span: next.span } }];
  return entries.map(([name, node]) => ({
    ...ruleAt(name, node, problems),
    ...buildEffects(node, problems),
    // Only a step may lack a `to`. Elsewhere the schema reports it, and the empty name keeps later checks quiet.
    to: referenceAt(child(node, 'to')) ?? { name: '', span: node.span },
  }));
}

/** What the rules of states and of tables both have. */
export function ruleAt(name: string, rule: Located, problems: Problems): Pick<Rule, 'name' | 'span' | 'when'> {
  // Merging an override uses these keys up, so any that is left had nothing to be placed among.
  for (const key of ['before', 'after']) {
    const node = child(rule, key);
    const hint = 'Rules are tried in the order written. Move the rule, and remove this key.';
    if (node)
      problems.error(keySpanOf(node), 'misplaced-key', `"${key}" only places a rule among inherited ones.`, hint);
  }
  return { name, span: keySpanOf(rule), when: conditionAt(child(rule, 'when'), problems) };
}
