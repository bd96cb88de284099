// What one more step costs: the time for 201 steps that each run `true`, less that for one.
import { atMost, checkout, committed, FIXBOOK, figure, inTurns, type Row, timed } from './measuring.js';

const STEPS = 200;

const LOOP = `import { spawn } from 'node:child_process';
import { once } from 'node:events';
for (let step = 0; step < Number(process.argv[2]); step++) await once(spawn('true'), 'close');
`;

function filesFor(count: number): Record<string, string> {
  const names = Array.from({ length: count }, (_, index) => `s${index}`);
  const states = names.map((name, index) => [
    name,
    { do: 'shell.run', with: { argv: ['true'] }, next: names[index + 1] ?? 'done' },
  ]);
  return {
    [`${count}.yaml`]: JSON.stringify({
      start: 's0',
      states: { ...Object.fromEntries(states), done: { outcome: 'pass' } },
    }),
    // By its path, or a shell's built-in would start no process.
    [`${count}.task.yaml`]: JSON.stringify({
      version: '3',
      tasks: { default: { cmds: names.map(() => '/bin/true') } },
    }),
    [`${count}.lobster`]: JSON.stringify({ name: 'steps', steps: names.map((id) => ({ id, run: '/bin/true' })) }),
  };
}

export function run(): Row[] {
  const root = committed({ 'loop.mjs': LOOP, ...filesFor(1), ...filesFor(STEPS + 1) });
  const perStep = (argv: (count: number) => string[]) => () =>
    (timed(root, argv(STEPS + 1)).ms - timed(root, argv(1)).ms) / STEPS;
  const { median, ratio } = inTurns(15, {
    loop: perStep((count) => [process.execPath, 'loop.mjs', `${count}`]),
    fixbook: perStep((count) => [FIXBOOK, 'run', `./${count}.yaml`]),
    task: perStep((count) => ['task', '--taskfile', `${count}.task.yaml`]),
    lobster: perStep((count) => ['node-22', `${checkout}/.tools/bin/lobster`, 'run', `${count}.lobster`]),
  });
  return [
    figure('a plain loop of piped spawns', median('loop'), 'ms a step'),
    atMost('fixbook', ratio('fixbook', 'loop'), 'x the loop', 3.5),
    atMost('fixbook', ratio('fixbook', 'lobster'), 'x lobster', 1),
    figure('go-task', ratio('task', 'loop'), 'x the loop'),
    figure('lobster', ratio('lobster', 'loop'), 'x the loop'),
  ];
}
