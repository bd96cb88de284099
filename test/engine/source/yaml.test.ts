import { expect, test } from 'vitest';
import { dedent, expectProblems, problemsOf, run, withStates } from '../../support/playbook.js';

const PLAYBOOK = dedent(`
  policy:
    greeting: hello
    times: 1
  templates:
    letter: { file: letter.md }
  start: a
  states:
    a:
      do: t.echo
      with:
        value: |
          \${{ policy.greeting }} café
          \${{ policy.times }}
      next: done
    done:
      outcome: pass
      outputs: { echoed: "\${{ steps.a.value }}", letter: "\${{ templates.letter }}" }
`);
const FILES = {
  '.fixbook/playbooks/main.yaml': PLAYBOOK,
  '.fixbook/playbooks/letter.md': 'Dear\n${{ policy.greeting }}\n',
  '.fixbook/config.yaml': 'policy:\n  main:\n    greeting: |-\n      good\n      day\n',
};
const OUTPUTS = { echoed: 'good\nday café\n1\n', letter: 'Dear\ngood\nday\n' };

test.each([
  ['nothing odd', (path, text) => [path, text]],
  ['a BOM', (path, text) => [path, `\uFEFF${text}`]],
  ['CRLF', (path, text) => [path, text.replaceAll('\n', '\r\n')]],
  ['UTF-16', (path, text) => [path, Buffer.from(`\uFEFF${text}`, 'utf16le')]],
  ['.yml names', (path, text) => [path.replace('.yaml', '.yml'), text]],
  ['document markers', (path, text) => [path, path.endsWith('.md') ? text : `---\n${text}...\n`]],
])('a playbook, its prompt and a config with %s behave the same', async (_, save) => {
  const { outputs } = await run(Object.fromEntries(Object.entries(FILES).map(([path, text]) => save(path, text))));
  expect(outputs).toEqual(OUTPUTS);
});

test('a BOM and CRLF move no position', async () => {
  const main = `\uFEFF‸strat: a\r\nstates:\r\n  a: { next: ‸don }\r\n  done: { outcome: pass }\r\n`;
  await expectProblems(main, [
    ['unknown-key', '"start"'],
    ['unknown-state', '"done"'],
  ]);
});

test('anchors and merge keys work in a playbook and a config, and a written key wins wherever it stands', async () => {
  const { calls } = await run({
    main: withStates(
      `
      a: &echo { do: t.echo, with: { value: "\${{ policy.one }}" }, next: b }
      b: { next: c, <<: *echo }
      c: { <<: [{ next: done }, *echo], with: { value: "\${{ policy.two }}" } }`,
      'policy: { one: { n: 0, m: 0 }, two: { n: 0, m: 0 } }',
    ),
    '.fixbook/config.yaml': 'policy:\n  main:\n    one: &one { n: 1, m: 1 }\n    two: { <<: *one, m: 2 }\n',
  });
  expect(calls.map(({ value }) => value)).toEqual([
    { n: 1, m: 1 },
    { n: 1, m: 1 },
    { n: 1, m: 2 },
  ]);
});

const bomb = [...'bcdefghij'].map((name, at) => `${name}: &${name} [${Array(9).fill(`*${'abcdefghi'[at]}`)}]`);

test.each([
  ['a tab', 'policy:\n‸\tmain: {}\n', 'yaml-tab', 'spaces'],
  ['a no-break space', 'policy:\n  main:‸\u00A0{}\n  other: {}\n', 'yaml-syntax', 'plain space'],
  ['a Markdown fence', '‸```yaml\npolicy: {}\n', 'yaml-syntax', 'backticks'],
  ['a duplicate key', 'policy:\n  main: {}\n  ‸main: {}\n', 'duplicate-key', 'line 2'],
  ['an unknown anchor', 'policy: ‸*base\n', 'unknown-anchor', '&base'],
  ['an anchor inside itself', 'policy: &self { main: ‸*self }\n', 'unknown-anchor', '&self'],
  ['a second document', 'policy: {}\n‸---\npolicy: {}\n', 'yaml-syntax', 'one to a file'],
])('%s is a positioned error in a playbook and in a config', async (_, text, code, hint) => {
  const rest = 'start: a\nstates: { a: { outcome: pass } }\n';
  await expectProblems(text + rest, [[code, hint]]);
  await expectProblems({ main: rest, '.fixbook/config.yaml': text }, [[code, hint]]);
});

test.each(['.fixbook/playbooks/main.yaml', '.fixbook/config.yaml'])(
  'an alias bomb in %s is never expanded',
  async (file) => {
    const problems = await problemsOf({ [file]: `a: &a [x,x,x,x,x,x,x,x,x]\n${bomb.join('\n')}\n` });
    expect(problems).toMatchObject([{ file, code: 'alias-limit', line: 6, hint: 'Use fewer nested aliases.' }]);
  },
);

test.each(Object.keys(FILES))('%s in Latin-1 is refused, not misread', async (file) => {
  const problems = await problemsOf({ ...FILES, [file]: Buffer.from(`# café\n${FILES[file]}`, 'latin1') });
  expect(problems).toMatchObject([{ file, code: 'bad-encoding', line: 1, column: 6, hint: 'Save the file as UTF-8.' }]);
});

const when = (text) =>
  `a:\n  do: t.count\n  next:\n    bad:\n      when: ${text}\n      to: done\n    good: { to: done }`;

test.each([
  ['a ! that YAML takes for a tag', when('‸!result.ok && result.count > 1'), 'unknown-tag'],
  ['a ! that is the whole value', when('‸!result.ok'), 'unknown-tag'],
  ['a ! before a parenthesis', when('‸!(result.ok || result.count > 1)'), 'yaml-syntax'],
  ['a ! and a space', when('‸! result.ok'), 'unknown-tag'],
  ['a value cut by #${{', 'a:\n  say: Closed ‸#${{ run.id }}\n  next: done', 'cut-by-comment'],
  ['a value cut by #12', 'a:\n  say: Issue ‸#12 is ${{ run.id }}\n  next: done', 'cut-by-comment'],
  ['a second colon', 'a:\n  say: ‸fix: it\n  next: done', 'yaml-syntax'],
  ['${{ }} inside { }', 'a: { say: $‸{{ run.id }}, next: done }', 'yaml-syntax'],
  ['a comma inside { }', 'a: { say: Hello, ‸world, next: done }', 'unknown-key'],
])('%s is one error that says to quote it', async (_, states, code) => {
  await expectProblems(withStates(states), [[code, 'in quotes']]);
});

test('{{ }} with no $ is told apart from a map', async () => {
  await expectProblems(withStates('a:\n  say: {‸{ run.id }}\n  next: done'), [['yaml-syntax', 'with a $']]);
});

test('a real comment may mention ${{ }}', async () => {
  await expectProblems(withStates('a:\n  say: Hello # was ${{ run.id }}\n  next: done'), []);
});

test('words that older YAML takes for booleans or dates stay text', async () => {
  const { calls } = await run(withStates('a: { do: t.echo, with: { value: [no, on, 2026-01-02, 1:30] }, next: done }'));
  expect(calls).toEqual([{ value: ['no', 'on', '2026-01-02', '1:30'] }]);
});

test('a playbook saved under both endings is refused', async () => {
  const { exit, message } = await run({ main: PLAYBOOK, '.fixbook/playbooks/main.yml': PLAYBOOK });
  expect([exit, message]).toEqual([2, expect.stringMatching(/Both .*main\.yaml and .*main\.yml exist/)]);
});
