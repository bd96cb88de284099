import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parse } from 'yaml';
import { loopbackGitHub, TOKEN, WORKFLOW } from '../support/github.ts';
import { checkout, folder, repository } from '../support/project.ts';
import { serveRepository } from './git-server.ts';
import { runWorkflow } from './runner.ts';

export const TOKENS = { read: 'the-token-that-reads', write: TOKEN };
export const MODEL_KEY = 'the-key-of-the-model';
export const page = readFileSync(join(checkout, 'docs/ci.md'), 'utf8');

/** A workflow of the manual. The agent is scripted, so it is not installed. */
export function documented(name) {
  const workflow = parse(new RegExp(`^# .github/workflows/${name}.yaml\n.*?(?=^\`\`\`)`, 'ms').exec(page)[0]);
  for (const job of Object.values(workflow.jobs)) job.steps = job.steps.filter(({ run }) => !run?.includes('claude'));
  return workflow;
}

/** Each program of the project, and the agent, writes down what it can see. */
const look = (who) => `{ echo "# ${who}"; env; git config --list; } >> "$SEEN"`;

const AGENT = `#!/bin/sh
${look('agent')}
cat > /dev/null
sed "s/broken/\${MENDED:-mended}/" src/new.js > .new && mv .new src/new.js
echo '{"type": "result", "subtype": "success", "result": "Mended."}'
`;

const PROJECT = {
  'package.json': JSON.stringify({ name: 'shop', scripts: { postinstall: 'sh install.sh' } }),
  'package-lock.json': JSON.stringify({ name: 'shop', lockfileVersion: 3, packages: { '': { name: 'shop' } } }),
  'install.sh': `${look('install')}\n`,
  'lint.sh': `${look('check')}\n! grep -n broken src/*.js /dev/null\n`,
  '.fixbook/config.yaml': JSON.stringify({
    checks: { lint: { run: 'sh lint.sh', pattern: '^(?<file>[^:]+):(?<line>\\d+):(?<message>.+)$' } },
    // None of it may make the first job push, or lose the patch.
    policy: { 'health-fix': { push: true, commit: 'none', branch: 'elsewhere' } },
  }),
  'src/old.js': 'export const old = "broken long ago";\n',
};

/** A private repository with an old error, and a pull request from `branch` that adds one. */
export async function hosted({ branch = 'topic', commits = 1 } = {}) {
  // `npm run build` does it too, and the action would install all of fixbook's packages anew to do it.
  execFileSync(process.execPath, ['action/build.js'], { cwd: checkout });
  const [project, remote] = [repository(PROJECT), folder()];
  const machine = folder({ 'bin/claude': AGENT, seen: '' });
  remote.git('init', '--quiet', '--bare');
  const github = await loopbackGitHub({ remote: remote.root, user: WORKFLOW });
  const pull = github.addPull({ head: branch, user: { login: 'someone' } });

  const commit = (files, times = 1) => {
    project.write(files);
    project.git('add', '--all');
    for (let n = 0; n < times; n++) project.git('commit', '--quiet', '--allow-empty', '--message', 'Go on');
    project.git('push', '--quiet', '--force', remote.root, 'HEAD');
    return project.git('rev-parse', 'HEAD');
  };
  const base = commit({}, commits * 3);
  project.git('branch', branch);
  commit({ 'later.txt': 'Main has moved on.\n' });
  project.git('switch', '--quiet', branch);
  commit({ 'src/new.js': 'export const fresh = "broken";\n' }, commits);

  const tip = (name = branch) => remote.git('rev-parse', `refs/heads/${name}`);
  const repo = { id: 1, full_name: 'acme/shop', default_branch: 'main' };
  const target = { number: pull.number, base: { ref: 'main', repo } };
  const onMain = () => ({ ref: 'refs/heads/main', sha: tip('main') });
  const pullRequest = (from = repo) => ({
    repository: repo,
    pull_request: { ...target, user: { login: 'dependabot[bot]' }, head: { ref: branch, sha: tip(), repo: from } },
  });
  const events = {
    pull_request(from) {
      const tree = remote.git('merge-tree', '--write-tree', tip('main'), tip());
      const sha = remote.git('commit-tree', '-p', tip('main'), '-p', tip(), '-m', 'Merge', tree);
      remote.git('update-ref', 'refs/pull/1/merge', sha);
      return { ref: 'refs/pull/1/merge', sha, event: pullRequest(from) };
    },
    pull_request_target: (from) => ({ ...onMain(), event: pullRequest(from) }),
    workflow_run(from = repo) {
      const run = { conclusion: 'failure', head_sha: tip(), head_branch: branch, head_repository: from };
      return { ...onMain(), event: { repository: repo, workflow_run: { ...run, pull_requests: [target] } } };
    },
    push: () => ({ ref: `refs/heads/${branch}`, sha: tip(), event: { repository: repo, before: '0'.repeat(40) } }),
  };

  const env = {
    PATH: [machine.path('bin'), process.env.PATH].join(delimiter),
    SEEN: machine.path('seen'),
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_API_URL: github.url,
    GITHUB_SERVER_URL: await serveRepository(remote.root, TOKENS),
    npm_config_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  return {
    ...{ project, remote, github, pull, base, env, commit, tip },
    event: (name, from = undefined) => ({ event_name: name, ...events[name](from) }),
    run: (workflow, event, more = {}) =>
      runWorkflow(workflow, { event, env, tokens: TOKENS, secrets: { ANTHROPIC_API_KEY: MODEL_KEY }, ...more }),
    seen: () => machine.read('seen'),
  };
}
