import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { runPlaybook } from '../../runtime/index.ts';
import { embark } from '../faults/journeys.ts';
import { BUG } from '../playbooks/fix/harnessed.ts';
import { fixbook } from '../support/cli.ts';
import { needs } from '../support/tools.js';
import { aroundPrograms } from './moments.ts';
import { DEEDS, simulatedUser } from './simulated-user.ts';

/** `ROUNDS=50` tries more. */
const ROUNDS = Number(process.env.ROUNDS ?? 1);
/** About as many as the longest step has. */
const MOST_MOMENTS = 80;
const TURNS = ['agent.edit', 'agent.ask'];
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

/** Each of `plan` is a deed, done so many moments after the nth action begins, or after a matching command ends. */
async function runBeside(name, worktree, plan, prepare = () => {}) {
  const project = embark(name);
  prepare(project);
  const user = simulatedUser(project, RUNS[name]);
  const start = project.git('rev-parse', 'HEAD');
  const measured = [];
  const given = ['check.fix', 'check.format', ...(project.exists('.git/hooks/pre-commit') ? ['git.commit'] : [])];
  const due = plan.map(([at, wait, deed]) => ({ at, wait, deed }));
  let [count, overwritten, step] = [0, 0, ''];
  // A file that a fixer or a hook is given is that step's for as long as it runs.
  const isTheSteps = (deed) => TURNS.includes(step) || (deed === 'append' && given.includes(step));
  const atMoment = (command = '') => {
    for (const one of due) one.hasBegun ||= one.at.test?.(command);
    for (const one of due.filter(({ hasBegun, isDone }) => hasBegun && !isDone)) {
      one.isDone = one.wait-- <= 0 && !user.mustWait(one.deed) && (worktree || !isTheSteps(one.deed));
      if (one.isDone) user.does(one.deed);
    }
    if (MEASURING.includes(step)) measured.push(...codeIn(project));
  };
  const onEvent = ({ type, action }) => {
    if (type !== 'action') return;
    step = action;
    // What these agents copy over their file is lost within their turn, and not by a restore.
    if (action === 'agent.edit' && !worktree) overwritten = user.lines.length;
    for (const one of due) one.hasBegun ||= one.at === count;
    count += 1;
    atMoment();
  };
  const options = { ...RUNS[name].options, cwd: project.root, worktree, onEvent };
  const result = await aroundPrograms(atMoment, () => runPlaybook(name.split(',')[0], options));
  const lines = user.lines.filter(({ path }, at) => path !== RUNS[name].source || at >= overwritten);
  return { project, user, lines, start, measured, result };
}

function expectUnharmed({ project, user, lines, start, measured, result }) {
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
    const isIn = (files) => code.every((path) => files[path]?.trimEnd() === project.git('show', `${commit}:${path}`));
    expect(code.length === 0 || measured.some(isIn)).toBe(true);
  }
}

for (const name of Object.keys(RUNS))
  (name === 'diagnostic-review' ? needs('ruff', 'ty') : test).for([false, true])(
    `${name}, with worktree: %s, removes and commits nothing of a user who keeps working`,
    { timeout: Math.max(180_000, ROUNDS * 60_000) },
    async (worktree) => {
      const upTo = (max) => fc.noBias(fc.integer({ min: 0, max }));
      const deed = fc.tuple(
        upTo(RUNS[name].actions + (worktree ? 6 : 0)),
        upTo(MOST_MOMENTS),
        fc.noBias(fc.constantFrom(...DEEDS)),
      );
      const plans = fc.array(deed, { minLength: 3, maxLength: 7 });
      const property = fc.asyncProperty(plans, async (plan) => expectUnharmed(await runBeside(name, worktree, plan)));
      await fc.assert(property, {
        seed: 20261231 + name.length + Number(worktree),
        numRuns: ROUNDS,
        endOnFailure: true,
      });
    },
  );

function withFixerAndHooks(project) {
  const config = JSON.parse(project.read('.fixbook/config.yaml'));
  const checks = { types: { run: './check.sh', fix: './fix.sh' } };
  project.write({ '.fixbook/config.yaml': JSON.stringify({ ...config, checks }) });
  project.write({ 'fix.sh': `#!/bin/sh\nsed -i "s/'one'/1/" src/*.ts\n` });
  for (const hook of ['pre-commit', 'post-commit']) project.write({ [`.git/hooks/${hook}`]: '#!/bin/sh\n' });
}

test.each([
  ['a check', /check\.sh/, false, withFixerAndHooks],
  ['the fixer', /fix\.sh/, false, withFixerAndHooks],
  ['a hook before the commit', /pre-commit/, false, withFixerAndHooks],
  ['a hook after the commit', /post-commit/, false, withFixerAndHooks],
  ["an agent's turn in a private tree", /\/agent$/, true, undefined],
])('all that a user does during %s stays theirs, through an undo too', async (_, program, worktree, prepare) => {
  const plan = DEEDS.map((deed) => [program, 0, deed]);
  const run = await runBeside('health-fix', worktree, plan, prepare);
  expect(run.user.commits).toHaveLength(3);
  expectUnharmed(run);
  await fixbook(run.project, ['undo', 'last']);
  expectUnharmed(run);
});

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
