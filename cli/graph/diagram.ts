// A playbook as its author wrote it: steps stay inside their state, and nothing that the engine made up is shown.
import { Problems } from '../../engine/errors/problem.js';
import { flattened, type Outlined, outlineOf } from '../../engine/playbook/outline.js';
import { branchesOf, type Job, type Playbook, type State, type Work } from '../../engine/playbook/playbook.js';
import { child, entriesOf, type Located, locatedText, toJson } from '../../engine/source/located.js';

/** A state, a step or a branch. */
export interface DiagramJob {
  /** Empty for a step that has none. */
  readonly name: string;
  readonly kind: Work['kind'];
  /** The action, playbook, table or outcome that it names. */
  readonly subject: string | null;
  readonly each: boolean;
  readonly exit: number | null;
  /** These two are as written. */
  readonly if?: string;
  readonly tries?: string;
  /** It has an `on_error` that goes on. */
  readonly goes_on?: true;
  readonly before?: readonly DiagramJob[];
  readonly steps?: readonly DiagramJob[];
  readonly branches?: readonly DiagramJob[];
  /** With the rule that each follows, if it is not for all. */
  readonly after?: readonly (DiagramJob & { readonly rule?: string })[];
}

export interface DiagramState extends DiagramJob {
  readonly phase?: string;
}

export interface DiagramPhase {
  readonly name: string;
  readonly description: string;
  readonly on_error: string | null;
}

export interface Move {
  readonly from: string;
  readonly to: string;
  /** Null for `on_error`. */
  readonly rule: string | null;
  /** The step that makes it, when the state itself does not. */
  readonly step?: string;
}

/** A playbook's states and moves, apart from any format. */
export interface Diagram {
  readonly playbook: string;
  readonly start: string;
  readonly finally: string | null;
  readonly phases: readonly DiagramPhase[];
  readonly states: readonly DiagramState[];
  readonly moves: readonly Move[];
}

export function diagramOf(playbook: Playbook): Diagram {
  const { source } = playbook;
  const outline = outlineOf(source, new Problems());
  const built = new Map([...playbook.states.values()].map((state) => [state.name, state]));
  const holder = holdersOf(playbook);
  const cleanUp = locatedText(child(source, 'finally'));
  return {
    playbook: playbook.name,
    start: holder(locatedText(child(source, 'start')) ?? ''),
    finally: cleanUp === undefined ? null : holder(cleanUp),
    phases: [...playbook.phases.values()].map(({ name, description }) => {
      const handler = targetOf(child(child(child(source, 'phases'), name), 'on_error'));
      return { name, description, on_error: handler === undefined ? null : holder(handler) };
    }),
    states: outline.map((state) => ({ ...jobOf(state, built), phase: built.get(state.name)?.phase })),
    moves: outline.flatMap((state) => flattened(state).flatMap((part) => movesOf(state.name, part, holder))),
  };
}

/** Gives the state that holds a step, or that something was made up for. A state holds itself. */
export function holdersOf({ states }: Playbook): (name: string) => string {
  const owners = new Map([...states.values()].map(({ name, owner }) => [name, owner]));
  const holder = (name: string): string => {
    const owner = owners.get(name);
    return owner === undefined ? name : holder(owner);
  };
  return holder;
}

/** Where a rule or an `on_error` leads, in its short form or its long one. */
function targetOf(node: Located | undefined): string | undefined {
  return locatedText(child(node, 'to') ?? node);
}

function movesOf(from: string, { name, node }: Outlined, holder: (name: string) => string): Move[] {
  const next = child(node, 'next');
  const rules = locatedText(next) === undefined ? [...entriesOf(next)] : [['default', next] as const];
  return [...rules, [null, child(node, 'on_error')] as const].flatMap(([rule, written]) => {
    const to = targetOf(written);
    return to === undefined ? [] : { from, to: holder(to), rule, ...(name !== from && { step: name }) };
  });
}

function jobOf({ name, node, before, steps, after }: Outlined, built: ReadonlyMap<string, State>): DiagramJob {
  const state = built.get(name) as State;
  const handler = child(node, 'on_error');
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  const jobsOf = (list: readonly Outlined[]): DiagramJob[] => list.map((step) => jobOf(step, built));
  return {
    ...workOf(state, node),
    name: locatedText(child(node, 'name')) ?? (state.owner === undefined ? name : ''),
    goes_on: (handler && targetOf(handler) === undefined) || undefined,
    before: some(jobsOf(before)),
    steps: some(jobsOf(steps)),
    branches: some(branchesOf(state).map((branch) => workOf(branch, child(child(node, 'branches'), branch.name)))),
    after: some([...after].flatMap(([rule, list]) => jobsOf(list).map((job) => ({ ...job, rule: rule || undefined })))),
  };
}

function workOf({ name, work, each }: Job, node: Located | undefined): DiagramJob {
  const written = (value: Located | undefined): string | undefined =>
    value && (locatedText(value) ?? JSON.stringify(toJson(value)));
  return {
    name,
    kind: work.kind,
    subject: subjectOf(work),
    each: each !== undefined,
    exit: work.kind === 'outcome' ? work.exit : null,
    if: written(child(node, 'if')),
    tries: written(child(child(node, 'retry'), 'times')),
  };
}

function subjectOf(work: Work): string | null {
  switch (work.kind) {
    case 'do':
      return work.action.name;
    case 'call':
      return work.playbook.name;
    case 'table':
      return work.table.name;
    case 'outcome':
      return work.outcome;
    default:
      return null;
  }
}
