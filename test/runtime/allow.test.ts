import { expect, test } from 'vitest';
import { isAllowed } from '../../runtime/batch/queue/allow.ts';

test.each([
  ['https://git.example/acme/shop.git', 'https://git.example/acme/*', true],
  ['https://git.example/acme/shop', 'https://git.example/acme/shop.git', true],
  ['git@git.example:acme/shop.git', 'git@git.example:acme/*', true],
  ['file:///srv/git/a/b', '/srv/git/**', true],
  ['/srv/git/a (copy)', '/srv/git/a (copy)/', true],
  ['https://git.example/acme/team/shop', 'https://git.example/acme/*', false],
  ['https://git.example/acme-other/shop', 'https://git.example/acme/*', false],
  ['https://git.example/acme/../other/shop', 'https://git.example/acme/**', false],
  ['https://git.example/acme/%2e%2e', 'https://git.example/acme/*', false],
  ['https://other.example#.git.example/shop', 'https://*.git.example/*', false],
  ['ext::program', '**', false],
  ['https://git.example/acme/shop', '!https://git.example/other/*', false],
])('%s against --allow %s is %s', (url, pattern, expected) => {
  expect(isAllowed(url, [pattern])).toBe(expected);
});
