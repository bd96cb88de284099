// `npm run test:all` strikes each playbook at a few seeded records, and `npm run faults` at every one.
// STRIKES="SIGKILL torn 12,pre-commit" names those to repeat.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { expect } from 'vitest';
import { aftermathOf, embark, JOURNEYS, recordsOf } from './journeys.ts';

const EVERY = process.env.STRIKES === 'all';
const NAMED = EVERY ? undefined : process.env.STRIKES?.split(',');
const inTurn = pLimit(EVERY ? availableParallelism() : 1);

export const PRELOAD = { NODE_OPTIONS: `--require "${join(import.meta.dirname, 'strike.cjs')}"` };

export function chosen(all, count) {
  if (EVERY) return all;
  if (NAMED) return all.filter((strike) => NAMED.includes(strike));
  return fc.sample(fc.subarray(all, { minLength: count, maxLength: count }), { seed: all.length, numRuns: 1 })[0];
}

export function strikesAt(records, how, types) {
  return records.flatMap(({ type }, index) => (types.test(type) ? `${how} ${index + 1}` : []));
}

/** Runs a journey undisturbed, and expects the same aftermath from `disturbed` for each of its strikes. */
export async function sweep(name, strikesFor, disturbed) {
  const project = embark(name);
  const commitsBefore = project.git('rev-list', '--all');
  const { json } = await project.start();
  expect(json.outcome, json.message).toBe(JOURNEYS[name].outcome);
  const undisturbed = aftermathOf(project, json);
  const records = recordsOf(project);
  const strikes = strikesFor(records, project.git('rev-list', '--all') !== commitsBefore);

  const compare = async (strike) => {
    const { type = '', key } = records[strike.split(' ')[2] - 1] ?? {};
    const { state = '', action = '' } = records.find((one) => key && one.key === key) ?? {};
    const aftermath = await disturbed(name, strike).catch((error) => error.message);
    expect.soft(aftermath, `${strike} (${type} ${state} ${action})`).toEqual(undisturbed);
  };
  await Promise.all(strikes.map((strike) => inTurn(compare, strike)));
  if (EVERY) console.log(`${name}: ${records.length} records, ${strikes.length} strikes`);
}
