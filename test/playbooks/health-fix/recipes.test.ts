import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { scriptedAgent } from '../../support/scripted-agent.ts';
import { healthFix, TSCONFIG } from './broken-project.ts';
import { migration, oneSite, renamedMethod, renameOne } from './migrations.ts';

const occurrences = (project, text) => project.git('grep', '-ohF', text, '--', 'src').split('\n').length;
const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('');
const recipeFor = (code, rule, fix, name = 'ours') =>
  JSON.stringify({
    recipe: name,
    language: 'typescript',
    for: { tool: 'tsc', code },
    rules: [{ rule, fix }],
    examples: [{ message: 'm', at: 'a', before: 'a', after: 'a' }],
  });
const CLEAN = { 'src/a.ts': 'export {};\n', 'src/b.ts': 'export {};\n' };

test('one fix mends 1,000 errors in 200 files, and another project with no call', async () => {
  const first = migration(renamedMethod({ files: 200, each: 5 }), [renameOne()]);
  const { json, stderr } = await healthFix(first);
  expect(json, stderr).toMatchObject({
    outcome: 'pass',
    outputs: { initial: 1000, agent_calls: 1, fixed_by: { fixer: 0, recipes: 999, memory: 0, agent: 1 } },
  });
  expect(json.message).toContain('By recipes: 999. By the agent: 1. Calls to the agent: 1.');
  expect(json.outputs.summary).toContain('### Fixed by recipes: 999 errors');
  expect(first.agent.calls().map(({ prompt }) => prompt)).toEqual([
    expect.stringContaining('These are 3 of 1000 errors of one kind'),
  ]);
  expect(occurrences(first, 'set.size()')).toBe(1000);

  const second = migration(renamedMethod({ files: 2, each: 2, noun: 'tin' }), [renameOne()]);
  expect((await healthFix(second)).json).toMatchObject({
    outcome: 'pass',
    outputs: { agent_calls: 0, fixed_by: { recipes: 4 } },
  });
  expect(occurrences(second, 'set.size()')).toBe(4);
  expect((await fixbook(second, ['recipes'])).stdout).toContain('ts2339-count');
});

test('a site whose error stays, or that causes one, goes back to the agent', async () => {
  const odd = `import type { BAG } from './a';
export const none = (other: { length: number }) => other.size();
export function text(bag: BAG) {
  const label = bag.size();
  return label.trim();
}
export const fine = (bag: BAG) => bag.size();
`;
  const project = migration({ ...renamedMethod({ files: 2, each: 4 }), 'src/odd.ts': odd }, [renameOne(), {}]);
  const { json } = await healthFix(project, ['--set', 'max_rounds=2']);
  expect(json).toMatchObject({ outcome: 'partial', outputs: { remaining: 2, fixed_by: { recipes: 8, agent: 1 } } });
  expect(project.read('src/odd.ts')).toBe(odd.replace('=> bag.size', '=> bag.count'));
  expect(project.agent.edits()[1].prompt).toMatch(/src\/odd\.ts:4: .*\n+src\/odd\.ts:2: /);
});

test('for a fix at the declaration the agent writes the recipe, and is told why its first one failed', async () => {
  const box = (at) =>
    `export class Box${at} {\n  value${at}?: string;\n  other?: string;\n  clear() {\n    this.value${at} = undefined;\n  }\n}`;
  const recipe = (fix) => `recipe: allow-undefined
language: typescript
for: { tool: tsc, code: TS2412 }
rules:
  - rule: { pattern: this.$NAME }
    declaration:
      rule:
        kind: public_field_definition
        all: [{ has: { field: name, pattern: $NAME } }, { has: { field: type, has: { nthChild: 1, pattern: $TYPE } } }]
      replace: $TYPE
      fix: ${fix}
`;
  const agent = scriptedAgent(
    [oneSite(/\?: string;/, '?: string | undefined;')],
    [{ recipe: recipe('unknown') }, { recipe: recipe('$TYPE | undefined') }],
  );
  const tsconfig = TSCONFIG.replace('"strict"', '"exactOptionalPropertyTypes":true,"strict"');
  const project = migration({ ...CLEAN, 'tsconfig.json': tsconfig, 'src/boxes.ts': lines(10, box) }, null, {
    config: { agent: agent.settings },
  });
  expect((await healthFix(project)).json).toMatchObject({
    outcome: 'pass',
    outputs: { agent_calls: 3, fixed_by: { recipes: 9, agent: 1 } },
  });
  expect(agent.calls()[2].prompt).toMatch(/something that your change did not[\s\S]*\+ {2}value0\?: unknown;/);
  expect(occurrences(project, 'other?: string;')).toBe(10);
  expect((await fixbook(project, ['recipes', 'promote', 'allow-undefined'])).exit).toBe(0);
  expect((await fixbook(project, ['test', '.fixbook/recipes'])).stdout).toContain('1 passed, 0 failed');
});

test('a recipe that cheats is rejected once, and one that needs review is set aside once', async () => {
  const files = {
    ...CLEAN,
    'src/names.ts': lines(60, (at) => `export const name${at} = (user?: { name: string }) => user.name;`),
    '.fixbook/recipes/cast.yaml': recipeFor('TS18048', { pattern: '$A.$B' }, '($A as any).$B', 'cast'),
    '.fixbook/recipes/non-null.yaml': recipeFor('TS18048', { pattern: '$A.$B' }, '$A!.$B', 'non-null'),
  };
  const project = migration(files, null);
  const { json } = await healthFix(project);
  expect(json).toMatchObject({ outcome: 'fail', outputs: { remaining: 60, set_aside: [expect.any(String)] } });
  expect(project.read('src/names.ts')).toBe(files['src/names.ts']);
  const steps = (await fixbook(project, ['explain', 'last', '--steps'])).stdout;
  expect(steps.match(/git\.apply/g)).toHaveLength(2);
});
