import { Pause } from '../../engine/actions/pause.js';
import type { Settings } from '../../engine/actions/settings.js';
import { isMap, type Json, type JsonMap, own } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { History } from '../../engine/journal/history.js';
import type { Journal } from '../../engine/journal/journal.js';
import { execute } from '../../engine/machine/execute.js';
import { MAX_STEPS } from '../../engine/machine/frame.js';
import { type ActionCall, Halt, type Step } from '../../engine/machine/world.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { LiveWorld } from '../../engine/run/live-world.js';
import { validated } from '../../engine/schema/validate.js';
import { createExec } from '../../host/exec.js';
import { layerPaths } from '../project/layers/layer-paths.js';
import type { Project } from '../project/project.js';
import { recipePlacesOf } from '../project/recipe-places.js';
import { failureResult, type RunResult } from '../run-result.js';
import { takenForYours, wayBack } from './caveats.js';
import { equip } from './equip.js';
import { privateFolderOf, rethrowNaming } from './private-steps.js';
import type { StoredRun } from './run-store.js';
import { TreeRecord } from './tree-record.js';
import { startsRuns, Writer } from './writer.js';

/** Stand-ins never change, so a loop that waits for a change would go on for ever. */
const MAX_DRY_RUN_STEPS = 2000;

/** Whoever started a run as part of something larger. */
export interface Supervisor {
  /** Wraps every action, and may pause the run in its place. */
  around<Result>(call: ActionCall, act: () => Promise<Result>): Promise<Result>;
  /** The work tree is thrown away afterwards, so no snapshot is taken of it. */
  readonly disposable?: boolean;
}

export interface Drive {
  readonly run: StoredRun;
  readonly playbook: Playbook;
  readonly project: Project;
  readonly journal: Journal;
  readonly history: History;
  /** Whether the caller holds the work tree's lock, besides the run's own. */
  readonly hasLock: boolean;
  readonly readOnly?: boolean;
  readonly signal?: AbortSignal;
  readonly reply?: Json;
  readonly supervisor?: Supervisor;
}

/** Runs the machine until it ends or pauses, and journals how it stopped. */
export async function drive(given: Drive): Promise<RunResult> {
  const { run, playbook, project, journal, history, hasLock } = given;
  const { readOnly, reply, supervisor, signal = new AbortController().signal } = given;
  const { inputs, agent, dry_run } = history.start;
  const waiting = { signal, notify: (message: string) => journal.append({ type: 'notice', message }) };
  const writer = new Writer(run, playbook, project, waiting, hasLock);
  const { track } = writer;
  const tree = new TreeRecord(
    { ...run.place, exec: createExec(run.root, run.header.mark, undefined, track) },
    journal,
    history,
    writer,
  );
  const isUnrecorded = ({ action }: ActionCall): boolean => Boolean(action.elsewhere || supervisor?.disposable);
  const guarded = layerPaths(project.layers, playbook);
  const recipePlaces = () => recipePlacesOf(project);
  const world = new LiveWorld({
    place: { ...run.place, exec: createExec(run.root, run.header.mark, signal, track) },
    journal,
    history,
    signal,
    reply,
    plugins: [...project.registry.plugins.values()],
    settings: settingsReader(project.config, agent),
    equip: (step) => equip({ ...step, project, layerPaths: guarded, recipePlaces }, project.provided),
    ownershipOf: (step) => (isUnrecorded(step) || privateFolderOf(run, step) ? undefined : tree.ownershipOf(step)),
    async around(step, effect, act) {
      if (readOnly && effect === 'write') throw refusedWrite(step);
      const recorded = async () => {
        if (isUnrecorded(step)) return act();
        const folder = privateFolderOf(run, step);
        if (folder) {
          writer.watch();
          return act().catch((thrown: unknown) => rethrowNaming(folder, thrown));
        }
        if (!dry_run && !readOnly) await writer.before(step, effect);
        return tree.around(step, effect, act);
      };
      return supervisor ? supervisor.around(step, recorded) : recorded();
    },
  });
  const execution = {
    world,
    registry: project.registry,
    run: history.run,
    maxSteps: dry_run ? MAX_DRY_RUN_STEPS : MAX_STEPS,
  };
  const identity = { run: run.id, playbook: playbook.name };
  let isCutShort = false;
  try {
    const stop = await execute(playbook, inputs, execution, history.firstClock).catch((thrown: unknown) => {
      if (thrown instanceof Pause) return thrown;
      // These leave the run as a crash would, to be resumed once the cause is gone.
      if (thrown instanceof Halt && thrown.reason.code !== 'too-many-steps') throw thrown;
      return failureResult(
        thrown instanceof Halt && dry_run ? endlessRehearsal(thrown) : thrown,
        run.id,
        playbook.name,
      );
    });
    await tree.atStop(stop);
    if (stop instanceof Pause) {
      const { reason, details } = stop;
      const canFinish = !dry_run && !readOnly && !supervisor && !startsRuns(playbook, project);
      const message = withWaysOn(stop, run.id, canFinish);
      journal.append({ type: 'pause', reason, message, details, expects_edits: stop.expectsEdits, step: stop.step });
      return { ...identity, outcome: 'paused', exit: 3, message, outputs: { reason, ...details } };
    }
    const { outcome, exit, outputs } = stop;
    const error = 'error' in stop && stop.error ? { code: stop.error.code, hint: stop.error.hint } : undefined;
    const mayHaveLeftEdits = outcome === 'error' && !dry_run && !supervisor;
    const caveat = mayHaveLeftEdits ? await wayBack(run) : takenForYours(tree.unreported);
    const message = [stop.message, caveat].filter(Boolean).join('\n');
    journal.append({ type: 'end', outcome, exit, message, outputs, caveat, error });
    return { ...identity, ...stop, message, ...(caveat && { caveat }) };
  } catch (error) {
    isCutShort = true;
    throw error;
  } finally {
    writer.stop(isCutShort);
  }
}

function withWaysOn({ reason, message }: Pause, id: string, canFinish: boolean): string {
  const resume = `fixbook resume ${id}`;
  return [
    message,
    ...(message.includes('fixbook resume') ? [] : [`To go on: ${resume}`]),
    ...(canFinish && ['budget', 'manual'].includes(reason)
      ? [`To keep what is fixed and stop: ${resume} --finish`]
      : []),
  ].join('\n');
}

function refusedWrite({ playbook, state }: Step): FixbookError {
  return new FixbookError('read-only', `${playbook}/${state} would change something, and this run may only look.`, {
    hint: 'Start it with `fixbook run` instead.',
  });
}

function endlessRehearsal({ reason }: Halt): FixbookError {
  return new FixbookError(reason.code, `The dry run cannot finish: ${reason.message}`, {
    hint: 'A skipped step always gives the same result, so a loop that waits for another never ends. A real run may.',
  });
}

/** The config is read afresh on resume, so that a wrong command can be mended, but the choice of agent is the run's. */
export function settingsReader(config: JsonMap, agent: string | null): <Value>(section: Settings<Value>) => Value {
  const read = new Map<Settings, unknown>();
  return <Value>(section: Settings<Value>): Value => {
    const written = own(config, section.key) ?? {};
    const chosen = (agent !== null && isMap(written) && section.runAgent?.apply(written, agent)) || written;
    if (!read.has(section))
      read.set(section, validated(section.schema, chosen, 'bad-config', `The config's "${section.key}" will not do`));
    return read.get(section) as Value;
  };
}
