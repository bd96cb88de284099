// Hooks with nothing to do, against bare node. They take turns, so that other work on the machine slows all alike.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ROUNDS = 31;
const MOST_TIMES = 2;
const CLI = join(import.meta.dirname, '../../bin/run.js');

const afterTool = (tool_name: string, tool_input: object, tool_response: object, permission_mode = 'default') => ({
  argv: [CLI, 'hook', 'post-tool-use'],
  event: { hook_event_name: 'PostToolUse', permission_mode, tool_name, tool_input, tool_response },
});

const CASES = {
  'bare node': { argv: ['-e', ''], event: {} },
  'after 30 kB from grep': afterTool('Bash', {}, { stdout: 'src/app.py:12:    return total\n'.repeat(1000) }),
  'after an edit of TypeScript': afterTool('Edit', { file_path: 'app.ts' }, {}),
  'after an edit of Python in plan mode': afterTool('Edit', { file_path: 'app.py' }, {}, 'plan'),
  statusline: { argv: [CLI, 'hook', 'statusline'], event: {} },
  'session-start': { argv: [CLI, 'hook', 'session-start'], event: {} },
};

export function run() {
  const cwd = mkdtempSync(join(tmpdir(), 'fixbook-bench-'));
  const millisecondsFor = ({ argv, event }: { argv: string[]; event: object }): number => {
    const start = performance.now();
    const env = { ...process.env, CLAUDE_PROJECT_DIR: cwd };
    const { status, stderr } = spawnSync(process.execPath, argv, { cwd, env, input: JSON.stringify(event) });
    if (status !== 0 || stderr.length > 0) throw new Error(`${argv.join(' ')} failed: ${stderr}`);
    return performance.now() - start;
  };
  try {
    const rounds = Array.from({ length: ROUNDS }, () => Object.values(CASES).map(millisecondsFor));
    const median = (values: number[]): number => values.sort((one, other) => one - other)[(ROUNDS - 1) / 2] as number;
    return Object.keys(CASES).map((measure, index) => {
      const times = rounds.map((round) => round[index] as number);
      if (index === 0) return { measure, value: Math.round(median(times)), unit: 'ms' };
      const ratio = median(times.map((time, round) => time / (rounds[round]?.[0] as number)));
      const target = `at most ${MOST_TIMES}`;
      return { measure, value: Number(ratio.toFixed(2)), unit: 'times', target, met: ratio <= MOST_TIMES };
    });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
