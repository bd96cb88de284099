import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixbook, startFixbook } from '../../support/cli.ts';
import { loopbackGitHub, WORKFLOW } from '../../support/github.ts';
import { folder, repository } from '../../support/project.ts';
import { startRedis } from '../../support/redis.ts';
import { needs } from '../../support/tools.ts';
import { withJob } from './own-playbook.ts';

const JOB = `case $NAME in bad) echo "@someone broke it" >&2; exit 1;; idle) ;; *) echo x > "$NAME.txt"; echo "Wrote $NAME.";; esac`;
const PROPOSING = { '.fixbook/config.yaml': 'policy: { fanout: { push: true, pull_request: true } }' };
const NO_TOKEN = { GITHUB_TOKEN: '' };

/** acme/shop and acme/docs, with an environment in which git finds each at its URL. */
async function twoRepositories() {
  const github = await loopbackGitHub({ user: WORKFLOW });
  const docs = github.addRepository('acme/docs');
  github.host(repository());
  docs.host(repository()).git('branch', 'next', 'main');
  const rewrites = [github, docs].map(({ remote, cloneUrl }) => `[url "${remote}"]\ninsteadOf = ${cloneUrl}\n`);
  const home = folder({ '.gitconfig': readFileSync(join(process.env.HOME, '.gitconfig'), 'utf8') + rewrites.join('') });
  return { github, docs, env: { ...github.env, HOME: home.root } };
}

test('repositories given by URL get one pull request each, with the token given only to resume, and despite a kill', async () => {
  const { github, docs, env } = await twoRepositories();
  const project = withJob(JOB, PROPOSING);
  const items = [
    ...['a', 'b', 'bad', 'idle'].map((name) => ({ repo: github.cloneUrl, name })),
    { repo: docs.cloneUrl, ref: 'next', name: 'c' },
  ];
  const args = ['fanout', 'job', '--items', '-', '--json'];
  const paused = await fixbook(project, args, { env: { ...env, ...NO_TOKEN }, stdin: JSON.stringify(items) });
  expect([paused.exit, paused.json.outputs.reason, github.requests]).toEqual([3, 'no-token', []]);

  const doomed = startFixbook(project, ['resume'], { env });
  github.intercept = ({ method }, usual) => {
    const reply = usual();
    return method === 'POST' && doomed.child.kill('SIGKILL') ? 'hang' : reply;
  };
  await doomed.done;
  expect(github.pulls.length + docs.pulls.length).toBe(1);
  github.intercept = (_request, usual) => usual();
  const { json, exit } = await fixbook(project, ['resume', '--json'], { env });

  const head = { ref: `fixbook/${json.run}/result` };
  expect([exit, json.outputs.counts]).toEqual([1, { landed: 3, failed: 1, unchanged: 1 }]);
  expect(github.pulls).toMatchObject([
    { head, base: { ref: 'main' }, title: 'chore: job shop a, shop b', comments: [] },
  ]);
  expect(docs.pulls).toMatchObject([{ head, base: { ref: 'next' }, title: 'chore: job docs c' }]);
  const urls = [docs, github].map(({ pulls }) => pulls[0].html_url);
  expect(json.outputs.pull_requests).toMatchObject(urls.map((url) => ({ url, outcome: 'opened' })));
  expect(github.pulls[0].body.split('\n\n<!--')[0].trim().split(/\n+/)).toEqual([
    'fixbook ran `job` for 4 items, of which 2 landed on this branch.',
    'No change was needed for `shop idle`.',
    '**Not in this pull request:**',
    '- `shop bad`: failed',
    '**Not checked on this branch**, since there were no tests to run: `shop a`, `shop b`.',
    ...['## Landed: `shop a`', '```', 'Wrote a.', '```'],
    ...['## Landed: `shop b`', '```', 'Wrote b.', '```'],
    ...['## Not landed: `shop bad`', '```', '@someone broke it', '```'],
  ]);
});

needs('redis-server')("a worker's result is proposed by the batch, so the worker needs no token", async () => {
  const [{ github, env }, redis] = [await twoRepositories(), await startRedis()];
  startFixbook(folder(), ['worker', '--queue', redis.url, '--allow', github.cloneUrl], {
    env: { ...env, ...NO_TOKEN },
  });
  const project = withJob(JOB, PROPOSING);
  const args = ['fanout', 'job', '--each', `repo=${github.cloneUrl}`, '--name', 'a', '--queue', redis.url, '--json'];
  const { json, exit } = await fixbook(project, args, { env });
  expect([exit, json.outputs.items[0].worker]).toEqual([0, expect.any(String)]);
  expect(github.pulls).toMatchObject([{ body: expect.stringContaining('Wrote a.') }]);
});

test("health-fix's own pull_request gives one for the batch, which says who fixed what", async () => {
  const github = await loopbackGitHub();
  const project = repository({
    'package.json': '{ "scripts": { "lint": "eslint ." } }',
    'eslint.config.mjs': "export default [{ rules: { 'prefer-const': 'error' } }];\n",
    'a.js': 'let a = 1;\nconsole.log(a);\n',
  });
  project.install('eslint');
  const remote = github.host(project);
  project.git('commit', '--quiet', '--allow-empty', '--message', 'Not pushed');
  const args = ['fanout', 'health-fix', '--items', '-', '--set', 'push=true', '--set', 'pull_request=true', '--json'];
  const { json, exit } = await fixbook(project, args, { env: github.env, stdin: '{}' });
  const [{ outputs }] = json.outputs.items;
  expect([exit, outputs.pull_request]).toEqual([0, null]);
  expect(remote.git('branch', '--format=%(refname:short)')).toBe(`fixbook/${json.run}/result\nmain`);
  expect(github.pulls).toMatchObject([{ title: outputs.title }]);
  expect(github.pulls[0].body).toMatch(
    /1 commit from before the batch.*Fixed by .*prefer-const.*Needs review.*Not checked/s,
  );
  expect(json.message).toContain(`Opened ${github.pulls[0].html_url}`);
});
