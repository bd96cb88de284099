// `npm run test:all` strikes each playbook at a few seeded records, and `npm run faults` at every one. STRIKES=5% takes a
// seeded share, and STRIKES="SIGKILL torn 12,pre-commit" names those to repeat. PER_RUN=1 gives each a run of its own.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { expect } from 'vitest';
import { aftermathOf, embark, JOURNEYS, recordsOf } from './journeys.ts';

const { STRIKES } = process.env;
const PERCENT = STRIKES === 'all' ? 100 : Number(/^([\d.]+)%$/.exec(STRIKES ?? '')?.[1] ?? 0);
const NAMED = PERCENT ? undefined : STRIKES?.split(',');
/** A run that is struck and resumed at several places, far apart, does the work between them only once. */
const PER_RUN = Number(process.env.PER_RUN ?? 8);
/** These come once for each step, whenever it is done. How many others there are depends on timing. */
const LANDMARKS = ['start', 'intent', 'result', 'decision', 'end'];
const inTurn = pLimit(STRIKES ? availableParallelism() + 1 : 1);

export const PRELOAD = `--require "${join(import.meta.dirname, 'strike.cjs')}"`;
export const wasStruck = (stderr) => stderr.includes('Struck.\n');

export function chosen(all, fewest) {
  if (NAMED) return all.filter((strike) => NAMED.includes(strike));
  const count = Math.max(fewest, Math.ceil((all.length * PERCENT) / 100));
  return fc.sample(fc.subarray(all, { minLength: count, maxLength: count }), { seed: all.length, numRuns: 1 })[0];
}

export function strikesAt(records, how, types) {
  return records.flatMap(({ type }, index) => (types.test(type) ? `${how} ${index + 1}` : []));
}

/** A record's number differs in a run that has been resumed, so it is found from the landmark before it. */
function aimed(name, records) {
  const [signal, moment, nth] = name.split(' ');
  if (!nth) return { name, label: name };
  const before = records.slice(0, Number(nth));
  const landmark = before.findLastIndex(({ type }) => LANDMARKS.includes(type));
  const { type, key } = records[landmark];
  const { state = '', action = '' } = records.find((one) => key && one.key === key) ?? {};
  const order = JSON.stringify({ signal, moment, type, key, offset: before.length - 1 - landmark });
  return { name, nth: Number(nth), order, label: `${name} (${before.at(-1).type} ${state} ${action})` };
}

/** Deals the strikes out like cards. One in a hook has a run to itself, as has the one that leaves nothing to resume. */
function runsOf(strikes) {
  const inOrder = strikes.filter(({ nth }) => nth > 1).sort((one, other) => one.nth - other.nth);
  const count = Math.ceil(inOrder.length / PER_RUN);
  const hands = Array.from({ length: count }, (_, hand) => inOrder.filter((_, at) => at % count === hand));
  return [...hands, ...strikes.filter((strike) => !inOrder.includes(strike)).map((strike) => [strike])];
}

/**
 * Runs a journey undisturbed, and expects the same aftermath when it is struck. `disturbed` makes strikes in turn in one
 * run. It gives the aftermath, and how many it had `made` when the run ended.
 */
export async function sweep(name, strikesFor, disturbed) {
  const project = embark(name);
  const commitsBefore = project.git('rev-list', '--all');
  const { json } = await project.start();
  expect(json.outcome, json.message).toBe(JOURNEYS[name].outcome);
  const undisturbed = aftermathOf(project, json);
  const records = recordsOf(project);
  const strikes = strikesFor(records, project.git('rev-list', '--all') !== commitsBefore);

  let runs = 0;
  const compare = async (some) => {
    runs += 1;
    const labels = some.map(({ label }) => label).join(', ');
    const { aftermath, made = some.length } = await inTurn(disturbed, name, some).catch(({ message }) => ({
      aftermath: message,
    }));
    expect.soft(aftermath, labels).toEqual(undisturbed);
    // A run that is told to stop goes on to the end of its step, and may pass the next strike's record on the way.
    const [missed, ...rest] = some.slice(made);
    if (some.length === 1) expect.soft(missed, `${labels} was never due`).toBeUndefined();
    else if (missed) await Promise.all([[missed], ...runsOf(rest)].map(compare));
  };
  await Promise.all(runsOf(strikes.map((strike) => aimed(strike, records))).map(compare));
  if (STRIKES) console.log(`${name}: ${records.length} records, ${strikes.length} strikes in ${runs} runs`);
}
