import type { FromSchema, JSONSchema } from 'json-schema-to-ts';
import type { Json } from '../data/json.js';
import type { Meter } from '../run/budget.js';
import type { ActionContext, Workplace } from './action-context.js';
import type { Claim } from './ownership.js';
import type { PastStep, Recollection, UndoneRun } from './past-step.js';
import type { Settings } from './settings.js';

/**
 * What a dry run does with an action. `read` always runs. `measure` runs until the first skipped write, after which
 * the files are not as they would be. `write` never runs.
 */
export type Effect = 'read' | 'measure' | 'write';

/** The TypeScript type of the values that a JSON Schema accepts. */
export type Shape<Schema extends JSONSchema> = FromSchema<Schema>;

type Frozen<Type> = Type extends object ? { readonly [Key in keyof Type]: Frozen<Type[Key]> } : Type;

/** What an action is told before a run starts. */
export interface Readiness extends Pick<ActionContext, 'exec' | 'settings'> {}

interface Behaviour<Input, Output, StandIn = Output> {
  readonly description: string;
  readonly effect: Effect;
  /** The result that a dry run assumes, and that a scenario's `given` is filled out from. */
  readonly standIn: StandIn | ((input: Input) => StandIn);
  /** The meters that this action draws on. The run pauses before it when one of them is spent. */
  readonly spends?: readonly Meter[];
  /** Inputs that a shell will parse. `check` refuses `${{ }}` in them. */
  readonly literalInputs?: readonly string[];
  /** Fields of its result, each with the input that gives that field's JSON Schema. `check` reads the schema, and types the field by it. */
  readonly shapedBy?: Readonly<Record<string, string>>;
  /** It writes only to other work trees, so this one is neither locked nor recorded for it. */
  readonly elsewhere?: boolean;
  /** What a write claims from its start. By default, all that changes while it runs is its own. */
  claims?(input: Input): Claim;
  /** It restores or commits a work tree as a whole, so nothing may edit that tree beside it. */
  readonly exclusive?: boolean;
  /** @internal It starts other runs, whose policy is fixed from then on. */
  readonly startsRuns?: boolean;
  /** A boolean input by which a playbook promises that one call only reads. That call's effect is `read`. */
  readonly readOnlyInput?: string;
  /** The effect of one particular call, where the input decides it. */
  effectOf?(input: Input, context: ActionContext): Effect;
  /** Called before a run that may come to it starts or resumes. It throws to refuse that run. */
  requireReady?(context: Readiness): Promise<void>;
  /** By input, what throws for a value that does not fit the config. It is given those that show before a run starts. */
  readonly inputChecks?: Readonly<Record<string, (value: Json, context: Omit<Readiness, 'exec'>) => void>>;
  /** Completes "Would …" in a dry run. */
  describe?(input: Input): string;
  /** What progress shows while it runs: "Running the tests". Quick bookkeeping has none. */
  doing?(input: Input): string;
  /** Reads one of its steps in a journal, perhaps of an earlier release. It must have no effect. */
  recall?(step: PastStep): Recollection;
  run(input: Input, context: ActionContext): Output | Promise<Output>;
}

/** A declared action, as the engine sees it. */
export interface Action extends Behaviour<unknown, unknown> {
  readonly input: JSONSchema;
  readonly output: JSONSchema;
}

/** Declares an action. The types of `run` and `standIn` derive from the schemas, and both are enforced as it runs. */
export function defineAction<
  const InputSchema extends JSONSchema,
  const OutputSchema extends JSONSchema,
  Input = Shape<InputSchema>,
  Output = Shape<OutputSchema>,
  // Inferred apart from `Output`, so that a literal such as 'committed' is not widened to string.
  const Result extends Frozen<Output> = Frozen<Output>,
  const StandIn extends Frozen<Output> = Frozen<Output>,
>(
  definition: { readonly input: InputSchema; readonly output: OutputSchema } & Behaviour<
    NoInfer<Input>,
    Result,
    StandIn
  >,
): Action {
  return definition as Action;
}

export interface Plugin {
  /** The first half of its actions' names: `git` in `git.commit`. */
  readonly name: string;
  readonly description?: string;
  readonly actions: Readonly<Record<string, Action>>;
  readonly settings?: readonly Settings[];
  /** Wraps every action of every plugin. The context's `root` is the project's. */
  around?<Result>(action: Action, context: ActionContext, act: () => Promise<Result>): Promise<Result>;
  /** Takes back what a run did with this plugin that no snapshot holds. */
  undo?(run: UndoneRun, context: ActionContext): Promise<void>;
  /** @internal Throws if a run that took these steps with it must not go on in the project as that is now. */
  requireResumable?(steps: readonly PastStep[], context: ActionContext): Promise<void>;
  /** @internal Removes what it keeps for a run outside the run's folder, when that is pruned. */
  discard?(place: Workplace): Promise<void>;
}

export function definePlugin(plugin: Omit<Plugin, 'actions'> & Partial<Plugin>): Plugin {
  return { actions: {}, ...plugin };
}
