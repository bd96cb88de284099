import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';
import { FIXTURES } from './released.ts';

const SCENARIOS = join(FIXTURES, 'scenarios');

test("the release's scenarios pass as a project's own", async () => {
  const project = folder();
  cpSync(SCENARIOS, project.path('.fixbook/scenarios'), { recursive: true });
  const written = readdirSync(SCENARIOS).flatMap((file) =>
    Object.keys(parse(readFileSync(join(SCENARIOS, file), 'utf8')).scenarios),
  );
  const { json, exit } = await fixbook(project, ['test', '.fixbook/scenarios', '--json']);
  expect(json.error).toBeUndefined();
  expect(json.scenarios.filter(({ passed }) => !passed)).toEqual([]);
  expect([exit, json.passed]).toEqual([0, written.length]);
});
