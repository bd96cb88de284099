import assert from 'node:assert/strict';
import { test } from 'node:test';
import { discounted, subtotal } from '../src/cart.js';

test('the subtotal counts quantities', () => {
  assert.equal(subtotal([{ price: 250, quantity: 2 }]), 500);
});

test('a discount is a percentage', () => {
  assert.equal(discounted(1000, 10), 900);
});
