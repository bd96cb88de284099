import { atMost, committed, FIXBOOK, figure, inTurns, type Row, timed } from './measuring.js';

const ONE_STEP = `start: act
states:
  act: { do: shell.run, with: { argv: ["true"] }, next: done }
  done: { outcome: pass }
`;

export function run(): Row[] {
  const root = committed({ 'one-step.yaml': ONE_STEP });
  const overridden = committed({ '.fixbook/playbooks/health-fix.yaml': 'extends: health-fix\n' });
  const time =
    (argv: string[], cwd = root) =>
    () =>
      timed(cwd, argv).ms;
  const { median, ratio } = inTurns(21, {
    node: time([process.execPath, '-e', '0']),
    version: time([FIXBOOK, '--version']),
    check: time([FIXBOOK, 'check', 'health-fix']),
    checkOverride: time([FIXBOOK, 'check', 'health-fix'], overridden),
    run: time([FIXBOOK, 'run', './one-step.yaml']),
  });
  return [
    figure('node -e 0', median('node'), 'ms'),
    atMost('--version', ratio('version', 'node'), 'x node', 2),
    atMost('check health-fix', ratio('check', 'node'), 'x node', 9),
    // The build has checked the playbook as it ships, and only this one is proved anew.
    figure('check health-fix, overridden', ratio('checkOverride', 'node'), 'x node'),
    atMost('a one-step run', ratio('run', 'node'), 'x node', 9),
  ];
}
