// `steps`, `if`, an inline `on_error` and inserted steps all become plain states, so the machine, the checker and the
// prover need know nothing of them.

import type { Problems, Span } from '../errors/problem.js';
import { child, entriesOf, keySpanOf, type Located, locatedText } from '../source/located.js';
import { buildEffects, buildState, conditionAt, referenceAt } from './build-state.js';
import { theState } from './made-up-names.js';
import { withMidwayEntries } from './midway-entries.js';
import { flattened, type Outlined, outlineOf } from './outline.js';
import type { Effects, Phase, Playbook, Reference, Rule, State, Work } from './playbook.js';

/** Where a state or a step stands. */
interface Place {
  readonly phase?: string;
  /** The state that it is a step of. */
  readonly owner?: string;
  readonly within: readonly string[];
  /** The step or state that follows a step. */
  readonly next?: Reference;
  readonly onError?: Reference;
  /** The states that begin with it. */
  readonly begins: readonly string[];
  /** What tells this copy of a step from its others, by the step's name. */
  readonly copies: ReadonlyMap<string, string>;
}

const TOP: Place = { within: [], begins: [], copies: new Map() };
const NO_EFFECTS: Effects = { set: {}, append: {} };

export function expandStates(
  source: Located,
  problems: Problems,
): Pick<Playbook, 'start' | 'finally' | 'phases' | 'states'> {
  return new Expansion(source, problems).result();
}

function workAfter(last: string, work: Work): Work {
  if (work.kind === 'outcome') return { ...work, last };
  return work.kind === 'decide' ? { kind: 'steps', last } : work;
}

class Expansion {
  readonly #states = new Map<string, State>();
  readonly #outline: readonly Outlined[];
  readonly #named: ReadonlyMap<string, Outlined>;

  constructor(
    private readonly source: Located,
    private readonly problems: Problems,
  ) {
    this.#outline = outlineOf(source, problems);
    this.#named = new Map(this.#outline.flatMap(flattened).map((one) => [one.name, one]));
  }

  result(): Pick<Playbook, 'start' | 'finally' | 'phases' | 'states'> {
    const { source } = this;
    const phases = new Map(
      [...entriesOf(child(source, 'phases'))].map(([name, node]) => [name, this.#phase(name, node)]),
    );
    for (const state of this.#outline) {
      const written = referenceAt(child(state.node, 'phase'));
      const phase = written && phases.get(written.name);
      if (written && !phase) this.problems.unknown(written.span, 'phase', written.name, phases.keys());
      const handler = child(child(child(source, 'phases'), phase?.name ?? ''), 'on_error');
      // A failure of the handler must not come back to it.
      const isHandler = flattened(state).some(({ name }) => name === locatedText(child(handler, 'to') ?? handler));
      this.#expand(state, { ...TOP, phase: phase?.name, onError: isHandler ? undefined : phase?.onError });
    }
    const [start, cleanup] = ['start', 'finally'].map((key) => referenceAt(child(source, key)));
    const flow = withMidwayEntries({
      start: start ? this.#target(start, TOP) : { name: '', span: source.span },
      finally: cleanup && this.#target(cleanup, TOP),
      states: this.#states,
    });
    return { ...flow, phases };
  }

  #phase(name: string, node: Located): Phase {
    const description = locatedText(child(node, 'description'))?.trim() ?? '';
    const onError = this.#handler(node, `${name}:failure`, '', { ...TOP, phase: name });
    return { name, description, span: keySpanOf(node), onError };
  }

  #expand(written: Outlined, place: Place): void {
    const { name, node, before, steps } = written;
    const copy = place.copies.get(name) ?? '';
    const built = buildState(name, node, this.problems);
    const isOutcome = built.work.kind === 'outcome';
    const rules = this.#rulesOf(built, isOutcome ? { ...place, next: undefined } : place);
    const onward = place.next ?? rules.find((rule) => !rule.when)?.to;
    const inside = { ...place, owner: name, begins: [] };
    const inherited = child(node, 'on_error')?.value === false ? undefined : place.onError;
    const onError = this.#handler(node, `${name}:error`, copy, { ...inside, next: onward }) ?? inherited;

    const itself = { name: name + copy, span: built.span };
    const body = this.#entryOf(steps[0], place) ?? itself;
    const isGated = child(node, 'if') !== undefined;
    if (isGated) {
      const gate = { ...inside, begins: place.begins, next: onward, onError };
      this.#gate(written, this.#entryOf(before[0], place) ?? body, gate);
    }
    const opening = isGated ? [] : place.begins;
    // What a state makes of its own failure is not for the steps that others put before it.
    this.#chain(before, { ...inside, begins: opening, next: body });
    const begins = [...(before.length > 0 ? [] : opening), name];
    this.#chain(steps, { ...inside, within: [...place.within, name], begins, next: itself, onError });

    const last = steps.at(-1);
    const state: State = {
      ...built,
      id: itself.name,
      phase: place.phase,
      owner: place.owner,
      within: place.within,
      begins: last ? [] : begins,
      work: last ? workAfter(last.name, built.work) : built.work,
      onError: isOutcome ? undefined : onError,
    };
    // It takes its place before the steps that follow it.
    this.#states.set(state.id, state);
    this.#states.set(state.id, { ...state, rules: this.#throughInsertions(written, rules, inside) });
  }

  /** A step goes on to the next, unless one of its rules leads elsewhere. */
  #rulesOf({ rules, span }: State, place: Place): Rule[] {
    const { next } = place;
    const led = rules.map((rule) => ({ ...rule, to: (rule.to.name === '' && next) || this.#target(rule.to, place) }));
    return next && led.every(({ when }) => when) ? [...led, { ...NO_EFFECTS, name: 'default', span, to: next }] : led;
  }

  #chain(steps: readonly Outlined[], place: Place): void {
    for (const [index, step] of steps.entries()) {
      const next = this.#entryOf(steps[index + 1], place) ?? place.next;
      this.#expand(step, { ...place, next, begins: index === 0 ? place.begins : [] });
    }
  }

  #gate(written: Outlined, body: Reference, place: Place): void {
    const condition = child(written.node, 'if') as Located;
    const span = keySpanOf(condition);
    const forgets = flattened(written).map(({ name }) => name);
    this.#decision(`${written.name}:if`, place.copies.get(written.name) ?? '', span, place, NO_EFFECTS, [
      { ...NO_EFFECTS, name: 'holds', span, when: conditionAt(condition, this.problems), to: body },
      { ...NO_EFFECTS, name: 'skipped', span, forgets, to: this.#onward(place, span, 'if') },
    ]);
  }

  /** Where a failure goes: to the state that `on_error` names, or to one made of its inline form. */
  #handler(node: Located, name: string, copy: string, place: Place): Reference | undefined {
    const handler = child(node, 'on_error');
    const named = referenceAt(handler);
    if (named) return this.#target(named, place);
    if (!(handler?.value instanceof Map)) return undefined;
    const span = keySpanOf(handler);
    const written = child(handler, 'to');
    // The schema reports a `to` that is no name, and the empty one keeps later checks quiet.
    const to = written
      ? this.#target(referenceAt(written) ?? { name: '', span }, place)
      : this.#onward(place, span, 'on_error');
    const effects = buildEffects(handler, this.problems);
    this.#decision(name, copy, span, place, effects, [{ ...NO_EFFECTS, name: 'default', span, to }]);
    return { name: name + copy, span };
  }

  #onward({ next, owner }: Place, span: Span, key: 'if' | 'on_error'): Reference {
    if (next) return next;
    const hint =
      key === 'if'
        ? 'End its rules with one that has no "when", or put the condition on the rule that leads here.'
        : 'Give it a "to".';
    const where = owner === undefined ? 'in a phase' : `in ${theState(owner)}`;
    this.problems.error(span, 'no-way-out', `There is nowhere to go on to after this "${key}" ${where}.`, hint);
    return { name: '', span };
  }

  #decision(name: string, copy: string, span: Span, place: Place, effects: Effects, rules: Rule[]): void {
    const { phase, owner, within, begins, onError } = place;
    const id = name + copy;
    this.#states.set(id, {
      ...effects,
      id,
      name,
      span,
      phase,
      owner,
      within,
      begins,
      work: { kind: 'decide' },
      rules,
      onError,
    });
  }

  #throughInsertions({ name, after }: Outlined, rules: readonly Rule[], place: Place): readonly Rule[] {
    for (const rule of after.keys()) {
      const span = keySpanOf(child(child(this.source, 'after'), rule ? `${name}.${rule}` : name) as Located);
      const names = rules.map((one) => one.name);
      if (rule !== '' && !names.includes(rule)) this.problems.unknown(span, 'rule', rule, names);
      else if (rules.length === 0)
        this.problems.error(span, 'misplaced-key', `Nothing comes after "${name}".`, 'Put these steps "before" it.');
    }
    // Each way out gets steps of its own, so that it is still known where each rule leads.
    const targets = [...new Map(rules.map(({ to }) => [to.name, to])).values()];
    const leads = new Map(
      targets.map((to, index) => [
        to.name,
        this.#insert(after.get(''), to, place, targets.length > 1 ? `@${index + 1}` : ''),
      ]),
    );
    return rules.map((rule) => {
      const to = leads.get(rule.to.name) ?? rule.to;
      return { ...rule, to: this.#insert(after.get(rule.name), to, place, '') ?? to };
    });
  }

  #insert(steps: readonly Outlined[] = [], next: Reference, place: Place, copy: string): Reference | undefined {
    if (steps.length === 0) return undefined;
    const copies = new Map(place.copies);
    for (const { name } of steps.flatMap(flattened)) copies.set(name, (copies.get(name) ?? '') + copy);
    this.#chain(steps, { ...place, next, copies });
    return this.#entryOf(steps[0], { ...place, copies });
  }

  /** A move to a state goes to the first of all that it is made of. */
  #target({ name, span }: Reference, place: Place): Reference {
    return { name: this.#entryOf(this.#named.get(name), place)?.name ?? name, span };
  }

  #entryOf(written: Outlined | undefined, place: Place): Reference | undefined {
    if (!written) return undefined;
    const { name, node, before, steps } = written;
    const [copy, span] = [place.copies.get(name) ?? '', keySpanOf(node)];
    if (child(node, 'if')) return { name: `${name}:if${copy}`, span };
    return this.#entryOf(before[0] ?? steps[0], place) ?? { name: name + copy, span };
  }
}
