import { expect, test, vi } from 'vitest';
import { memoryPlugin } from '../../../plugins/memory/index.ts';
import { act } from '../../support/act.ts';
import { fixbook } from '../../support/cli.ts';
import { folder } from '../../support/project.ts';
import { brokenProject, healthFix } from './broken-project.ts';

test('the prompt leads with the missing export, folds 45 failures, and gives the code and the commands', async () => {
  const tests = Array.from({ length: 45 }, (_, n) => `test('t${n}', () => {\n  throw new Error('It is gone.');\n});\n`);
  const project = brokenProject(null, {
    files: {
      'src/use.ts': "export { gone } from './a';\n",
      'x.test.mjs': `import { test } from 'node:test';\n${tests.join('')}`,
    },
    config: { agent: { use: 'manual' }, checks: { unit: 'node --test x.test.mjs' } },
  });
  const { prompt } = (await healthFix(project, ['--error-source', 'unit+tsc'])).json.outputs;
  expect(prompt).toMatch(/TS2305.*TS2322.*\n {2}src\/a.ts:1\n {2}src\/b.ts:1\n.*45 tests fail with this/s);
  expect(prompt).toMatch(/## To see them again\n\n```\nnode --test x.test.mjs\ntsc/);
  expect(prompt).toContain("> 1 | export { gone } from './a';");
  expect(prompt).toContain(">  2 | test('t0', () => {\n   3 |   throw new Error('It is gone.');");
});

const finding = (code, message) => ({ kind: 'finding', code, message });
const failure = (message) => ({ kind: 'test', code: '', message });

const GENERIC = [
  finding('TS2532', "Object is possibly 'undefined'."),
  finding('TS18048', "'currentUser' is possibly 'undefined'."),
  finding('TS2322', "Type 'string' is not assignable to type 'number'."),
  finding('TS2345', "Argument of type 'string | undefined' is not assignable to parameter of type 'Promise<void>'."),
  finding('TS7006', "Parameter 'req' implicitly has an 'any' type."),
  finding('TS2307', "Cannot find module './utils' or its corresponding type declarations."),
  finding('@typescript-eslint/no-unused-vars', "'userId' is assigned a value but never used."),
  finding('@typescript-eslint/no-explicit-any', 'Unexpected any. Specify a different type.'),
  finding('F401', '`os.path` imported but unused'),
  finding('assignment', 'Incompatible types in assignment (expression has type "str", variable has type "int")'),
  finding('E0308', 'mismatched types: expected `i32`, found `&str`'),
  failure('test_total of the Cart\nassert total_price(cart) == 4'),
  failure('adds two numbers\nexpect(received).toBe(expected) // Object.is equality'),
  failure("reads a user\nTypeError: Cannot read properties of undefined (reading 'email')"),
  { kind: 'unreadable', code: '', message: '`make check` failed, and no error could be read.\nmake: Error 1' },
];
const SPECIFIC = [
  finding('TS2305', `Module '"zod"' has no exported member 'infer'.`),
  finding('TS7016', "Could not find a declaration file for module 'ms'. '/p/ms.js' implicitly has an 'any' type."),
  finding('TS5101', "Option 'importsNotUsedAsValues' is deprecated and will stop functioning."),
  finding('attr-defined', 'Module has no attribute "float_"'),
  failure('starts\nError [ERR_REQUIRE_ESM]: require() of ES Module chalk not supported.'),
  {
    kind: 'collection',
    code: '',
    message: "The test file could not be loaded.\nImportError: cannot import name 'url_quote'",
  },
];

test("another project's notes are recalled for specific errors alone, and a project's own for all", async ({
  onTestFinished,
}) => {
  const errors = [...GENERIC, ...SPECIFIC];
  const [data, theirs, ours] = [folder(), folder(), folder()];
  vi.stubEnv('XDG_DATA_HOME', data.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [n, { code, message }] of errors.entries()) {
    const note = { name: `unsolved-${n}`, key: '', description: '', body: `## Error Pattern\n\n${code} ${message}` };
    await act(memoryPlugin, 'save', note, { root: theirs.root });
  }
  const playbook = {
    playbook: 'recall',
    format: 1,
    description: 'Recalls.',
    start: 'recall',
    states: {
      recall: { call: 'recall-fixes', with: { errors }, policy: { most_skills: 100 }, next: 'done' },
      done: { outcome: 'done', outputs: { names: '${{ steps.recall.outputs.skills.map(skill, skill.name) }}' } },
    },
  };
  const recalledIn = async (project) => {
    project.write({ 'recall.yaml': JSON.stringify(playbook) });
    const { json } = await fixbook(project, ['run', 'recall.yaml', '--json'], { env: { XDG_DATA_HOME: data.root } });
    return new Set(json.outputs.names.map((name) => errors[name.slice('unsolved-'.length)]));
  };
  expect(await recalledIn(ours)).toEqual(new Set(SPECIFIC));
  expect(await recalledIn(theirs)).toEqual(new Set(errors));
});
