import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isExpired, issueToken } from '../src/token.js';

const noon = Date.UTC(2030, 0, 1, 12);

test('a token names its user', () => {
  assert.equal(issueToken('user-1', noon).sub, 'user-1');
});

test('expiry has not come after a minute', () => {
  assert.equal(isExpired(issueToken('user-1', noon), noon + 60_000), false);
});

test('expiry has come after an hour', () => {
  assert.equal(isExpired(issueToken('user-1', noon), noon + 3_600_000), true);
});
