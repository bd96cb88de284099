import { atMost, committed, FIXBOOK, figure, inTurns, type Row, timed } from './measuring.js';

const ONE_STEP = `start: act
states:
  act: { do: shell.run, with: { argv: ["true"] }, next: done }
  done: { outcome: pass }
`;

export function run(): Row[] {
  const root = committed({ 'one-step.yaml': ONE_STEP });
  const time = (argv: string[]) => () => timed(root, argv).ms;
  const { median, ratio } = inTurns(21, {
    node: time([process.execPath, '-e', '0']),
    version: time([FIXBOOK, '--version']),
    check: time([FIXBOOK, 'check', 'health-fix']),
    run: time([FIXBOOK, 'run', './one-step.yaml']),
  });
  return [
    figure('node -e 0', median('node'), 'ms'),
    atMost('--version', ratio('version', 'node'), 'x node', 2),
    atMost('check health-fix', ratio('check', 'node'), 'x node', 8),
    atMost('a one-step run', ratio('run', 'node'), 'x node', 8),
  ];
}
