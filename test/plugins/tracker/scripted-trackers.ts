import { delimiter, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { trackerPlugin } from '../../../plugins/tracker/index.js';
import { act } from '../../support/act.js';
import { folder, repository } from '../../support/project.js';
import { serve } from './loopback.js';

export const TOKEN = 'scripted-token-value';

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
  const github = { issues: [], labels: [], intercept: (_request, usual) => usual() };
  const server = await serve((request) => github.intercept(request, () => answer(request)));
  const by = { user: { login: 'runner', type: 'User' }, author_association: 'NONE' };
  const shown = (issue) => ({
    ...issue,
    comments: issue.comments.length,
    labels: issue.labels.map((name) => ({ name })),
  });
  github.add = (fields) => {
    const number = github.issues.length + 1;
    const html_url = `${server.url}/acme/shop/issues/${number}`;
    const issue = { number, html_url, state: 'open', labels: [], comments: [], changed: Date.now(), ...by, ...fields };
    github.issues.push(issue);
    return issue;
  };

  function paged(items, { path, query }) {
    const [page, size] = [Number(query.page ?? 1), Number(query.per_page ?? 30)];
    const next = `<${server.url}${path}?${new URLSearchParams({ ...query, page: page + 1 })}>; rel="next"`;
    const headers = items.length > page * size ? { link: next } : {};
    return { json: items.slice((page - 1) * size, page * size), headers };
  }

  function answer(request) {
    const { method, path, query, body, headers } = request;
    if (headers.authorization !== `Bearer ${TOKEN}`) return { status: 401, json: { message: 'Bad credentials' } };
    if (body?.labels?.some((name) => name.length > 50) || body?.title?.length > 256 || body?.body?.length > 65_536) {
      return { status: 422, json: { message: 'Validation Failed' } };
    }
    const issue = github.issues[Number(/\/issues\/(\d+)/.exec(path)?.[1]) - 1];
    if (issue && method !== 'GET') issue.changed = Date.now();
    const listed = ({ state, changed }) =>
      (query.state === 'all' || state === 'open') && !(changed < Date.parse(query.since));
    const routes = {
      'GET /user': () => ({ json: by.user }),
      'GET ~/labels': () =>
        paged(
          github.labels.map((name) => ({ name })),
          request,
        ),
      'POST ~/labels': () => github.labels.push(body.name),
      'GET ~/issues': () => paged(github.issues.filter(listed).reverse().map(shown), request),
      'POST ~/issues': () => ({ status: 201, json: shown(github.add(body)) }),
      'GET ~/issues/N': () => ({ json: shown(issue) }),
      'PATCH ~/issues/N': () => ({ json: shown(Object.assign(issue, body)) }),
      'POST ~/issues/N/assignees': () => ({ json: shown(Object.assign(issue, body)) }),
      'GET ~/issues/N/comments': () => paged(issue.comments, request),
      'POST ~/issues/N/comments': () => issue.comments.push({ ...by, ...body }),
    };
    const route = `${method} ${path.replace('/repos/acme/shop', '~').replace(/\d+/, issue ? 'N' : '')}`;
    return routes[route]?.() ?? { status: 404, json: { message: 'Not Found' } };
  }

  vi.stubEnv('GH_TOKEN', '');
  vi.stubEnv('GITHUB_TOKEN', TOKEN);
  const usual = github.intercept;
  return {
    ...tracked({ use: 'github', repository: 'acme/shop', base_url: server.url, ...settings }),
    github: Object.assign(github, server),
    stored: () => github.issues.map(({ state, comments }) => ({ open: state === 'open', comments: comments.length })),
    setDown: (isDown) => (github.intercept = isDown ? () => ({ status: 401 }) : usual),
    asked: () => server.requests.length,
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
