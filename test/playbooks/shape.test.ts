// What keeps the built-in playbooks readable.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { checkout } from '../support/project.ts';
import { ternariesOfBuiltIns } from './ternaries.ts';

const folder = join(checkout, 'playbooks');
const lengthOf = (file) => readFileSync(join(folder, file), 'utf8').trimEnd().split('\n').length;

test("no file is over 300 lines, and health-fix's main file is under 200", () => {
  const files = glob.sync('**', { cwd: folder });
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => lengthOf(file) > 300)).toEqual([]);
  expect(lengthOf('health-fix/health-fix.yaml')).toBeLessThan(200);
});

test('there are under 80 ternaries', () => {
  const { length } = ternariesOfBuiltIns();
  expect(length).toBeGreaterThan(0);
  expect(length).toBeLessThan(80);
});
