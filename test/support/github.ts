import { spawnSync } from 'node:child_process';
import { serve } from './loopback.js';
import { folder } from './project.js';

export const TOKEN = 'scripted-token-value';
export const WORKFLOW = { login: 'github-actions[bot]', type: 'Bot' };

const refusal = (status, message, more = {}) => ({
  status,
  json: { message, ...more, documentation_url: 'https://docs.github.com/rest', status: String(status) },
});
const invalid = (error) => refusal(422, 'Validation Failed', { errors: [{ resource: 'PullRequest', ...error }] });
const NOT_FOUND = refusal(404, 'Not Found');
const NOT_ACCESSIBLE = refusal(403, 'Resource not accessible by integration');

/**
 * GitHub's API on loopback, with the repository acme/shop. Its branches are those of the bare repository `remote`.
 *
 * - `env` points fixbook at it, and `host(project)` makes a bare `remote`, as the project's origin, and pushes to it.
 * - `issues` and `pulls` are what it holds, each with its `comments`. `add` and `addPull` put in someone else's.
 *   A pull request may have a `commit`, and review `threads` with GraphQL's fields.
 * - `user` is whose the token is: a person, or `WORKFLOW`. `readOnly` and `mayOpenPulls` are what it may do.
 * - `addRepository(name)` gives another, with all of the above that is a repository's own.
 * - `intercept = (request, usual) => reply` makes it misbehave, and `requests` lists what it was asked.
 */
export async function loopbackGitHub({ remote = undefined, user = { login: 'runner', type: 'User' } } = {}) {
  const server = await serve((request) => github.intercept(request, () => answer(request)));
  const repositories = new Map();
  const by = () => ({ user: github.user, author_association: 'NONE' });
  let lastId = 1000;

  function addRepository(name, more = {}) {
    const repository = {
      name,
      issues: [],
      labels: [],
      defaultBranch: 'main',
      cloneUrl: `${server.url}/${name}.git`,
      get pulls() {
        return repository.issues.filter(({ pull_request }) => pull_request);
      },
      add(fields) {
        const number = repository.issues.length + 1;
        const html_url = `${server.url}/${name}/${fields.pull_request ? 'pull' : 'issues'}/${number}`;
        const blank = { id: ++lastId, number, html_url, state: 'open', labels: [], comments: [], changed: Date.now() };
        repository.issues.push({ ...blank, ...by(), ...fields });
        return repository.issues.at(-1);
      },
      /** `head` and `base` are names of branches. `from` is the repository of `head`, if that is a fork. */
      addPull: ({ head, base = repository.defaultBranch, from = name, ...fields }) =>
        repository.add({
          ...{ title: 'A change', body: null, draft: false, pull_request: {}, ...fields },
          head: { ref: head, label: `${from.split('/')[0]}:${head}`, repo: { full_name: from } },
          base: { ref: base, repo: { full_name: name } },
        }),
      addComment(issue, fields) {
        const id = ++lastId;
        issue.comments.push({ id, html_url: `${issue.html_url}#issuecomment-${id}`, ...by(), ...fields });
        return issue.comments.at(-1);
      },
      host(project) {
        const bare = folder();
        bare.git('init', '--quiet', '--bare');
        repository.remote = bare.root;
        project.git('remote', 'add', 'origin', repository.cloneUrl);
        project.git('config', `url.${bare.root}.insteadOf`, repository.cloneUrl);
        project.git('push', '--quiet', '--set-upstream', 'origin', 'HEAD');
        return bare;
      },
      ...more,
    };
    repositories.set(name, repository);
    return repository;
  }

  function paged(items, { path, query }) {
    const [page, size] = [Number(query.page ?? 1), Math.min(100, Number(query.per_page ?? 30))];
    const next = `<${server.url}${path}?${new URLSearchParams({ ...query, page: page + 1 })}>; rel="next"`;
    const headers = items.length > page * size ? { link: next } : {};
    return { json: items.slice((page - 1) * size, page * size), headers };
  }

  function answer(request) {
    const { method, path, body, headers } = request;
    if (headers.authorization !== `Bearer ${TOKEN}`) return refusal(401, 'Bad credentials');
    if (path === '/user') return github.user.type === 'Bot' ? NOT_ACCESSIBLE : { json: github.user };
    if (path === '/graphql') return { json: answerQuery(body) };
    if (github.readOnly && method !== 'GET') return NOT_ACCESSIBLE;
    if (body?.labels?.some((name) => name.length > 50) || body?.title?.length > 256 || body?.body?.length > 65_536) {
      return refusal(422, 'Validation Failed');
    }
    const [, name, rest] = /^\/repos\/([^/]+\/[^/]+)(.*)$/.exec(path) ?? [];
    if (!repositories.has(name)) return NOT_FOUND;
    for (const [route, reply] of Object.entries(routesOf(repositories.get(name), request))) {
      const match = new RegExp(`^${route}$`).exec(`${method} ~${decodeURIComponent(rest)}`);
      if (match) return reply(...match.slice(1)) ?? NOT_FOUND;
    }
    return NOT_FOUND;
  }

  /** It tells the queries apart by their variables, and pages as they ask. */
  function answerQuery({ query, variables: { owner, name, number, id, after } = {} }) {
    const page = (field, items, from) => {
      const end = Number(from ?? 0) + Number(new RegExp(`${field}\\(first: (\\d+)`).exec(query)[1]);
      return {
        nodes: items.slice(Number(from ?? 0), end),
        pageInfo: { hasNextPage: end < items.length, endCursor: String(end) },
      };
    };
    const missing = (path, data) => ({
      data,
      errors: [{ type: 'NOT_FOUND', path, message: `Could not resolve to a ${path.at(-1)}.` }],
    });
    if (id) {
      const threads = [...repositories.values()].flatMap(({ pulls }) => pulls).flatMap(({ threads = [] }) => threads);
      return { data: { node: { comments: page('comments', threads.find((one) => one.id === id).comments, after) } } };
    }
    if (!number) return { data: { viewer: { login: github.user.login } } };
    const repository = repositories.get(`${owner}/${name}`);
    if (!repository) return missing(['repository'], { repository: null });
    const pull = repository.pulls.find((one) => one.number === number);
    if (!pull) return missing(['repository', 'pullRequest'], { repository: { pullRequest: null } });
    const threads = (pull.threads ?? []).map((one) => ({ ...one, comments: page('comments', one.comments) }));
    const reviewThreads = page('reviewThreads', threads, after);
    return {
      data: { repository: { pullRequest: { headRefName: pull.head.ref, headRefOid: pull.commit, reviewThreads } } },
    };
  }

  function routesOf(repository, request) {
    const { method, query, body } = request;
    const git = (...args) => {
      if (!repository.remote) return null;
      const { status, stdout } = spawnSync('git', ['--git-dir', repository.remote, ...args], { encoding: 'utf8' });
      return status === 0 ? stdout.trim() : null;
    };
    const tipOf = (branch) => git('show-ref', '--verify', '--hash', `refs/heads/${branch}`);
    const shown = (issue) => ({
      ...issue,
      ...(issue.head && { head: { ...issue.head, sha: tipOf(issue.head.ref) } }),
      comments: issue.comments.length,
      labels: issue.labels.map((name) => ({ name })),
    });
    const on = (all, reply) => (wanted) => {
      const issue = all.find(({ number }) => number === Number(wanted));
      if (issue && method !== 'GET') issue.changed = Date.now();
      return issue && reply(issue);
    };
    const read = (issue) => ({ json: shown(issue) });
    const change = (issue) => read(Object.assign(issue, body));
    const listed = ({ state, changed, head }) =>
      [state, 'all'].includes(query.state ?? 'open') &&
      !(changed < Date.parse(query.since)) &&
      // GitHub ignores a `head` that lacks its owner.
      (!query.head?.includes(':') || head.label === query.head);
    const list = (all) => () => paged(all.filter(listed).reverse().map(shown), request);
    const { issues, pulls, labels, name } = repository;

    function openPull() {
      const [head, base] = [body.head.replace(/^.*:/, ''), body.base];
      if (!github.mayOpenPulls)
        return refusal(403, 'GitHub Actions is not permitted to create or approve pull requests.');
      if (!tipOf(base)) return invalid({ field: 'base', code: 'invalid' });
      if (!tipOf(head)) return invalid({ field: 'head', code: 'invalid' });
      const label = `${name.split('/')[0]}:${head}`;
      const own = pulls.filter((pull) => pull.state === 'open' && pull.head.repo.full_name === name);
      if (own.some((pull) => pull.head.ref === head && pull.base.ref === base)) {
        return invalid({ code: 'custom', message: `A pull request already exists for ${label}.` });
      }
      if (git('rev-list', `${tipOf(base)}..${tipOf(head)}`) === '') {
        return invalid({ code: 'custom', message: `No commits between ${base} and ${head}` });
      }
      return { status: 201, json: shown(repository.addPull({ ...body, head })) };
    }

    return {
      'GET ~': () => ({ json: { full_name: name, default_branch: repository.defaultBranch } }),
      'GET ~/git/ref/heads/(.+)': (branch) =>
        tipOf(branch) && { json: { ref: `refs/heads/${branch}`, object: { type: 'commit', sha: tipOf(branch) } } },
      'GET ~/compare/(\\w+)\\.{3}(\\w+)': (base, head) => {
        const counts = git('rev-list', '--left-right', '--count', `${base}...${head}`)?.split('\t').map(Number);
        const [behind_by, ahead_by] = counts ?? [];
        const status = behind_by ? (ahead_by ? 'diverged' : 'behind') : ahead_by ? 'ahead' : 'identical';
        return counts && { json: { status, ahead_by, behind_by } };
      },
      'GET ~/labels': () =>
        paged(
          labels.map((name) => ({ name })),
          request,
        ),
      'POST ~/labels': () => labels.push(body.name) && { status: 201, json: body },
      'GET ~/issues': list(issues),
      'POST ~/issues': () => ({ status: 201, json: shown(repository.add(body)) }),
      'GET ~/issues/(\\d+)': on(issues, read),
      'PATCH ~/issues/(\\d+)': on(issues, change),
      'POST ~/issues/(\\d+)/assignees': on(issues, change),
      'GET ~/issues/(\\d+)/comments': on(issues, ({ comments }) => paged(comments, request)),
      'POST ~/issues/(\\d+)/comments': on(issues, (issue) => ({
        status: 201,
        json: repository.addComment(issue, body),
      })),
      // As on GitHub, whoever may write can edit anyone's comment.
      'PATCH ~/issues/comments/(\\d+)': (wanted) => {
        const comment = issues.flatMap(({ comments }) => comments).find(({ id }) => id === Number(wanted));
        return comment && { json: Object.assign(comment, body) };
      },
      'GET ~/pulls': list(pulls),
      'POST ~/pulls': openPull,
      'GET ~/pulls/(\\d+)': on(pulls, read),
      'PATCH ~/pulls/(\\d+)': on(pulls, change),
    };
  }

  const github = Object.assign(addRepository('acme/shop', { remote }), server, {
    user,
    readOnly: false,
    mayOpenPulls: true,
    env: { GH_TOKEN: '', GITHUB_TOKEN: TOKEN, GITHUB_API_URL: server.url, GITHUB_REPOSITORY: 'acme/shop' },
    intercept: (_request, usual) => usual(),
    addRepository,
  });
  return github;
}
