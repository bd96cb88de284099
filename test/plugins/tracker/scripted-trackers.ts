import { delimiter, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { trackerPlugin } from '../../../plugins/tracker/index.js';
import { act } from '../../support/act.js';
import { loopbackGitHub, TOKEN } from '../../support/github.js';
import { folder, repository } from '../../support/project.js';

export { TOKEN };

function tracked(tracker) {
  onTestFinished(() => vi.unstubAllEnvs());
  const project = repository();
  const notices = [];
  let run = 0;
  const context = () => ({ root: project.root, config: { tracker }, runId: `run-${run}` });
  const call = (name, input = {}, more = {}) =>
    act(trackerPlugin, name, input, { ...context(), notify: (notice) => notices.push(notice), ...more });
  return { project, notices, call, tracker, nextRun: () => (run += 1) };
}

/** A project that uses a scripted GitHub. Set `github.intercept = (request, usual) => reply` to make it misbehave. */
export async function onGitHub(settings = {}) {
  const github = await loopbackGitHub();
  vi.stubEnv('GH_TOKEN', '');
  vi.stubEnv('GITHUB_TOKEN', TOKEN);
  const usual = github.intercept;
  return {
    ...tracked({ use: 'github', repository: 'acme/shop', base_url: github.url, ...settings }),
    github,
    stored: () => github.issues.map(({ state, comments }) => ({ open: state === 'open', comments: comments.length })),
    setDown: (isDown) => (github.intercept = isDown ? () => ({ status: 401 }) : usual),
    asked: () => github.requests.length,
    missingId: '999',
  };
}

/** A project with a stand-in for `bd` on PATH. */
export function onBeads(settings = {}) {
  const standIn = join(import.meta.dirname, 'fixtures/bd.cjs');
  const home = folder({
    bd: `#!${process.execPath}\nrequire(${JSON.stringify(standIn)});`,
    'state.json': '{ "issues": [], "calls": [] }',
  });
  vi.stubEnv('PATH', `${home.root}${delimiter}${process.env.PATH}`);
  const state = () => JSON.parse(home.read('state.json'));
  const set = (fields) => home.write({ 'state.json': JSON.stringify({ ...state(), ...fields }) });
  return {
    ...tracked({ use: 'beads', ...settings }),
    beads: { state, set },
    stored: () =>
      state().issues.map(({ status, comments }) => ({ open: status !== 'closed', comments: comments.length })),
    setDown: (down) => set({ down }),
    asked: () => state().calls.length,
    missingId: 'bd-999',
  };
}
