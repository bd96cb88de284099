import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shipping } from '../src/shipping.js';

test('large orders ship free', () => {
  assert.equal(shipping(5000), 0);
});
