import { isAbsolute } from 'node:path';
import { isMap, type Json, type JsonMap, mapValues } from '../data/json.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { asText } from '../expressions/text-functions.js';
import { LANDER, OPENER, UNMERGED } from '../playbook/isolation.js';
import type { Playbook } from '../playbook/playbook.js';
import { validated } from '../schema/validate.js';
import type { Ending } from './compile-machine.js';
import type { Clock } from './world.js';

/** The step that a playbook runs within, and the folder that it works in. */
export interface Position {
  readonly key: string;
  readonly directory: string;
}

interface Runnable {
  readonly inputs: JsonMap;
  readonly firstPolicy: JsonMap;
  run(clock: Clock): Promise<Ending>;
}

export interface Isolated extends Position {
  /** The playbook that has the opener and the lander among its callees. */
  readonly owner: Playbook;
  readonly clock: Clock;
  /** Gives the opener or the lander its frame. */
  part(playbook: Playbook, inputs: JsonMap, position: Position): Runnable;
  /** Gives the isolated playbook its frame. */
  main(directory: string): Runnable;
  /** Nothing is copied from a folder, or merged into it, while something else is being merged into it. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** Runs a playbook in a folder of its own. The steps of opening and landing have keys under `open/` and `land/`. */
export async function runIsolated({ owner, key, directory, clock, part, main, inTurn }: Isolated): Promise<Ending> {
  const call = (name: string, label: string, given: JsonMap): Promise<Ending> => {
    const playbook = owner.callees.get(name) as Playbook;
    const inputs = validated(playbook.inputSchema, given, 'bad-input', `${name} cannot take this input`);
    return inTurn(() => part(playbook, inputs, { key: key ? `${key}/${label}` : label, directory }).run(clock));
  };
  const opened = await call(OPENER, 'open', {});
  if (opened.exit !== 0) throw new FixbookError('setup-failed', opened.message);

  const path = asText(opened.outputs.path);
  const frame = main(path);
  const land = (ending: JsonMap): Promise<Ending> =>
    call(LANDER, 'land', { path, key, inputs: frame.inputs, policy: frame.firstPolicy, ...ending });
  const ending = await frame.run(clock).catch(async (failure: unknown) => {
    if (!(failure instanceof FixbookError)) throw failure;
    const { message } = await land({ failed: true, message: failure.message });
    throw new FixbookError(failure.code, message, failure);
  });
  // The copy is about to go, so what names a file in it must name the original.
  const moved = (value: Json): Json =>
    isAbsolute(path) ? withReplaced(value, path, asText(opened.outputs.source)) : value;
  const landed = await land({ exit: ending.exit, message: moved(ending.message), outputs: moved(ending.outputs) });
  const { outcome, exit } = landed.outcome === UNMERGED ? landed : ending;
  return { ...ending, outcome, exit, message: landed.message, outputs: landed.outputs };
}

function withReplaced(value: Json, part: string, by: string): Json {
  if (typeof value === 'string') return value.replaceAll(part, () => by);
  if (Array.isArray(value)) return value.map((item) => withReplaced(item, part, by));
  return isMap(value) ? mapValues(value, (inner) => withReplaced(inner, part, by)) : value;
}
