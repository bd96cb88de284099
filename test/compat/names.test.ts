import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkout, folder } from '../support/project.ts';
import { publicNames } from './public-names.js';
import { FIXTURES } from './released.ts';

const RELEASED = JSON.parse(readFileSync(join(FIXTURES, 'names.json'), 'utf8'));

/** Each name with the keys that lead to it, such as `health-fix states judge`. */
const flat = (names) =>
  Array.isArray(names)
    ? names
    : Object.entries(names).flatMap(([key, inner]) => [key, ...flat(inner).map((name) => `${key} ${name}`)]);

test.each([
  ['playbooks', 'health-fix rules decide_commit.wanted'],
  ['actions', 'check.run output diagnostics[].fingerprint'],
  ['commands', 'resume --approve'],
  ['config', 'keys agent.use=manual'],
  ['library', 'types RunResult'],
])('every released name of the %s still exists', async (kind, example) => {
  const current = publicNames(checkout, { cwd: folder().root, scenarios: join(FIXTURES, 'scenarios') });
  const present = new Set(flat(await current[kind](Object.keys(RELEASED[kind]))));
  const promised = flat(RELEASED[kind]);
  expect(promised).toContain(example);
  expect(promised.filter((name) => !present.has(name))).toEqual([]);
});
