import { expect, test } from 'vitest';
import { BUG, example, harnessed, RIGHT } from './harnessed.ts';

const testOf = (name, value) =>
  `import { equal } from 'node:assert';
import { test } from 'node:test';
import { ${name} } from '../src/${name}.js';
test('${name}', () => equal(${name}, ${value}));
`;
const source = (name, value) => ({ [`src/${name}.js`]: `export const ${name} = ${value};\n` });
const LIMIT = { ...source('limit', 5), 'test/limit.test.js': testOf('limit', 5) };
const once = ['feature-001', BUG, '--max-attempts', '1', '--set', 'attempt-fix.diagnose=false'];

test("a hunk that breaks a test is dropped, and the rest is the fix, though only the attempt's test shows it", async () => {
  const write = { ...source('port', 80), 'test/port.test.js': testOf('port', 80), ...source('limit', 6) };
  const project = harnessed([{ write }], { files: { ...RIGHT.write, ...LIMIT, ...source('port', 8) } });
  const { json, stderr } = await project.fix(...once);
  expect(json.outcome).toBe('verified');
  expect(stderr).toContain('Dropped: src/limit.js:1 (it caused the test limit to fail)');
  expect(project.committed().filter((path) => !path.startsWith('.'))).toEqual(['src/port.js', 'test/port.test.js']);
  expect(project.read('src/limit.js')).toBe(LIMIT['src/limit.js']);
});

test('a part that passes, and mends nothing, is no fix', async () => {
  const write = { ...source('port', 80), ...source('limit', 6) };
  const project = harnessed([{ write }], { files: { ...RIGHT.write, ...LIMIT, ...source('port', 8) } });
  expect((await project.fix(...once)).json.outcome).toBe('escalated');
  expect(project.read('src/port.js')).toBe(source('port', 8)['src/port.js']);
});

test('the next attempt builds on the part that helped, and is told what was dropped', async () => {
  const files = { ...LIMIT, ...source('port', 8), 'test/port.test.js': testOf('port', 80) };
  const project = harnessed([{ write: { ...source('port', 80), ...source('limit', 6) } }, RIGHT], { files });
  const { json } = await project.fix('feature-001', BUG, '--set', 'attempt-fix.diagnose=false');
  expect(json).toMatchObject({ outcome: 'verified', outputs: { attempts: 2 } });
  expect(project.agent.edits()[1].prompt).toContain('the changes in src/port.js. Build on it. Dropped: src/limit.js:1');
  expect(project.committed().filter((path) => !path.startsWith('.'))).toEqual(['src/port.js', 'src/token.js']);
  expect(project.read('src/token.js')).not.toBe(example['src/token.js']);
});
