import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folder, repository } from '../../support/project.ts';
import { eventually } from '../../support/scripted-agent.ts';
import { AGENT, idsUpTo, reviewFiles } from './review-files.ts';

export function sharedAgent(scripts = {}) {
  const home = folder({ agent: AGENT, calls: '', ...scripts });
  const calls = () =>
    home
      .read('calls')
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split(' '))
      .map(([id, pid, worker]) => ({ id, pid: Number(pid), worker }));
  return {
    ...home,
    settings: { use: 'command', command: [home.path('agent')] },
    calls,
    called: () =>
      calls()
        .map(({ id }) => id)
        .sort(),
    /** Waits until it is at work on a finding. */
    reaches: (id) => eventually(() => calls().find((call) => call.id === id) ?? expect.fail(`No call for ${id}`)),
    release: (id) => rmSync(home.path(`hold-${id}`)),
  };
}

/** A repository with `count` findings. The review's files and the config are not committed. */
export function reviewed(count, { scripts, files, config } = {}) {
  const agent = sharedAgent(scripts);
  const { committed, review } = reviewFiles(count);
  const project = repository({ ...committed, ...files });
  const settings = { agent: agent.settings, checks: { test: 'node --test' }, ...config };
  project.write({ ...review, '.fixbook/config.yaml': JSON.stringify(settings) });
  const fanout = (...flags) => [
    ...['fanout', 'resolve-finding', '--each', `finding-id=${idsUpTo(count)}`, '--json'],
    ...flags,
  ];
  return { ...project, agent, fanout };
}

export const statusesOf = ({ outputs }) =>
  Object.fromEntries(outputs.items.map(({ label, status }) => [label, status]));
export const branchesOf = (project) =>
  project.git('branch', '--list', 'fixbook/*', '--format=%(refname:short)').split('\n').filter(Boolean);

/** The subjects of the commits that a batch landed, sorted. */
export function landedIn(project, { run }) {
  return project.git('log', '--format=%s', `HEAD..fixbook/${run}/result`).split('\n').sort();
}

export const subjectsOf = (count) => idsUpTo(count).map((id) => `fix: resolve ${id}`);

export function expectNoWorktree(project) {
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(readdirSync(join(process.env.XDG_DATA_HOME, 'fixbook/batches'))).toEqual([]);
}
