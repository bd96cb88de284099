import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { generatedFiles } from '../../../runtime/editor/generated-files.ts';
import { checkout } from '../../support/project.ts';

const files = generatedFiles();

test('schemas/ and the generated docs are up to date', () => {
  const written = (path) => existsSync(join(checkout, path)) && readFileSync(join(checkout, path), 'utf8');
  const paths = new Set([
    ...Object.keys(files),
    ...readdirSync(join(checkout, 'schemas')).map((name) => `schemas/${name}`),
  ]);
  const stale = [...paths].filter((path) => written(path) !== files[path]);
  expect(stale, 'Run `npm run generate`, and remove any file that it does not write').toEqual([]);
});

test.each(Object.keys(files).filter((path) => path.endsWith('.json')))('%s is a valid schema on its own', (path) => {
  expect(new Ajv({ strict: false }).compile(JSON.parse(files[path]))).toBeTypeOf('function');
});

test("an editor takes a type's name for a reply_schema", () => {
  const { definitions } = JSON.parse(files['schemas/playbook.schema.json']);
  const fits = new Ajv({ strict: false }).compile(definitions['with.agent.ask']);
  expect(['Verdict', { type: 'object' }, 7].map((reply_schema) => fits({ reply_schema }))).toEqual([true, true, false]);
});

test('the action reference gives inputs, defaults and results, and each of its links leads to a heading', () => {
  const text = files['docs/actions.md'];
  expect(text).toContain('| `with.message` | text; **required** | The commit message. |');
  expect(text).toContain('| `with.mode` | `own`, `all`; default `own` |');
  expect(text).toContain('| `result.exit_code` |');
  const headings = [...text.matchAll(/^### (.*)/gm)].map(([, name]) => name.replace('.', ''));
  expect(new Set([...text.matchAll(/\]\(#(.*?)\)/g)].map(([, anchor]) => anchor))).toEqual(new Set(headings));
});
