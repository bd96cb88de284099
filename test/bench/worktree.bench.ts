import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dataHome } from '../../workspace/files/data-home.js';
import { atMost, FIXBOOK, figure, median, type Row, scratch, timed, write } from './measuring.js';

const FILES = 50_000;
const FILES_PER_FOLDER = 20;
const ROUNDS = 5;
const TARGET = 2;

const PLAYBOOK = `description: Edits a file and commits it.
inputs: { text: { type: string, required: true } }
start: edit
states:
  edit: { do: file.write, with: { path: p0/d0/f0.ts, content: "\${{ inputs.text }}" }, next: commit }
  commit: { do: git.commit, with: { message: Edit }, next: done }
  done: { outcome: pass }
`;

/** What `--worktree` adds to a run that edits and commits: making the tree and merging its result. */
export async function run(): Promise<Row[]> {
  const sources = Array.from({ length: FILES }, (_, n) => [
    `p${Math.floor(n / 1000)}/d${Math.floor(n / FILES_PER_FOLDER)}/f${n}.ts`,
    `export const v${n} = 0;\n`,
  ]);
  const root = scratch({ ...Object.fromEntries(sources), '.gitignore': '.env\n', 'edit.yaml': PLAYBOOK });
  const git = (...args: string[]): string =>
    execFileSync('git', ['-c', 'gc.auto=0', ...args], { cwd: root, encoding: 'utf8' });
  // Neither git nor a snapshot trusts the stat data of a file that has only just been written.
  await sleep(2100);
  git('init', '--quiet');
  git('-c', 'core.bigFileThreshold=1', 'add', '--all');
  git('commit', '--quiet', '--message=Start');
  write(root, { '.env': 'A=1\n', 'notes.txt': 'Uncommitted.\n' });

  let count = 0;
  const edit = (...flags: string[]): number => {
    const text = `// ${++count}\n`;
    const { ms } = timed(root, [FIXBOOK, 'run', 'edit.yaml', '--quiet', '--text', text, ...flags]);
    if (readFileSync(join(root, 'p0/d0/f0.ts'), 'utf8') !== text || git('show', 'HEAD:p0/d0/f0.ts') !== text)
      throw new Error('The edit did not arrive.');
    return ms;
  };
  const add = (): number => {
    const linked = join(scratch(), 'linked');
    const { ms } = timed(root, ['git', 'worktree', 'add', '--quiet', '--detach', linked]);
    git('worktree', 'remove', '--force', linked);
    return ms;
  };
  edit(); // A project's first snapshot reads every file, with or without a private tree.
  const rounds: { plain: number; private: number; add: number }[] = [];
  while (rounds.length < ROUNDS) {
    const times = { plain: edit(), private: edit('--worktree') };
    // The tree is deleted after the run has ended, which must not slow what it is compared with.
    while (readdirSync(join(dataHome(), 'trees')).length > 0) await sleep(100);
    rounds.push({ ...times, add: add() });
  }
  const typical = (name: keyof (typeof rounds)[number]): number => Math.round(median(rounds.map((one) => one[name])));
  const ratio = median(rounds.map((one) => (one.private - one.plain) / one.add));
  return [
    figure('git worktree add, 50,000 files', typical('add'), 'ms'),
    figure('a run that edits and commits one of them', typical('plain'), 'ms'),
    figure('the same with --worktree', typical('private'), 'ms'),
    atMost('what --worktree adds', ratio, 'x git worktree add', TARGET),
  ];
}
