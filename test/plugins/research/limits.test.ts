import { expect, onTestFinished, test, vi } from 'vitest';
import { researching } from './scripted-sources.js';

function stoppedClock() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2030, 0, 1, 23) });
  onTestFinished(() => vi.useRealTimers());
  return (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);
}

test('GitHub gets ten searches a minute, counted across parallel steps', async () => {
  const advance = stoppedClock();
  const { search, requests } = await researching({ github: true });
  const six = (word) => search(Array.from({ length: 6 }, (_, n) => `${word} ${n}`));
  const reports = await Promise.all([six('one'), six('two')]);
  expect(reports.flatMap(({ queries }) => queries)).toHaveLength(10);
  expect(await search(['more'])).toMatchObject({
    status: 'limited',
    queries: [],
    detail: expect.stringContaining('1m'),
  });
  expect(requests).toHaveLength(10);
  advance(61);
  expect((await search(['more'])).status).toBe('ok');
});

const spent = { date: new Date(1e12).toUTCString(), 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': 1e9 + 3600 };
const throttled = { error_name: 'throttle_violation', error_message: 'more requests available in 3600 seconds' };

test.each([
  ['github', { status: 403, headers: { 'retry-after': 3600 } }, 'limited'],
  ['github', { status: 403, headers: spent }, 'limited'],
  ['github', { json: { items: [] }, headers: spent }, 'ok'],
  ['stack_exchange', { status: 400, json: throttled }, 'limited'],
  ['stack_exchange', { json: { items: [], backoff: 3600 } }, 'ok'],
  ['stack_exchange', { json: { items: [], quota_remaining: 0 } }, 'ok'],
])('after %s answers %j, it is left alone for the hour', async (source, reply, status) => {
  const advance = stoppedClock();
  const { search, requests } = await researching({ [source]: true }, () => reply);
  expect(await search(['one', 'two'])).toMatchObject({ status, queries: ['one'] });
  advance(3500);
  expect([(await search(['three'])).status, requests.length]).toEqual(['limited', 1]);
  advance(101);
  expect((await search(['four'])).queries).toEqual(['four']);
});

test('a short backoff is waited out, and a damaged record of limits is replaced', async () => {
  const reply = { json: { items: [], backoff: 1 } };
  const { search, requests, project } = await researching({ stack_exchange: true }, () => reply);
  project.write({ '.git/fixbook/research-limits.json': '{"ver' });
  expect(await search(['one', 'two'])).toMatchObject({ status: 'ok', queries: ['one', 'two'] });
  expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(990);
});

test('a long query is cut between words to what GitHub takes', async () => {
  const { search, requests } = await researching({ github: true });
  await search(['argument '.repeat(100_000)]);
  expect(requests[0].query.q).toBe(`${'argument '.repeat(27)}is:issue`);
});
