import type { Json } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { suggest } from '../../engine/errors/suggest.js';
import { evaluate } from '../../engine/expressions/evaluate.js';
import { parseExpression } from '../../engine/expressions/expression.js';
import { Misuse } from '../../engine/expressions/misuse.js';
import { settle } from '../../engine/expressions/render.js';
import type { Scope } from '../../engine/expressions/scope.js';
import type { StepDecision } from '../../engine/machine/world.js';
import { type Playbook, withCallees } from '../../engine/playbook/playbook.js';
import { replay } from '../../engine/replay/replay.js';
import { compileCondition } from '../../engine/rules/condition.js';
import { decide } from '../../engine/rules/decide.js';
import { type LeafTrace, leavesOf } from '../../engine/rules/trace.js';
import { openProject } from '../project/open-project.js';
import { refuseErrors } from '../project/project.js';
import { recordedPlaybook } from '../runs/recording.js';
import type { StoredRun } from '../runs/run-store.js';

export interface Moment {
  readonly decision: StepDecision;
  readonly playbook: Playbook;
  readonly scope: Scope;
}

/** A run's facts after one step: the last with this key or of this state, or else the last of its top playbook. */
export async function momentOf(run: StoredRun, at: string | undefined): Promise<Moment> {
  const history = run.history({ reveal: true });
  const project = await openProject({ cwd: run.root });
  const main = recordedPlaybook(run, history, project);
  const states = new Set<string>();
  let moment: Moment | undefined;
  await replay(history, {
    playbook: main,
    registry: project.registry,
    onDecision(decision, scope) {
      const { key, playbook: name, state } = decision;
      states.add(state);
      if (at === undefined ? key.includes('/') : ![key, state, `${name}/${state}`].includes(at)) return;
      const playbook = withCallees(main).find((one) => one.name === name) ?? main;
      moment = { decision, playbook, scope };
    },
  });
  if (moment) return moment;
  if (at === undefined)
    throw new FixbookError('bad-usage', `Run ${run.id} has finished no step yet.`, { hint: 'Resume it first.' });
  throw new FixbookError('bad-usage', `Run ${run.id} has no step "${at}".`, {
    hint: `${suggest(at, states)} \`fixbook explain --steps\` shows its steps.`,
  });
}

function noSuch(name: string): never {
  throw new Misuse(`There is no "${name}" without a run.`, 'Name one with --run.', 'missing-fact');
}

/** An expression's value and, when it is a condition, its leaves. */
export async function evaluateAt(
  text: string,
  moment: Moment | undefined,
): Promise<{ value: Json; leaves: LeafTrace[] }> {
  const source = text.replace(/^(\s*)\$\{\{(.*)\}\}\s*$/s, '$1   $2');
  const span = { file: '<expression>', text, start: 0, end: text.length };
  const problems = new Problems();
  const expression = parseExpression(source, (start, end) => ({ ...span, start, end }), problems);
  refuseErrors(problems, 'bad-expression');
  const scope = moment?.scope ?? {
    facts: {},
    fact: () => undefined,
    condition: noSuch,
    template: noSuch,
    policyOf: noSuch,
  };
  const value = expression ? settle(evaluate(expression, scope)) : null;
  if (typeof value !== 'boolean') return { value, leaves: [] };
  const when = compileCondition({ value: source, span }, problems);
  const { tried } = await decide([{ name: 'expression', when }], moment?.playbook.conditions ?? new Map(), scope);
  return { value, leaves: leavesOf(tried[0]?.when) };
}
