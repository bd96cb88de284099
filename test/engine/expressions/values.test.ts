import { expect, test } from 'vitest';
import { run } from '../../support/playbook.js';

const x = {
  n: 7,
  nil: null,
  rows: [
    { k: 'b', n: 2 },
    { k: 'a', n: 3 },
    { k: 'b', n: 1 },
  ],
};
const giving = (value) =>
  run(
    JSON.stringify({
      inputs: { x: { required: true } },
      start: 'a',
      states: { a: { outcome: 'pass', outputs: { value } } },
    }),
    { inputs: { x } },
  );

test.each([
  ['[inputs.x.n + 1, inputs.x.n % 3, 7 / 2, 1 + 0.5, -inputs.x.n, 2 == 2.0]', [8, 1, 3.5, 1.5, -7, true]],
  ["[inputs.x.n > 9 ? 'a' : null, {'a': {'b': 1}}, '}}', '${{']", [null, { a: { b: 1 } }, '}}', '${{']],
  [
    '[has(inputs.x.nil), has(inputs.x.gone.deeper), inputs.x.?gone.deeper, inputs.x.?nil.orValue(1), [1][?4]]',
    [true, false, null, 1, null],
  ],
  ['[has(inputs.x.constructor), "toString" in inputs.x]', [false, false]],
  ['[[1, 2] < [1, 3], "b" > "a", 1 in [1], "ell" in "hello"]', [true, true, true, true]],
  ['inputs.x.rows.sortBy(r, [r.k, -r.n]).map(r, r.n)', [3, 2, 1]],
  ['inputs.x.rows.groupBy(r, r.k).b.map(r, r.n > 1, r.n)', [2]],
  ['inputs.x.rows.countBy(r, r.k)', { a: 1, b: 2 }],
  ["distinct([{'a': 1, 'b': 2}, {'b': 2, 'a': 1}, 1, '1'])", [{ a: 1, b: 2 }, 1, '1']],
  [
    '[flatten([[1], [2, [3]]]), [1, 2, 3].slice(-2), "a😀b".slice(1, 2), "ab".substring(1, 9)]',
    [[1, 2, [3]], [2, 3], '😀', 'b'],
  ],
  ['[sum([]), sum([1, 2.5]), min([3, 1]), max(1, 4), round(2.345, 1), int("3.9")]', [0, 3.5, 1, 4, 2.3, 3]],
  ["merge({'a': 1, 'b': 1}, {'b': 2})", { a: 1, b: 2 }],
  [
    '[[1, "a"].join(", "), "a.a".replace(".", "$&"), "a1b22".findAll("[0-9]+"), "AB".matches("(?i)ab")]',
    ['1, a', 'a$&a', ['1', '22'], true],
  ],
  [
    '["abcdef".truncate(4), "abc".truncate(3), "abc".truncate(0), pad("日本", 5), pad(7, 3, "0")]',
    ['abc…', 'abc', '', '日本 ', '007'],
  ],
  ['fill("{a} {b} {{a}} { a } {}", {"a": "{b} $&", "b": 2})', '{b} $& 2 {a} { a } {}'],
  ['[shellWord("a/b.patch"), shellWord("it\'s $HOME"), shellWord("")]', ['a/b.patch', "'it'\\''s $HOME'", "''"]],
  ['[slug("Café: fix the 2 bugs!"), slug("one two three", 9)]', ['cafe-fix-the-2-bugs', 'one-two']],
  ['[glob(".a/b.ts", "**/*.ts"), glob("a.test.ts", ["*.ts", "!*.test.ts"]), glob("a", [])]', [true, false, false]],
  ["string(timestamp('2020-01-01T00:00:00Z') - timestamp('2020-01-01T00:00:01.5Z'))", '-1.5s'],
  ['[glob("app/(shop)/p.tsx", "app/(shop)/**"), glob("a", "(a|b)"), glob("a", "@(a)")]', [true, true, true]],
  [
    "[toJson({'a': [1]}), toYaml({'a': 'no: x'}), fence('```'), codeSpan('a`\\nb'), plural(2, 'fix', 'fixes')]",
    ['{"a":[1]}', 'a: "no: x"\n', '````\n```\n````', '`` a` b ``', '2 fixes'],
  ],
  [
    '["a😀b".indexOf("b"), "a😀b😀".lastIndexOf("😀"), "a😀b".indexOf("b", 9), "a,b,c".split(",", 2), "a😀".split("")]',
    [2, 3, -1, ['a', 'b,c'], ['a', '😀']],
  ],
  ['timestamp("2026-01-01T00:00:00Z") + duration("36h")', '2026-01-02T12:00:00.000Z'],
  ['[fromJson(toJson(inputs.x)).rows[0].k, fromJson(" null ")]', ['b', null]],
  ['cel.bind(n, inputs.x.n, n * n)', 49],
])('%s', async (expression, value) => {
  expect(await giving(`\${{ ${expression} }}`)).toMatchObject({ message: '', outputs: { value } });
});

test('a value is literal outside ${{ }}, and text when there is more than one whole expression', async () => {
  const { outputs } = await giving(['1 + 1', '${{ 1 + 1 }}', '${{ 1 }}${{ 1 }}', 'is ${{ [1, null] }}']);
  expect(outputs.value).toEqual(['1 + 1', 2, '11', 'is [1,null]']);
});

test.each([
  ['inputs.x.gone', 'missing-fact'],
  ['inputs.x.nil.deeper', 'missing-fact'],
  ['inputs.x.rows[3]', 'missing-fact'],
  ['inputs.x.gone && false', 'missing-fact'],
  ['inputs.x.n > inputs.x.nil', 'wrong-type'],
  ['inputs.x.n == "7"', 'wrong-type'],
  ['inputs.x.n / 0', 'arithmetic'],
  ['min(inputs.x.rows.filter(r, false))', 'wrong-type'],
  ['int("seven")', 'wrong-type'],
  ['fromJson("")', 'wrong-value'],
  ['fromJson("1e999")', 'wrong-value'],
  ['round(1, -1)', 'wrong-value'],
  ['pad("a", 1e12)', 'wrong-value'],
  ['timestamp("yesterday")', 'wrong-type'],
  ['timestamp(run.now).getHours("Nowhere")', 'wrong-value'],
])('%s fails with %s, at its place', async (expression, code) => {
  const { error } = await giving(`\${{ ${expression} }}`);
  expect(error).toMatchObject({ code, problems: [{ code, line: 1, column: 103 }] });
});
