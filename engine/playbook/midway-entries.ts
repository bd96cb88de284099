import type { Playbook, Reference, State } from './playbook.js';

type Flow = Pick<Playbook, 'start' | 'finally' | 'states'>;

/**
 * A move from outside a state to one of its later steps begins that state too. It goes by way of a state that does only
 * that, or it would get past the invariants and the scenarios that name the state.
 */
export function withMidwayEntries({ start, finally: cleanup, states }: Flow): Flow {
  const entries = new Map<string, State>();
  const led = (to: Reference, from?: State): Reference => {
    const step = states.get(to.name);
    const begins = step?.within.filter((name) => !from?.within.includes(name) && !step.begins.includes(name)) ?? [];
    if (!step || begins.length === 0) return to;
    const { span, phase } = step;
    const [id, name] = [step.id, step.name].map((its) => `${begins[0]}:entry:${its}`) as [string, string];
    const idle = { span, set: {}, append: {} };
    const within = step.within.slice(0, step.within.indexOf(begins[0] as string));
    const rules = [{ ...idle, name: 'default', to }];
    entries.set(id, { ...idle, id, name, phase, owner: begins[0], within, begins, work: { kind: 'decide' }, rules });
    return { ...to, name: id };
  };
  const rerouted = [...states].map(([id, state]): [string, State] => {
    const rules = state.rules.map((rule) => ({ ...rule, to: led(rule.to, state) }));
    return [id, { ...state, rules, onError: state.onError && led(state.onError, state) }];
  });
  return { start: led(start), finally: cleanup && led(cleanup), states: new Map([...entries, ...rerouted]) };
}
