import type { JsonMap } from '../data/json.js';
import type { Playbook } from '../playbook/playbook.js';
import type { Ending } from './compile-machine.js';
import { type Execution, Frame } from './frame.js';
import type { Position } from './isolate.js';
import { visitState } from './visit-state.js';
import type { Clock } from './world.js';

const TOP: Position = { key: '', directory: '.' };

/** Runs a checked playbook to its outcome. An uncaught failure is thrown, after `finally` has cleaned up. */
export function execute(
  playbook: Playbook,
  inputs: JsonMap,
  on: Omit<Execution, 'visit'>,
  clock: Clock,
): Promise<Ending> {
  const frameAt = (position: Position): Frame => new Frame(playbook, inputs, { ...on, visit: visitState }, position);
  return on.run.isolated ? frameAt(TOP).isolate(TOP, frameAt, clock) : frameAt(TOP).run(clock);
}
