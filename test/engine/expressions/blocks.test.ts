import { expect, test } from 'vitest';
import { expectProblems, run, withStates } from '../../support/playbook.js';

const x = {
  n: 2,
  list: ['a', 'b'],
  none: [],
  map: { k: 1, l: 2 },
  nil: null,
  data: '${{ if true }}${{ 1 }}${{ end }}',
};
const giving = (value, templates = {}, files = {}) =>
  run(
    {
      main: JSON.stringify({
        inputs: { x: { required: true } },
        templates,
        start: 'a',
        states: { a: { outcome: 'pass', outputs: { value } } },
      }),
      ...files,
    },
    { inputs: { x } },
  );
/** `<…>` is short for a tag. */
const tags = (text) => text.replace(/<([^<>]*)>/g, '${{ $1 }}');

test.each([
  ['<if inputs.x.n == 1>one<else if inputs.x.n == 2>two<else>many<end>!', 'two!'],
  ['<if false>a<else if false>b<else>c<end>', 'c'],
  ['<if false><inputs.x.gone><end>', ''],
  ['<if true><inputs.x.n><end>', '2'],
  ['<if(true)>a<end><if !false> <end>b', 'a b'],
  ['<if true> <end>', ' '],
  ['<for v in inputs.x.list>[<v>]<else>none<end>', '[a][b]'],
  ['<for v in inputs.x.none>[<v>]<else>none<end>', 'none'],
  ['<for i, v in inputs.x.list><if i != 0>, <end><i + 1>. <v><end>', '1. a, 2. b'],
  ['<for k in inputs.x.map><k><end> <for k, v in inputs.x.map><k>=<v><end>', 'kl k=1l=2'],
  ['<for a in [1, 2]><for b in [3]><[4].map(c, a + b + c)[0]> <end><end>', '8 9 '],
  ['<for a in [[1, 2]]><for a in a><a><end><a><end>', '12[1,2]'],
  ['<for v in [inputs.x.data]><v><end>', x.data],
  ['<range(3)> <range(2, 4)> <range(0)> <range(3, 1)> <range(-1, 1)>', '[0,1,2] [2,3] [] [] [-1,0]'],
  ['head\n<for v in inputs.x.list>\n- <v>\n<end>\nfoot\n', 'head\n- a\n- b\nfoot\n'],
  ['head\n  <if false> \t\nno\n  <else>\n  yes\n  <end>\n\nfoot', 'head\n  yes\n\nfoot'],
  ['<for v in inputs.x.list> <if v == "b">\n<v>\n<end><end>\n', 'b\n'],
  ['head\n<for v in inputs.x.list>\n- <v>\n<end>', 'head\n- a\n- b'],
  ['head\n<if false>\nno\n<end>', 'head'],
  ['head<if true>\nline\n<end>', 'head\nline'],
  ['head\n\n<if false>\nno\n<end>', 'head'],
  ['<for v in inputs.x.list>\n<v>\n\n<end>', 'a\n\nb'],
  ['head\n<if true>\n<"">\n<end>', 'head'],
  ['<if true>line\n<end>\n', 'line\n'],
  ['a\n<if true>b<end>\n<"">\nc', 'a\nb\n\nc'],
  ['a\n<if true &&\n  true>\nb\n<end>\n', 'a\nb\n'],
])('%j gives %j, with either kind of line break', async (text, expected) => {
  const crlf = (lines) => lines.replaceAll('\n', '\r\n');
  expect((await giving([tags(text), crlf(tags(text))])).outputs.value).toEqual([expected, crlf(expected)]);
});

test("a value's own line break stays at the end of a text", async () => {
  expect((await giving(tags('<if true>\n<"a\\n">\n<end>'))).outputs.value).toBe('a\n');
});

test('a prompt file with a BOM and CRLF has no line left where a tag stood', async () => {
  const prompt = tags('\uFEFF<for v in inputs.x.list>\r\n- <v>\r\n<end>\r\n');
  const files = { '.fixbook/playbooks/p.md': prompt };
  const { outputs } = await giving('${{ templates.p }}', { p: { file: 'p.md' } }, files);
  expect(outputs.value.split(/\r?\n/)).toEqual(['- a', '- b', '']);
});

test('outside a block, `end` is still a name', async () => {
  const text = tags('<end> <if true><(end)> <end + 1><end> <end>');
  expect((await giving('${{ templates.t(4) }}', { t: { params: ['end'], text } })).outputs.value).toBe('4 4 5 4');
});

test.each([
  ['<if inputs.x.n>a<end>', 'Expected true or false'],
  ['<for v in inputs.x.nil>a<end>', 'Cannot go through null'],
  ['<range(inputs.x.n / 4)>', 'whole numbers'],
  ['<range(inputs.x.n * 1000000)>', 'would give 2000000 numbers'],
])('%s fails as it runs', async (text, message) => {
  expect(await giving(tags(text))).toMatchObject({ outcome: 'error', message: expect.stringContaining(message) });
});

const withPrompt = (prompt) => ({
  main: withStates(
    `
    a: { do: t.count, next: { again: { when: result.ok, to: b }, skip: { to: c } } }
    b: { do: t.count, next: c }
    c: { say: "\${{ templates.p }}", next: done }`,
    'templates: { p: { file: p.md }, line: "${{ 1 }}" }',
  ),
  '.fixbook/playbooks/p.md': `Title\r\n\r\n${tags(prompt)}\r\n`,
});

test.each([
  ['‸<if true>\r\n<if true>a<end>', 'block-syntax', 'Close the block'],
  ['‸<for f in [1]>a<endfor>', 'block-syntax', 'Close the block'],
  ['a ‸<else> b', 'block-syntax', 'Open a block'],
  ['<if true>a<end> <‸end>', 'unknown-name', 'No block is open'],
  ['<if true>a<else>b‸<else>c<end>', 'block-syntax', 'comes last'],
  ['<if true>a‸<else false>b<end>', 'block-syntax', 'else if'],
  ['<if true>a<elif ‸false>b<end>', 'expression-syntax', 'else if'],
  ['<if true>a<end ‸if>', 'expression-syntax', 'alone'],
  ['<for f in [1]>a‸<else if true>b<end>', 'block-syntax', 'Close the loop'],
  ['‸<for f of [1]>a<end>', 'block-syntax', 'for x in list'],
  ['‸<for templates in [1]>a<end>', 'block-syntax', 'another name'],
  [`${'<if true>'.repeat(100)}‸${'<if true>'.repeat(9000)}`, 'block-syntax', 'Close each'],
  ['<if ‸steps.a.count>a<end>', 'wrong-type', 'comparison'],
  ['<for f in ‸steps.a.text>a<end>', 'wrong-type', 'a list or a map'],
  ['<for f in steps.a.files>\r\n  <f.‸pth>\r\n<end>', 'unknown-field', 'path'],
  ['<for i, f in steps.a.files><‸i + f.path><end>', 'wrong-type', 'Convert'],
  ['<for n in range(2)><‸n + "a"><end>', 'wrong-type', 'Convert'],
  ['<for file in steps.a.files>a<else><‸file><end>', 'unknown-name', ''],
  ['<if has(steps.b)><steps.b.count><else><‸steps.b.count><end>', 'skipped-step', ''],
  ['<if !has(steps.b)>a<else if steps.b.ok><steps.b.text><end><‸steps.b.ok>', 'skipped-step', ''],
  ["<for f in [1]><if true><‸policyOf('nothing').x><end><end>", 'unknown-playbook', ''],
])('check points at the mistake in prompt %#', (prompt, code, hint) =>
  expectProblems(withPrompt(prompt), [[code, hint]]),
);

test.each([
  'script: "<for f in [1]>rm <‸f><end>"',
  'script: "<if ‸true>ls<end>"',
  'argv: [sh, -c, "<if true>ls<else>rm <‸run.id><end>"]',
])('a block does not get data into a shell: %s', (input) =>
  expectProblems(withStates(`a: { do: shell.run, with: { ${tags(input)} }, next: done }`), [['spliced-script', 'env']]),
);

test('`say` takes `{ if, text }` and lists, on states, rules and outcomes', async () => {
  const { said, message } = await run(`
    vars: { n: 0 }
    start: a
    states:
      a:
        set: { n: 1 }
        say: { if: vars.n == 1, text: one }
        next: { on: { say: { if: has(steps.b), text: "\${{ steps.b.count }}" }, to: b } }
      b: { do: t.count, next: c }
      c:
        outcome: pass
        say:
          - first
          - { if: false, text: never }
          - "\${{ null }}"
          - { if: { fact: steps.b.count, operator: equal, value: 2 }, text: last }`);
  expect([said, message]).toEqual([['one'], 'first\nlast']);
});

test.each([
  ['{ if: vars.‸m == 1, text: a }', 'unknown-var'],
  ['[a, { ‸when: true, text: b }]', 'unknown-key'],
  ['[‸{ if: true }]', 'missing-key'],
])('check reads the `say` %s', (say, code) =>
  expectProblems(withStates(`a: { say: ${say}, next: done }`, 'vars: { n: 0 }'), [[code, '']]),
);
