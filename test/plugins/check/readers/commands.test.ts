import { rmSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { discover } from '../../../../plugins/check/plan/discover/index.ts';
import type { Job, Plan } from '../../../../plugins/check/plan/job.ts';
import { jobsFor } from '../../../../plugins/check/plan/jobs-for.ts';
import { BUILT_IN_TOOLS } from '../../../../plugins/tools/index.ts';
import { folder } from '../../../support/project.ts';
import { actionIn } from './action.ts';
import { damage, noise, seeded } from './damage.ts';
import { RULES } from './plan-rules.ts';

type Files = Record<string, string>;

const NAMES = ['lint', 'check', 'build', 'test', 'prelint', 'constructor'];
const name = fc.constantFrom(...NAMES);
const CALLERS = [
  'npm run',
  'pnpm -r',
  'pnpm --filter a',
  'yarn',
  'bun run',
  'run-s',
  'make',
  'turbo run',
  'nx run-many -t',
];
const PROGRAMS = [
  ...BUILT_IN_TOOLS.map((tool) => tool.usual([]).join(' ')),
  ...[
    'tsc -b',
    'tsc -p',
    'cd',
    'npx',
    'uv run',
    'env',
    'cross-env',
    'sh -c',
    'concurrently',
    'make -C',
    'export',
    './x',
  ],
  ...['pnpm -C', 'npm run -w', 'yarn workspace', 'turbo lint --filter', 'pnpm -r --filter', 'nx run', 'go -C', 'poe'],
];
const WORDS = [
  '.',
  '..',
  'packages/a',
  'package.json',
  'package.json/x',
  '""',
  '*',
  '!',
  '$A',
  'A=1',
  '--',
  '-x',
  'a...',
];
const JOINTS = [' && ', ' || ', '; ', ' | ', ' & ', '\n'];
const SYNTAX = [
  '(',
  ')',
  '{ ',
  '"',
  "'",
  '`',
  '$(',
  '${',
  '$((',
  '<<E\n',
  '> ',
  '\\',
  '#',
  'if ',
  'for ',
  '[[ ',
  'f() ',
  'a=(',
];

const word = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...WORDS) }, name, noise);
const simple = fc
  .tuple(
    fc.oneof(
      fc.constantFrom(...PROGRAMS),
      fc.tuple(fc.constantFrom(...CALLERS), name).map((words) => words.join(' ')),
    ),
    fc.oneof(fc.constant([]), fc.array(word, { maxLength: 2 })),
  )
  .map(([program, words]) => [program, ...words].join(' '));
const joint = fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...JOINTS) }, fc.constantFrom(...SYNTAX));
const shell = fc
  .tuple(simple, fc.array(fc.tuple(joint, simple), { maxLength: 2 }))
  .map(([first, rest]) => first + rest.flat().join(''));

/** Mostly what belongs there, and else a value of any shape. */
const orAny = (usual: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> =>
  fc.oneof({ weight: 9, arbitrary: usual }, fc.jsonValue({ maxDepth: 1 }));
const map = (fields: Record<string, fc.Arbitrary<unknown>>, optional: typeof fields = {}) => {
  const all = Object.entries({ ...fields, ...optional }).map(([key, value]) => [key, orAny(value)]);
  return orAny(fc.record(Object.fromEntries(all), { requiredKeys: Object.keys(fields) }));
};
const list = (item: fc.Arbitrary<unknown>) => fc.array(orAny(item), { minLength: 1, maxLength: 3 });
const byName = (value: fc.Arbitrary<unknown>) => fc.dictionary(name, orAny(value), { minKeys: 1, maxKeys: 4 });
const written = (print: (value: unknown) => string) => (value: fc.Arbitrary<unknown>) =>
  fc
    .tuple(value, fc.oneof({ weight: 5, arbitrary: fc.constant(null) }, damage))
    .map(([content, spoil]) => spoil?.(print(content)) ?? print(content));
const [json, yaml, text] = [written(JSON.stringify), written(stringify), written(String)];

const manifest = (own: string, other: string) =>
  json(map({ name: fc.constant(own), scripts: byName(shell), dependencies: fc.constant({ [other]: '*' }) }));
const members = { 'packages/a/package.json': manifest('a', 'b'), 'packages/b/package.json': manifest('b', 'a') };
const rootWith = (command: fc.Arbitrary<string>) =>
  json(map({ workspaces: list(fc.oneof(fc.constant('packages/*'), word)), scripts: byName(command) }));
const dependsOn = list(fc.tuple(fc.constantFrom('', '^', 'a#', '//#', 'b:'), name).map((parts) => parts.join('')));
const target = map(
  {},
  { dependsOn, command: shell, executor: word, options: map({}, { commands: list(shell), cwd: word }) },
);
const variables = byName(word);

const makeLine = fc.oneof(
  fc.tuple(name, fc.array(name, { maxLength: 2 })).map(([target, needs]) => `${target}: ${needs.join(' ')}`),
  fc.tuple(name, shell).map(([target, recipe]) => `${target}:\n\t${recipe}`),
  fc.constantFrom(
    'A = $(B) $(B)',
    'B = $(A)',
    'A += x',
    'export A := $(shell x)',
    '$(A): $(B)',
    '%.o: %.c',
    '.PHONY: lint',
  ),
  fc.constantFrom(
    '\t$(A)',
    '\t$(MAKE) lint',
    '\t-@$(constructor)',
    '\t$(',
    'ifdef A',
    'endif',
    'define A',
    'include x',
    '\\',
  ),
);
const step = map({ run: shell }, { 'working-directory': word, shell: word, env: variables, uses: word });
const hook = map(
  { id: fc.constantFrom('ruff', 'mypy', 'constructor', 'own') },
  { entry: shell, args: list(word), files: word, exclude: word, types: list(word), stages: list(word) },
);

const PROJECTS: Record<string, Record<string, fc.Arbitrary<string>>> = {
  'package scripts': { 'package.json': rootWith(shell), ...members },
  Makefile: { Makefile: text(fc.array(makeLine, { maxLength: 8 }).map((lines) => lines.join('\n'))) },
  'turbo.json': {
    'package.json': rootWith(name.map((task) => `turbo run ${task}`)),
    'turbo.json': json(map({ tasks: byName(map({}, { dependsOn })) })),
    ...members,
  },
  'nx.json': {
    'package.json': rootWith(name.map((task) => `nx run-many -t ${task}`)),
    'nx.json': json(map({}, { targetDefaults: byName(target) })),
    'packages/a/project.json': json(map({ targets: byName(target) }, { implicitDependencies: list(word) })),
    ...members,
  },
  'CI workflows': {
    '.github/workflows/ci.yml': yaml(map({ on: fc.constant('push'), jobs: byName(map({ steps: list(step) })) })),
    '.gitlab-ci.yml': yaml(byName(map({ script: list(shell) }, { before_script: list(shell), variables }))),
    '.circleci/config.yml': yaml(map({ jobs: byName(map({ steps: list(step) })) })),
  },
  'pre-commit config': {
    '.pre-commit-config.yaml': yaml(
      map({ repos: list(map({ repo: fc.constantFrom('local', 'x'), hooks: list(hook) })) }),
    ),
  },
};

function expectRunnable(jobs: readonly Job[]): void {
  const ids = new Set(jobs.map(({ id }) => id));
  expect(ids.size).toBe(jobs.length);
  expect(jobs.flatMap(({ needs }) => needs).filter((id) => !ids.has(id))).toEqual([]);
}

function planner() {
  const plan = actionIn<Plan>('plan');
  return async (files: Files, command: string): Promise<Job[]> => {
    const { root } = folder(files);
    const found = await plan(root, RULES);
    const lookup = { root, tools: BUILT_IN_TOOLS, config: {}, plan: found };
    expectRunnable(found.jobs);
    expectRunnable(jobsFor(found.sources, lookup));
    const named = jobsFor([command], lookup);
    expectRunnable(named);
    rmSync(root, { recursive: true });
    return named;
  };
}

test('any shell text gives jobs', () => {
  const { root } = folder({ 'package.json': '{ "workspaces": ["packages/*"] }', 'packages/a/package.json': '{}' });
  const property = fc.property(text(shell), (command) => {
    const jobs = jobsFor([command], { root, tools: BUILT_IN_TOOLS, config: {} });
    expectRunnable(jobs);
    expect(jobs).not.toEqual([]);
  });
  fc.assert(property, { ...seeded(300), examples: [['tsc -p package.json/x']] });
});

test.for(Object.entries(PROJECTS))('%s of any shape: there is a plan', async ([, files]) => {
  const plan = planner();
  const property = fc.asyncProperty(fc.record(files), fc.constantFrom(...CALLERS), async (project, caller) => {
    expect(await plan(project, `${caller} lint`)).not.toEqual([]);
  });
  await fc.assert(property, seeded(20));
});

const LEVELS = Array.from({ length: 30 }, (_, level) => level);
const doubling = (depth: number, last: string): Files => {
  const scripts = LEVELS.slice(0, depth).map((at) => [`lint${at}`, `npm run lint${at + 1} && npm run lint${at + 1}`]);
  return { 'package.json': JSON.stringify({ scripts: { ...Object.fromEntries(scripts), [`lint${depth}`]: last } }) };
};
const makefile = (line: (level: number) => string, end: string): Files => ({
  Makefile: [...LEVELS.map(line), end].join('\n'),
});

test.for<[string, Files]>([
  ['scripts that each call the next twice', doubling(30, 'eslint .')],
  ['such scripts that end in an unknown command', doubling(12, './verify')],
  ['such scripts in a circle', doubling(30, 'npm run lint0')],
  [
    'targets that each need the next two',
    makefile((at) => `lint${at}: lint${at + 1} lint${at + 2}\n\teslint ${at}`, ''),
  ],
  [
    'variables that each hold the next twice',
    makefile((at) => `A${at} = $(A${at + 1})$(A${at + 1})`, 'lint:\n\teslint $(A0)'),
  ],
  ['brackets 5,000 deep', { Makefile: `lint:\n\t${'( '.repeat(5000)}eslint .${' )'.repeat(5000)}` }],
  ['YAML that holds itself', { '.gitlab-ci.yml': 'lint: &a\n  script: &b [eslint ., *b]\n  variables: *a\n' }],
])('%s: there is a plan, and no hang', ([, files]) => {
  const known = { root: folder(files).root, tools: BUILT_IN_TOOLS, config: {} };
  // A test's own timeout cannot end a loop that never yields.
  const plan: Plan = runInNewContext('find()', { find: () => discover(known, RULES) }, { timeout: 20_000 });
  expectRunnable(plan.jobs);
});
