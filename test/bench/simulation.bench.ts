import { statSync } from 'node:fs';
import { join } from 'node:path';
import { atLeast, atMost, checkout, committed, FIXBOOK, median, type Row, timed } from './measuring.js';

const [FEW, MANY] = [10_000, 100_000];

/** Each step acts, sets a var and tries two rules. */
const COUNT = `inputs:
  steps: { type: integer, default: ${MANY} }
vars: { n: 1 }
start: count
states:
  count:
    do: file.exists
    with: { path: count.yaml }
    set: { n: "\${{ vars.n + 1 }}" }
    next:
      enough: { when: result.exists != null && vars.n >= inputs.steps, to: done }
      more: { to: count }
  done: { outcome: pass }
`;

export async function run(): Promise<Row[]> {
  const cwd = committed({ 'count.yaml': COUNT });
  const simulations = Array.from({ length: 3 }, () => timed(cwd, [FIXBOOK, 'simulate', './count.yaml']));
  if (!simulations[0]?.stdout.includes(`after ${MANY} steps`)) throw new Error('The simulation was cut short.');

  const { runPlaybook } = await import(join(checkout, 'dist/index.js'));
  const journalled = async (steps: number): Promise<{ ms: number; bytes: number }> => {
    const start = performance.now();
    const { run, exit, message } = await runPlaybook('./count.yaml', { cwd, inputs: { steps } });
    if (exit !== 0) throw new Error(message);
    return {
      ms: performance.now() - start,
      bytes: statSync(join(cwd, '.git/fixbook/runs', run, 'journal.jsonl')).size,
    };
  };
  const { bytes } = await journalled(FEW);
  const rounds = [];
  for (let round = 0; round < 3; round += 1) rounds.push({ few: await journalled(FEW), many: await journalled(MANY) });
  return [
    atLeast(
      'simulate, start-up included',
      Math.round((1000 * MANY) / median(simulations.map(({ ms }) => ms))),
      'steps a second',
      5000,
    ),
    atMost(
      '100,000 journalled steps',
      median(rounds.map(({ few, many }) => many.ms / few.ms)),
      'x the time of 10,000',
      12,
    ),
    atMost('their journal', rounds[0].many.bytes / bytes, 'x the size', 12),
  ];
}
