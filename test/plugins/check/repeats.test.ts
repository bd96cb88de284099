import { expect, test } from 'vitest';
import { chooseChecks } from '../../../runtime/list-checks.ts';
import { folder } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { brief, check, typescriptProject } from './check.ts';
import { WRONG } from './workspace.ts';

needs('cargo', 'cargo-clippy')(
  "an error that clippy words otherwise counts once, and cargo-check is not clippy's call",
  async () => {
    const project = folder({
      'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
      Makefile: 'check:\n\tcargo check\n\tcargo clippy -- -D warnings\n',
      'src/lib.rs': 'pub fn a() -> u8 { std::collections::BTreeSet::<u8>::new()() }\n',
    });
    const { plan } = await chooseChecks({ cwd: project.root });
    const measure = (named) => check(project, 'run', { ...named, plan: { ...plan, sources: [] } });
    const alone = await measure({ sources: ['cargo-check'] });
    expect(alone.jobs.map(({ command }) => command)).toEqual(['cargo check']);
    expect((await measure({ sources: ['cargo-clippy'] })).diagnostics[0].message).not.toBe(
      alone.diagnostics[0].message,
    );
    expect(brief(await measure({ sources: ['cargo-check', 'cargo-clippy'] }))).toEqual(['finding src/lib.rs:1 E0618']);
  },
);

test("a type error that vitest passes on has its place, and counts once beside tsc's", async () => {
  const project = typescriptProject({
    'package.json': '{}',
    'a.ts': WRONG,
    'b.ts': WRONG,
    'a.test-d.ts': 'export {};\n',
    'a.test.js': "test('a', () => {});",
  });
  project.install('vitest');
  const vitest = 'vitest run --globals --typecheck --passWithNoTests';
  expect(brief(await check(project, 'run', { sources: [vitest] }))).toEqual(['finding a.ts:1', 'finding b.ts:1']);
  expect(brief(await check(project, 'run', { sources: [vitest, 'tsc'] }))).toEqual([
    'finding a.ts:1 TS2322',
    'finding b.ts:1 TS2322',
  ]);
});
