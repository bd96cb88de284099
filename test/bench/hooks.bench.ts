// Hooks with nothing to do, against bare node. They take turns, so that other work on the machine slows all alike.
import { spawnSync } from 'node:child_process';
import { atMost, committed, FIXBOOK, figure, inTurns, timed, write } from './measuring.js';

const ROUNDS = 31;
const MOST_TIMES = 2;
const FILES = 500;

const afterTool = (tool_name: string, tool_input: object, tool_response: object, permission_mode = 'default') => ({
  argv: [FIXBOOK, 'hook', 'post-tool-use'],
  event: { hook_event_name: 'PostToolUse', permission_mode, tool_name, tool_input, tool_response },
});

const hook = (name: string, session_id: string) => ({ argv: [FIXBOOK, 'hook', name], event: { session_id } });

let conversations = 0;
const CASES = {
  'bare node': { argv: [process.execPath, '-e', ''], event: {} },
  'after 30 kB from grep': afterTool('Bash', {}, { stdout: 'src/app.py:12:    return total\n'.repeat(1000) }),
  'after an edit of TypeScript': afterTool('Edit', { file_path: 'app.ts' }, {}),
  'after an edit of Python in plan mode': afterTool('Edit', { file_path: 'app.py' }, {}, 'plan'),
  statusline: { argv: [FIXBOOK, 'hook', 'statusline'], event: {} },
  get 'session-start'() {
    return hook('session-start', `new-${conversations++}`);
  },
  // Each round is a turn, so the prompt finds the last one settled.
  'user-prompt-submit': hook('user-prompt-submit', 'idle'),
  'stop, when nothing changed': hook('stop', 'idle'),
  'stop, when nothing changed since a pass': hook('stop', 'passed'),
};

export function run() {
  const sources = Array.from({ length: FILES }, (_, at) => [`src/${at % 20}/${at}.js`, `export default ${at};\n`]);
  const cwd = committed(Object.fromEntries(sources));
  // Git reads every file that is as young as its index.
  timed(cwd, ['sh', '-c', 'sleep 1 && git status']);
  write(cwd, { 'src/0/0.js': 'export default null;\n', 'notes.md': 'Uncommitted work.\n' });
  const millisecondsFor = ({ argv, event }: { argv: string[]; event: object }): number => {
    const start = performance.now();
    const env = { ...process.env, CLAUDE_PROJECT_DIR: cwd };
    const { status, stderr } = spawnSync(argv[0], argv.slice(1), { cwd, env, input: JSON.stringify(event) });
    if (status !== 0 || stderr.length > 0) throw new Error(`${argv.join(' ')} failed: ${stderr}`);
    return performance.now() - start;
  };
  millisecondsFor(hook('session-start', 'passed'));
  write(cwd, { 'notes.md': 'The agent wrote this.\n' });
  millisecondsFor(hook('stop', 'passed'));
  const names = Object.keys(CASES) as (keyof typeof CASES)[];
  const measurements = names.map((name) => [name, () => millisecondsFor(CASES[name])]);
  const { median, ratio } = inTurns(ROUNDS, Object.fromEntries(measurements));
  const [node = '', ...hooks] = names;
  return [
    figure(node, median(node), 'ms'),
    ...hooks.map((name) => atMost(name, ratio(name, node), 'times', MOST_TIMES)),
  ];
}
