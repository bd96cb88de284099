import { readdirSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { needs } from '../support/tools.ts';
import { HEALTH_FIX, releasedRepository } from './released.ts';

const openIssues = ({ exists, path }) => (exists('.fixbook/issues') ? readdirSync(path('.fixbook/issues')).sort() : []);
const filesOf = (ids) => ids.map((id) => `${id}.md`).sort();

// `broken` are the files in which `one` must become 1, and `reported` is where the errors are, if elsewhere.
const TESTS = { broken: ['value.cjs'], reported: 'cart.test.js', count: 5 };
describe.each([
  { name: 'tsc', check: 'tsc beside a typecheck script', broken: ['src/a.ts', 'src/b.ts'], count: 2 },
  { name: 'script', check: 'npm run typecheck', broken: ['app/a.ts'], count: 2 },
  { name: 'eslint', check: 'eslint', broken: ['src/a.js'], count: 1 },
  { name: 'ruff', check: 'ruff', broken: ['shop/a.py'], count: 1, tools: ['ruff'] },
  { name: 'vitest', check: 'vitest', ...TESTS },
  { name: 'jest', check: 'jest', ...TESTS },
  { name: 'node-test', check: 'node:test', ...TESTS },
  { name: 'pytest', check: 'pytest', broken: ['value.py'], reported: 'test_cart.py', count: 4, tools: ['pytest'] },
])('the blockers of $check', ({ name, broken, reported = broken[0], count, tools = [] }) => {
  const test = needs(...tools);

  test('keep their ids and get no duplicate, though their lines have moved', async () => {
    const project = releasedRepository(`blockers-${name}`);
    const ids = project.said.outputs.blockers;
    expect(ids).toHaveLength(count);
    project.write({ [reported]: `\n\n${project.read(reported)}` });
    const { outcome, outputs } = await project.ask(...HEALTH_FIX);
    expect([outcome, outputs.blockers?.toSorted()]).toEqual(['fail', ids.toSorted()]);
    expect(openIssues(project)).toEqual(filesOf(ids));
  });

  test('are closed once the errors are fixed', async () => {
    const project = releasedRepository(`blockers-${name}`);
    for (const path of broken) project.write({ [path]: project.read(path).replace(/'one'|\bone\b/g, '1') });
    expect(await project.ask(...HEALTH_FIX)).toMatchObject({ outcome: 'pass', outputs: { blockers: [] } });
    expect(openIssues(project)).toEqual([]);
    for (const file of filesOf(project.said.outputs.blockers))
      expect(project.read(`.git/fixbook/issues/${file}`)).toMatch(/^status: closed$/m);
  });
});
