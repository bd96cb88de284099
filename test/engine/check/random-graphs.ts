// Random playbooks as plain data, their YAML, and an oracle for invariants that shares no code with the prover.
import fc from 'fast-check';

const OUTCOMES = ['good', 'bad'];
const ACTIONS = ['t.count', 't.echo', 't.fail'];
const CALLEES = { main: ['mid', 'leaf'], mid: ['leaf'], leaf: [] };

/** Each condition as written, with the outcomes after which it must hold and those after which it may. */
const WHENS = [
  { text: 'run.dry_run', must: [], may: OUTCOMES },
  { text: "result.outcome == 'good'", must: ['good'], may: ['good'] },
  { text: "'good' != result.outcome", must: ['bad'], may: ['bad'] },
  { text: "!(result.outcome in ['bad'])", must: ['good'], may: ['good'] },
  { text: "result.outcome == 'bad' && run.dry_run", must: [], may: ['bad'] },
  { text: "run.dry_run || result.outcome == 'bad'", must: ['bad'], may: OUTCOMES },
  { text: { fact: 'result.outcome', operator: 'notEqual', value: 'bad' }, must: ['good'], may: ['good'] },
];

const sometimes = (arbitrary) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });

function playbookNamed(name) {
  return fc.integer({ min: 1, max: name === 'main' ? 5 : 3 }).chain((size) => {
    const names = Array.from({ length: size }, (_, index) => `s${index}`);
    const target = fc.constantFrom(...names, ...OUTCOMES);
    const works = [
      {},
      ...ACTIONS.map((action) => ({ action })),
      ...CALLEES[name].flatMap((callee) => [{ callee }, { callee }]),
    ];
    const state = fc.record({
      work: fc.constantFrom(...works),
      each: sometimes(fc.constantFrom('maybe empty', 'never empty')),
      rules: fc.array(fc.record({ when: fc.constantFrom(...WHENS), to: target }), { maxLength: 2 }),
      onError: fc.option(target, { freq: 2, nil: undefined }),
    });
    return fc
      .record({
        states: fc.array(state, { minLength: size, maxLength: size }),
        cleanup: fc.option(target, { freq: 2, nil: undefined }),
      })
      .map(({ states, cleanup }) => {
        const built = states.map(({ work, each: wanted, rules, onError }, index) => {
          const each = work.action || work.callee ? wanted : undefined;
          // The fallbacks form a chain, and the last state leads to both outcomes, so that the playbook has no other fault.
          const all = [
            ...rules,
            ...(index === size - 1 ? [{ when: WHENS[0], to: 'bad' }] : []),
            { to: names[index + 1] ?? 'good' },
          ];
          const named = all.map(({ when, to }, at) => ({
            name: `r${at}`,
            to,
            when: when && (work.callee && !each ? when : WHENS[0]),
          }));
          return [names[index], { ...work, each, onError, rules: named }];
        });
        const endings = OUTCOMES.map((outcome) => [outcome, { outcome, rules: [] }]);
        return { name, cleanup, states: Object.fromEntries([...built, ...endings]) };
      });
  });
}

function pointsOf(playbooks, name) {
  const prefix = name === 'main' ? '' : `${name}/`;
  return Object.entries(playbooks[name].states).flatMap(([state, { rules, action, callee }]) => [
    prefix + state,
    ...rules.map((rule) => `${prefix}${state}.${rule.name}`),
    ...(action ? [action, prefix + action] : []),
    ...(callee ? pointsOf(playbooks, callee) : []),
  ]);
}

export const graphs = fc
  .record({ main: playbookNamed('main'), mid: playbookNamed('mid'), leaf: playbookNamed('leaf') })
  .chain((playbooks) => {
    const point = fc.constantFrom(...new Set(pointsOf(playbooks, 'main')));
    const [few, several] = [2, 4].map((maxLength) => fc.uniqueArray(point, { minLength: 1, maxLength }));
    const invariant = fc.oneof(
      fc.record({ before: few, require: several }),
      fc.record({ before: few, require: several, since: few }),
      fc.record({ after: few, require: several }),
    );
    return fc.record({
      playbooks: fc.constant(playbooks),
      invariants: fc.array(invariant, { minLength: 40, maxLength: 40 }),
    });
  });

export function sourceOf({ states, cleanup }, invariants = []) {
  const written = Object.entries(states).map(([name, { outcome, action, callee, each, onError, rules }]) => [
    name,
    outcome
      ? { outcome }
      : {
          do: action,
          call: callee,
          each: { 'maybe empty': '${{ vars.items }}', 'never empty': [1, 2, 3] }[each],
          on_error: onError,
          next: Object.fromEntries(rules.map(({ name, when, to }) => [name, { when: when?.text, to }])),
        },
  ]);
  const named = Object.fromEntries(invariants.map((invariant, index) => [`i${index}`, invariant]));
  return JSON.stringify({
    vars: { items: [] },
    start: 's0',
    finally: cleanup,
    states: Object.fromEntries(written),
    invariants: named,
  });
}

/**
 * Inlines every call into one graph, whose edges begin or pass named points, or end the run in an outcome.
 * A node is a place in one copy of a playbook.
 */
function flatten(playbooks) {
  const edges = new Map();
  const edge = (from, to, event = {}) => edges.set(from, [...(edges.get(from) ?? []), { to, ...event }]);
  const inline = (name, copy, exitTo) => {
    const { states, cleanup } = playbooks[name];
    const prefix = name === 'main' ? '' : `${name}/`;
    for (const mode of cleanup ? ['running', 'cleaning'] : ['running']) {
      const at = (state) => `${copy} ${mode} ${state}`;
      for (const [state, { outcome, action, callee, each, onError, rules }] of Object.entries(states)) {
        const [entered, working, failed] = ['entered', 'working', 'failed'].map((phase) => `${at(state)} ${phase}`);
        const worked = (result) => `${at(state)} worked ${result}`;
        const deciding = (result) => `${at(state)} deciding ${result}`;
        edge(at(state), entered, { begins: [prefix + state] });
        edge(entered, failed);
        edge(entered, working);
        edge(failed, onError ? at(onError) : cleanup && mode === 'running' ? `${copy} cleaning ${cleanup}` : exitTo());
        if (each === 'maybe empty') edge(entered, deciding());
        if (each) edge(worked(), working);
        if (action) {
          edge(working, `${working} begun`, { begins: [action, prefix + action] });
          edge(`${working} begun`, failed);
          edge(`${working} begun`, worked(), { passes: [action, prefix + action] });
        } else if (callee) {
          edge(working, `(${at(state)}) running s0`);
          inline(callee, `(${at(state)})`, (result) => (result ? worked(each ? undefined : result) : failed));
        } else edge(working, worked());

        for (const result of callee && !each ? OUTCOMES : [undefined]) {
          edge(worked(result), failed);
          edge(worked(result), deciding(result), { passes: [prefix + state] });
          if (outcome) edge(deciding(result), exitTo(mode === 'running' ? outcome : undefined));
          for (const { name: rule, when, to } of rules) {
            const point = [`${prefix}${state}.${rule}`];
            if (!when || !result || when.may.includes(result)) {
              edge(deciding(result), `${at(state)} firing ${rule}`, { begins: point });
              edge(`${at(state)} firing ${rule}`, at(to), { passes: point });
            }
            if (when?.must.includes(result)) break;
          }
        }
      }
    }
  };
  inline('main', 'top', (result) => (result ? 'outcome' : 'error'));
  return edges;
}

/** For each invariant, whether some path breaks it: a way from a source to a goal that avoids every required point. */
export function brokenByOracle({ playbooks, invariants }) {
  const edges = flatten(playbooks);
  const among = (names = [], points = []) => names.some((name) => points.includes(name));
  const edgesFrom = (nodes, isOpen) => {
    const seen = new Set(nodes);
    const found = [];
    for (const node of seen) {
      for (const one of (edges.get(node) ?? []).filter(isOpen)) {
        found.push(one);
        seen.add(one.to);
      }
    }
    return found;
  };
  const possible = edgesFrom(['top running s0'], () => true);
  return invariants.map(({ before, after, require, since }) => {
    const sources = possible.filter(({ begins }) => among(begins, after ?? since)).map(({ to }) => to);
    const unprepared = edgesFrom(
      before ? ['top running s0', ...sources] : sources,
      ({ passes }) => !among(passes, require),
    );
    return unprepared.some(({ begins, to }) => (before ? among(begins, before) : to === 'outcome'));
  });
}
