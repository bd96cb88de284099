// Hooks with nothing to do, against bare node. They take turns, so that other work on the machine slows all alike.
import { spawnSync } from 'node:child_process';
import { atMost, FIXBOOK, figure, inTurns, scratch } from './measuring.js';

const ROUNDS = 31;
const MOST_TIMES = 2;

const afterTool = (tool_name: string, tool_input: object, tool_response: object, permission_mode = 'default') => ({
  argv: [FIXBOOK, 'hook', 'post-tool-use'],
  event: { hook_event_name: 'PostToolUse', permission_mode, tool_name, tool_input, tool_response },
});

const CASES = {
  'bare node': { argv: [process.execPath, '-e', ''], event: {} },
  'after 30 kB from grep': afterTool('Bash', {}, { stdout: 'src/app.py:12:    return total\n'.repeat(1000) }),
  'after an edit of TypeScript': afterTool('Edit', { file_path: 'app.ts' }, {}),
  'after an edit of Python in plan mode': afterTool('Edit', { file_path: 'app.py' }, {}, 'plan'),
  statusline: { argv: [FIXBOOK, 'hook', 'statusline'], event: {} },
  'session-start': { argv: [FIXBOOK, 'hook', 'session-start'], event: {} },
};

export function run() {
  const cwd = scratch();
  const millisecondsFor = ({ argv, event }: { argv: string[]; event: object }): number => {
    const start = performance.now();
    const env = { ...process.env, CLAUDE_PROJECT_DIR: cwd };
    const { status, stderr } = spawnSync(argv[0], argv.slice(1), { cwd, env, input: JSON.stringify(event) });
    if (status !== 0 || stderr.length > 0) throw new Error(`${argv.join(' ')} failed: ${stderr}`);
    return performance.now() - start;
  };
  const measurements = Object.entries(CASES).map(([name, one]) => [name, () => millisecondsFor(one)]);
  const { median, ratio } = inTurns(ROUNDS, Object.fromEntries(measurements));
  const [node = '', ...hooks] = Object.keys(CASES);
  return [
    figure(node, median(node), 'ms'),
    ...hooks.map((name) => atMost(name, ratio(name, node), 'times', MOST_TIMES)),
  ];
}
