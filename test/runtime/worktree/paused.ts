// A run in a private tree that waits before its end, so that a test can be the user who works meanwhile.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { resumeRun, runPlaybook } from '../../../runtime/index.ts';
import { repository } from '../../support/project.ts';
import { commit, straight, write } from '../small-playbooks.ts';

export const lines = (first = 'one', last = 'five') => `${first}\ntwo\nthree\nfour\n${last}\n`;
export const MENDING = { edit: write('a.txt', lines('mended')), commit };

export function projectWith(states = MENDING, files = {}) {
  const playbook = straight('mend', { ...states, wait: { approve: 'Go on?' } });
  const project = repository({ 'a.txt': lines(), 'b.txt': 'other\n', ...playbook, ...files });
  return {
    ...project,
    commitAll: (message) => [project.git('add', '--all'), project.git('commit', '-qm', message)],
    subjects: (branch = 'HEAD') => project.git('log', '--format=%s', branch).split('\n'),
    async begin(options = {}) {
      const paused = await runPlaybook('mend', { cwd: project.root, worktree: true, ...options });
      expect(paused.outputs.reason, paused.message).toBe('approval');
      return paused;
    },
    end: () => resumeRun('last', { cwd: project.root, approve: true }),
  };
}

/** The private trees that are in use. */
export function privateTrees() {
  const home = join(process.env.XDG_DATA_HOME, 'fixbook/trees');
  return existsSync(home) ? readdirSync(home).filter((name) => !name.endsWith('.removing')) : [];
}

/** All that is the user's. */
export const stateOf = (project) => ({
  files: project.contents(),
  staged: project.git('ls-files', '--stage'),
  head: project.git('log', '--format=%H', 'HEAD'),
  branch: project.git('branch', '--show-current'),
});
