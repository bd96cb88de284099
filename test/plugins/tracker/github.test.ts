import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PUBLIC_GITHUB, repositoryIn } from '../../../plugins/trackers/github/repository.js';
import { fixbook } from '../../support/cli.js';
import { folder } from '../../support/project.js';
import { onGitHub, TOKEN } from './scripted-trackers.js';

test('a run files an issue in the origin repository, and the token is in neither the issue nor the journal', async () => {
  const { project, github } = await onGitHub();
  project.git('remote', 'add', 'origin', `${github.url}/acme/shop.git`);
  project.write({
    '.fixbook/config.yaml': `tracker: { use: github, base_url: "${github.url}/" }`,
    'file.yaml': `{ playbook: file, format: 1, description: Files., start: leak, states: {
      leak: { do: shell.run, with: { argv: [printenv, GITHUB_TOKEN] }, next: filing },
      filing: { do: tracker.create, with: { title: Leak, body: "It said \${{ steps.leak.stdout }}" }, next: done },
      done: { outcome: pass, outputs: { id: "\${{ steps.filing.id }}" } } } }`,
  });
  const { json } = await fixbook(project, ['run', './file.yaml', '--json']);
  expect(json).toMatchObject({ exit: 0, outputs: { id: '1' } });
  expect(github.issues[0].body).toContain('It said ⟦redacted $GITHUB_TOKEN⟧');
  const store = folder();
  cpSync(project.path('.git/fixbook/runs'), store.root, { recursive: true });
  const records = Object.values(store.contents()).join();
  expect([records.includes('It said'), records.includes(TOKEN)]).toEqual([true, false]);
});

test.each([
  ['git@github.com:acme/shop.git', 'acme/shop'],
  ['https://user:pass@github.com/acme/shop.js/\n', 'acme/shop.js'],
  ['ssh://git@ssh.github.com:443/acme/shop', 'acme/shop'],
  ['git@github.com:1up/shop', '1up/shop'],
  ['git@git.example.invalid:acme/shop.git', null],
  ['/acme/shop', null],
  ['', null],
])('the remote %j is the repository %s', (remote, repository) => {
  expect(repositoryIn(remote, PUBLIC_GITHUB)).toBe(repository);
});

test("labels are created first and cut to 50 characters, and an update keeps people's labels", async () => {
  const { call, github } = await onGitHub();
  github.labels.push('Bugfix');
  const long = `linked-to:${'x'.repeat(60)}`;
  const cut = `${long.slice(0, 49)}…`;
  await call('create', { title: 't'.repeat(300), body: '😀'.repeat(40_000), labels: ['bugfix', long], key: 'k' });
  const posted = github.requests.filter(({ method }) => method === 'POST');
  expect(posted.map(({ body }) => body.name ?? body.labels)).toEqual([cut, ['bugfix', cut]]);
  expect((await call('find', { labels: [long] })).issues).toMatchObject([{ id: '1', key: 'k' }]);

  github.issues[0].labels.push('triaged');
  await call('create', { title: 'Again', labels: ['bugfix'], key: 'k' });
  expect(github.issues[0].labels).toEqual(['triaged', 'bugfix']);
});

test('a key is found on the third page, and later calls of the run read only what changed', async () => {
  const { call, github, nextRun } = await onGitHub();
  await call('create', { title: 'Old', key: 'k' });
  for (let n = 0; n < 250; n += 1) github.add({ title: 'Other', changed: 0 });
  nextRun();
  expect(await call('create', { title: 'New', key: 'k' })).toMatchObject({ id: '1', created: false });
  github.requests.length = 0;
  Object.assign(github.issues[0], { state: 'closed', changed: Date.now() });
  expect(await call('create', { title: 'Newer', key: 'k' })).toMatchObject({ id: '252', created: true });
  expect(github.requests).toHaveLength(3);
});

test("a pull request is not an issue, and a stranger's marker and comments do not count", async () => {
  const { call, github } = await onGitHub();
  await call('create', { title: 'Ours', key: 'k' });
  const { body } = Object.assign(github.issues[0], { state: 'closed' });
  github.add({ title: 'Pull', body, pull_request: {} });
  const comments = [
    { body: 'Mine', user: { login: 'visitor' }, author_association: 'NONE' },
    { body: 'Noted', user: { login: 'keeper' }, author_association: 'MEMBER' },
  ];
  github.add({ title: 'Copy', body, user: { login: 'visitor' }, comments });
  expect((await call('find')).issues).toMatchObject([{ id: '3', key: null, comments: ['Noted'] }]);
  expect(await call('create', { title: 'Ours', key: 'k' })).toMatchObject({ id: '4', created: true });
  await expect(call('close', { id: '2' })).rejects.toMatchObject({ code: 'unknown-issue' });
});

test("a claim assigns the token's user, and a closing says its reason once", async () => {
  const { call, github } = await onGitHub();
  github.add({ title: 'A feature' });
  await call('claim', { id: '1' });
  await call('close', { id: '1', reason: 'Fixed' });
  await call('close', { id: '1', reason: 'Again' });
  const comments = [{ body: expect.stringMatching(/^Fixed\n/) }];
  expect(github.issues).toMatchObject([{ state: 'closed', assignees: ['runner'], comments }]);
});

test.each([
  ['Added @ts-ignore for (@types/node), a@b.c', 'Added @~ts-ignore for (@~types/node), a@b.c'],
  ['`@code` and @name', '`@code` and @~name'],
  ['@a\n```ts\n// @ts-ignore\n```\n@b', '@~a\n```ts\n// @ts-ignore\n```\n@~b'],
  ['````\n```\n@in\n````\n@out', '````\n```\n@in\n````\n@~out'],
  ['a ` stray\nb ` @name `', 'a ` stray\nb ` @~name `'],
  ['1. ```\n   @in\n   ```\n\n> ``a ` @in`` @out', '1. ```\n   @in\n   ```\n\n> ``a ` @in`` @~out'],
  ['    ```\n@out\n```\n@in\n```', '    ```\n@~out\n```\n@in\n```'],
  ['- ```\n  x\n\n@name', '- ```\n  x\n\n@~name'],
])('%j mentions nobody, and reads back as it was', async (text, sent) => {
  const { call, github } = await onGitHub();
  await call('create', { title: '@name', body: text });
  await call('comment', { id: '1', body: text });
  const [{ title, body, comments }] = github.issues;
  const shown = (posted) => posted.split('\n\n<!--')[0].replaceAll('\u2060', '~');
  expect([title, body, comments[0].body].map(shown)).toEqual(['@~name', sent, sent]);
  expect((await call('find')).issues).toMatchObject([{ title: '@name', body: text, comments: [text] }]);
});
