import { Script } from 'node:vm';
import { expect, test, vi } from 'vitest';
import { glob } from '../../../engine/expressions/text-functions.js';
import { safeLength } from '../../../engine/patterns/backtracking.js';
import { boundedTest } from '../../../engine/patterns/bounded-search.js';
import { violationsOf } from '../../../engine/schema/validate.js';
import { compileReplyCheck } from '../../../plugins/agent/reply-check.js';
import { deltasOf } from '../../../plugins/brain/contract/deltas.js';
import { compileMade } from '../../../plugins/brain/contract/validator/compile.js';
import { findingsByPattern } from '../../../plugins/check/declared-check.js';
import { runPlaybook } from '../../../runtime/index.js';
import { all as allMatches, first as firstMatch } from '../../../sdk/matching.js';
import { cel, straight } from '../../runtime/small-playbooks.js';
import { folder } from '../../support/project.js';

// Real matches are stopped in the real way, only sooner: each would otherwise cost the suite three seconds.
const { runInContext } = Script.prototype;
vi.spyOn(Script.prototype, 'runInContext').mockImplementation(function (context, { timeout }) {
  const usage = vi.spyOn(process, 'cpuUsage');
  try {
    return runInContext.call(this, context, { timeout: 300 });
  } catch (error) {
    usage.mockReturnValueOnce({ user: timeout * 1000, system: 0 });
    throw error;
  }
});

const SLOW = '^(a+)+$';
const TEXT = `${'a'.repeat(60)}!`;
const schema = { type: 'object', properties: { x: { type: 'string', pattern: SLOW } } };
const contract = await compileMade(schema, 'c.json');

test.each([
  ['a marker', () => allMatches(TEXT, SLOW)],
  ['a forbidden line', () => firstMatch(TEXT, SLOW)],
  ['a lookahead', () => boundedTest(/(?=(a|a)*$)a/, TEXT)],
  ['a row of stars', () => boundedTest(/.*.*.*.*.*.*.*.*.*.*=/, TEXT)],
  ['a glob', () => glob(TEXT, `${'*a'.repeat(14)}b`)],
  ['a schema', () => violationsOf(schema, { x: TEXT }, 'it')],
  ["a reply's schema", () => compileReplyCheck(schema)({ x: TEXT })],
  ['a contract', () => deltasOf(contract, { x: TEXT })],
])('%s that backtracks for ever is stopped', (_, search) => {
  expect(search).toThrow(expect.objectContaining({ code: 'slow-pattern' }));
});

test("a check's pattern is named by its key", () => {
  expect(() => findingsByPattern('^(?<message>(a+)+)$', 'lint', TEXT)).toThrow('In `checks.lint.pattern`');
});

test.each([`matches('${SLOW}')`, `findAll('${SLOW}')`, `replaceMatches('${SLOW}', '')`])(
  '%s fails its state, at its place in the playbook',
  async (call) => {
    const done = { say: cel(`inputs.text.${call}`) };
    const { root } = folder(straight('p', {}, { inputs: { text: { type: 'string', required: true } }, done }));
    expect(await runPlaybook('p', { cwd: root, inputs: { text: TEXT } })).toMatchObject({
      exit: 2,
      error: { code: 'slow-pattern', problems: [{ file: expect.stringContaining('p.yaml') }] },
    });
  },
);

test('a pattern that could be slow still answers where it is not', () => {
  expect([boundedTest(new RegExp(SLOW), 'a'.repeat(60)), boundedTest(new RegExp(SLOW), 'b'.repeat(60))]).toEqual([
    true,
    false,
  ]);
});

test('only short texts are trusted to a pattern that can backtrack, and ordinary lines to ordinary patterns', () => {
  for (const risky of [/(a+)+$/, /(a|aa)*$/, /(a?){40}a{40}/, /(\w+\s*)+x/, /(?<=(a*)*b)c/, /(a*)*\1b/])
    expect(safeLength(risky), String(risky)).toBeLessThan(32);
  for (const plain of [/^(E|F)[0-9]/, /\bconsole\.log\(/, /^\s*[a-z]+\d+$/, /TODO.*later/])
    expect(safeLength(plain), String(plain)).toBeGreaterThan(200);
});
