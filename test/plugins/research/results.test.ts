import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.js';
import { closedPort } from '../../support/loopback.js';
import { researching } from './scripted-sources.js';

const both = { github: true, stack_exchange: true };
const link = (path) => `https://example.invalid/${path}`;
const LISTS = {
  '/gh/search/issues': [
    { title: 'First', html_url: link(1), comments: 2, comments_url: link('repos/a/b/issues/1/comments') },
    { title: 'Pull', html_url: link(2), pull_request: {} },
    { title: 'Se\u001b[31mcond', html_url: link(3), body: `<!-- template -->${'x'.repeat(5000)}` },
    { title: 'No link', html_url: 'javascript:void' },
  ],
  '/gh/repos/a/b/issues/1/comments': [{ body: 'Me too' }, { body: 'Upgrade it', reactions: { '+1': 9 } }],
  '/se/search/advanced': [
    { question_id: 7, title: 'Why &#39;x&#39;?', link: link('q7'), body: '<p>Asked</p>' },
    { question_id: 8, title: 'Other', link: link('q8'), body: '<p>Only asked</p>' },
  ],
  '/se/questions/7;8/answers': [
    { question_id: 7, body: 'Top' },
    { question_id: 7, is_accepted: true, body: '<p>Use <a href="x">this</a>:</p><pre><code>a &lt; b</code></pre>' },
  ],
};
const usual = ({ path }) => ({ json: path.endsWith('comments') ? LISTS[path] : { items: LISTS[path] } });

test('nothing is sent until a source is turned on', async () => {
  const { search, requests } = await researching({});
  expect(await search(['TS2345'])).toMatchObject({ status: 'off', queries: [], results: [] });
  expect(requests).toEqual([]);
});

test('results come once each, with the best answer as bounded plain text', async () => {
  const { search, requests } = await researching(both, usual);
  expect(await search(['TS2345 here', 'TS2345  here', 'again'])).toEqual({
    status: 'ok',
    queries: ['TS2345 here', 'again'],
    detail: '',
    results: [
      { source: 'github', title: 'First', url: link(1), excerpt: 'Upgrade it' },
      { source: 'github', title: 'Second', url: link(3), excerpt: `${'x'.repeat(1199)}…` },
      { source: 'stack_exchange', title: "Why 'x'?", url: link('q7'), excerpt: 'Use this:\n\na < b' },
      { source: 'stack_exchange', title: 'Other', url: link('q8'), excerpt: 'Only asked' },
    ],
  });
  expect(requests.find(({ path }) => path === '/gh/search/issues').query.q).toBe('TS2345 here is:issue');
  expect(requests.filter(({ headers }) => headers.authorization)).toEqual([]);
  expect((await search(['one'], { limit: 1 })).results.map(({ title }) => title)).toEqual(['First', "Why 'x'?"]);
});

test('with both ports closed it is offline, and with one it still answers', async () => {
  const { search, research } = await researching({ ...both, github_url: await closedPort() }, usual);
  const partial = await search(['one']);
  expect([partial.status, partial.results.length]).toEqual(['ok', 2]);
  expect(partial.detail).toBe('GitHub: not reached (ECONNREFUSED).');
  research.stack_exchange_url = research.github_url;
  expect(await search(['one'])).toMatchObject({ status: 'offline', queries: [], results: [] });
});

test.each([['hang'], ['reset'], [{ status: 503 }], [{ raw: '<html>' }], [{ json: { items: 3 } }]])(
  'a source that answers %j is offline, and is not given the next query',
  async (reply) => {
    const { search, requests } = await researching({ github: true, timeout: '500ms' }, () => reply);
    expect(await search(['one', 'two'])).toMatchObject({ status: 'offline', queries: ['one'] });
    expect(requests.map(({ query }) => query.q)).not.toContain('two is:issue');
  },
);

test('a query that is refused does not stop the next', async () => {
  const answer = (request) => (request.query.q?.startsWith('bad') ? { status: 422 } : usual(request));
  const { search } = await researching({ github: true }, answer);
  expect(await search(['bad', 'good'])).toMatchObject({ status: 'ok', detail: 'GitHub: HTTP 422.' });
});

test('a dry run sends nothing, and a real run of the built program gets results', async () => {
  const { project, research, requests } = await researching(both, usual);
  project.write({
    '.fixbook/config.yaml': JSON.stringify({ research }),
    'look.yaml': `{ playbook: look, format: 1, description: Looks., start: look, states: {
      look: { do: research.search, with: { queries: [TS2345] }, next: done },
      done: { outcome: pass, outputs: { found: "\${{ size(steps.look.results) }}" } } } }`,
  });
  const run = async (...flags) => (await fixbook(project, ['run', './look.yaml', '--json', ...flags])).json.outputs;
  expect([await run('--dry-run'), requests.length]).toEqual([{ found: 0 }, 0]);
  expect(await run()).toEqual({ found: 4 });
});
