// Loading and checking a playbook, in process. CPU time, so that other work on the machine matters less.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { atMost, figure, median } from './measuring.js';

const ROUNDS = 15;
const MOST_TIMES = 12;

/** Each state acts, reads earlier steps, sets a var, and can go on, skip to the end, go back or fail. */
function playbookOf(size: number): string {
  const states = Array.from({ length: size - 2 }, (_, index) => {
    const [before, half] = [Math.max(0, index - 1), Math.floor(index / 2)];
    const text = index === 0 ? 'first' : `\${{ steps.s${before}.stdout + steps.s${half}.stderr }}`;
    return `
  s${index}:
    do: shell.run
    with: { argv: [cat], stdin: "${text}" }
    on_error: failed
    next:
      spent: { when: conditions.spent && !result.ok, to: failed }
      back: { when: result.exit_code == 2, set: { tries: "\${{ vars.tries + 1 }}" }, to: s${half} }
      on: { to: ${index === size - 3 ? 'done' : `s${index + 1}`} }`;
  });
  return `policy: { limit: 3 }
vars: { tries: 0 }
conditions: { spent: vars.tries >= policy.limit }
start: s0
states:${states.join('')}
  done: { outcome: pass }
  failed: { outcome: fail, exit: 1 }
invariants:
  in-order: { before: done, require: s${size / 2}.on }
  fresh: { before: done, require: s${size - 3}.on, since: shell.run }
  followed: { after: s1.back, require: [s0, failed] }
  counted: { before: shell.run, assert: vars.tries >= 0 }
`;
}

export async function run() {
  // The built library, as users run it.
  const { loadPlaybook } = await import(new URL('../../dist/index.js', import.meta.url).href);
  const cwd = mkdtempSync(join(tmpdir(), 'fixbook-bench-'));
  // Both sizes check 1,000 states a round, so that each pays its share of garbage collection.
  const millisecondsFor = async (size: number): Promise<number> => {
    const start = process.cpuUsage();
    for (let done = 0; done < 1000; done += size) await loadPlaybook(`./${size}.yaml`, { cwd });
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / (1000 / size);
  };
  try {
    for (const size of [100, 1000]) writeFileSync(join(cwd, `${size}.yaml`), playbookOf(size));
    const rounds: { small: number; large: number }[] = [];
    for (let round = 0; round < ROUNDS + 3; round += 1) {
      rounds.push({ small: await millisecondsFor(100), large: await millisecondsFor(1000) });
    }
    const [small, large] = (['small', 'large'] as const).map((size) =>
      median(rounds.slice(-ROUNDS).map((round) => round[size])),
    );
    return [
      figure('check, 100 states', small, 'ms of CPU'),
      figure('check, 1,000 states', large, 'ms of CPU'),
      atMost('ratio', large / small, 'times', MOST_TIMES),
    ];
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
