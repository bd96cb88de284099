import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { runPlaybook } from '../../runtime/index.ts';
import { embark } from '../faults/journeys.ts';
import { BUG } from '../playbooks/fix/harnessed.ts';
import { DEEDS, simulatedUser } from './simulated-user.ts';

/** `ROUNDS=50` tries more. */
const ROUNDS = Number(process.env.ROUNDS ?? 1);
const MEASURING = ['check.run', 'test.run', 'shell.run'];
const CODE = '**/*.{ts,js,py}';
const NO_FIXER = { typescript_fixes: [] };

/** `actions` is about how many an undisturbed run has. */
const RUNS = {
  'health-fix': { options: { policy: NO_FIXER }, source: 'src/a.ts', comment: '//', actions: 45 },
  'health-fix, filing blockers': { options: { policy: NO_FIXER }, source: 'src/a.ts', comment: '//', actions: 15 },
  'resolve-finding': {
    options: { inputs: { finding_id: 'F-001' } },
    source: 'src/cart.js',
    comment: '//',
    actions: 22,
  },
  fix: {
    options: { inputs: { id: 'feature-001', description: BUG } },
    source: 'src/token.js',
    comment: '//',
    actions: 45,
  },
  'diagnostic-review': {
    options: { inputs: { pass: 'lint', dispatch: true } },
    source: 'pkg/a.py',
    comment: '#',
    actions: 35,
  },
  'dream-resolve-inline': {
    options: { inputs: { conflict_file: 'conflict.yaml' } },
    source: 'services/billing/server.js',
    comment: '//',
    actions: 30,
  },
};

/** The code in every work tree that a check may be about to read. */
function codeIn(project) {
  const trees = glob.sync('fixbook/trees/**/edited.txt', {
    cwd: process.env.XDG_DATA_HOME,
    absolute: true,
    followSymbolicLinks: false,
  });
  return [project.root, ...trees.map((file) => dirname(file))].map((cwd) =>
    Object.fromEntries(
      glob.sync(CODE, { cwd, ignore: ['node_modules'] }).map((path) => [path, readFileSync(join(cwd, path), 'utf8')]),
    ),
  );
}

async function runBeside(name, worktree, plan) {
  const project = embark(name);
  const user = simulatedUser(project, RUNS[name]);
  const start = project.git('rev-parse', 'HEAD');
  const measured = [];
  let [count, overwritten] = [0, 0];
  const result = await runPlaybook(name.split(',')[0], {
    ...RUNS[name].options,
    cwd: project.root,
    worktree,
    onEvent({ type, action }) {
      if (type !== 'action') return;
      // What these agents copy over their file is lost within their turn, and not by a restore.
      const isOverwriting = action === 'agent.edit' && !worktree;
      if (isOverwriting) overwritten = user.lines.length;
      for (const [at, deed] of plan) if (at === count && !(isOverwriting && deed === 'append')) user.does(deed);
      if (MEASURING.includes(action)) measured.push(...codeIn(project));
      count += 1;
    },
  });
  const lines = user.lines.filter(({ path }, at) => path !== RUNS[name].source || at >= overwritten);
  return { project, user, lines, start, measured, result };
}

test.each(
  Object.keys(RUNS).flatMap((name) => [
    [name, false],
    [name, true],
  ]),
)(
  '%s, with worktree: %s, removes and commits nothing of a user who keeps working',
  async (name, worktree) => {
    const moment = fc.noBias(fc.integer({ min: 0, max: RUNS[name].actions + (worktree ? 6 : 0) }));
    const plans = fc.array(fc.tuple(moment, fc.noBias(fc.constantFrom(...DEEDS))), { minLength: 3, maxLength: 7 });
    const property = fc.asyncProperty(plans, async (plan) => {
      const { project, user, lines, start, measured, result } = await runBeside(name, worktree, plan);
      expect(result.error, result.message).toBeUndefined();
      for (const { path, line } of lines) expect(project.read(path)).toContain(`${line}\n`);
      for (const { branch, commit } of user.commits) expect(project.git('rev-list', branch)).toContain(commit);
      expect(project.git('diff', '--cached', '--name-only')).toBe('staged.txt');

      const theirs = user.commits.map(({ commit }) => commit);
      const made = project.git('rev-list', '--branches', '--not', start).split('\n').filter(Boolean);
      for (const commit of made.filter((one) => !theirs.includes(one))) {
        expect(project.git('show', '--format=', commit)).not.toMatch(/^[-+].*mine-\d/m);
        const code = project
          .git('show', '--format=', '--name-only', commit)
          .split('\n')
          .filter((path) => /\.(ts|js|py)$/.test(path));
        const isIn = (files) =>
          code.every((path) => files[path]?.trimEnd() === project.git('show', `${commit}:${path}`));
        expect(code.length === 0 || measured.some(isIn)).toBe(true);
      }
    });
    await fc.assert(property, { seed: 20261231 + name.length + Number(worktree), numRuns: ROUNDS, endOnFailure: true });
  },
  Math.max(180_000, ROUNDS * 60_000),
);

test("a commit in the repository that holds the brain is not taken for the agent's", async () => {
  const project = embark('dream-resolve-inline');
  const user = simulatedUser(project, RUNS['dream-resolve-inline']);
  const { outcome } = await runPlaybook('dream-resolve-inline', {
    ...RUNS['dream-resolve-inline'].options,
    cwd: project.root,
    onEvent: ({ action }) => action === 'brain.put_back' && user.does('commit'),
  });
  expect([outcome, user.commits.length > 0]).toEqual(['resolved', true]);
  for (const { commit } of user.commits) expect(project.git('rev-list', 'HEAD')).toContain(commit);
});
