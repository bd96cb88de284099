import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import glob from 'fast-glob';
import stringWidth from 'string-width';
import { expect } from 'vitest';
import { harnessRecordSchemas } from '../../../plugins/harness/record-schemas.ts';
import { fixbook } from '../../support/cli.ts';
import { checkout } from '../../support/project.ts';
import { repositoryWithAgent } from '../../support/scripted-agent.ts';

const cwd = join(checkout, 'examples/fix');
export const example = Object.fromEntries(
  glob.sync('**', { cwd, dot: true }).map((path) => [path, readFileSync(join(cwd, path), 'utf8')]),
);

export const ACTIVE = '.claude-harness/features/active.json';
export const STATE = '.claude-harness/loops/state.json';
export const FAILURES = '.claude-harness/memory/procedural/failures.json';
export const SUCCESSES = '.claude-harness/memory/procedural/successes.json';
export const BUG = 'Token expiry comes at once';
export const WITH_BUILD = { verification: { build: 'node --check src/token.js', tests: 'node --test' } };
export const ID = 'fix-feature-001-001';

const expiring = (condition, summary) => ({
  write: { 'src/token.js': example['src/token.js'].replace('token.exp <= now', condition) },
  reply: { summary },
});
export const RIGHT = expiring('token.exp * 1000 <= now', 'Approach: Converted the units.\nPattern: exp is in seconds');
export const WRONG = expiring('token.exp < now', 'Approach: 比較を厳密にした');

/** The example as a repository. Without npm in between, its commands start sooner. */
export function harnessed(edits, { feature = {}, files = {}, config = {} } = {}) {
  const active = JSON.parse(example[ACTIVE]);
  const verification = { tests: 'node --test' };
  Object.assign(active.features[0], { verification }, feature);
  const project = repositoryWithAgent(
    { ...example, [ACTIVE]: JSON.stringify(active, null, 2), ...files },
    edits,
    config,
  );
  return {
    ...project,
    json: (path) => JSON.parse(project.read(path)),
    fix: (...args) => fixbook(project, ['run', 'fix', ...args, '--json']),
    committed: () => project.git('show', '--name-only', '--format=').split('\n'),
  };
}

export function expectRecord(kind, record) {
  const ajv = new Ajv({ strict: false });
  ajv.validate(harnessRecordSchemas[`harness-${kind}`], record);
  expect(ajv.errors).toBeNull();
}

export function expectAlignedBox(text) {
  const lines = text.split('\n').filter((line) => /^[┌│├└]/.test(line));
  expect([...new Set(lines.map((line) => stringWidth(line)))]).toEqual([67]);
}
