import { expect, test } from 'vitest';
import { expectProblems, run, withStates } from '../../support/playbook.js';

const SECTIONS = `
  inputs:
    scope: { enum: [some, all], default: all }
    note: { type: string }
  policy: { limit: 3, codes: { TS1: hard } }
  vars: { n: 0, label: "", anything: null, seen: [], since: "\${{ timestamp(run.now) }}" }
  conditions: { spent: vars.n >= policy.limit }
  templates:
    line: { params: [file], text: "- \${{ file.path }}" }`;

const when = (text) =>
  withStates(
    `a:\n  do: t.count\n  next:\n    one:\n      when: >-\n        ${text}\n      to: done\n    two: { to: done }`,
    SECTIONS,
  );

test.each([
  ['inputs.‸scoep == "all"', 'unknown-input', '"scope"'],
  ['policy.‸limti > 1', 'unknown-policy', '"limit"'],
  ['vars.‸lable == ""', 'unknown-var', '"label"'],
  ['steps.‸b.ok', 'unknown-state', '"a"'],
  ['result.‸okay', 'unknown-field', 'ok'],
  ['has(result.‸cuont)', 'unknown-field', '"count"'],
  ['result.files.exists(f, f.‸paht == "")', 'unknown-field', '"path"'],
  ['run.spent.‸dollars > 1', 'unknown-field', 'usd'],
  ['‸conditions.spnet', 'unknown-condition', '"spent"'],
  ['‸templates.lien == ""', 'unknown-template', '"line"'],
  ['‸templates.line == ""', 'wrong-arguments', 'templates.line(file)'],
  ['‸limit > 1', 'unknown-name', '"policy.limit"'],
  ['result.status == ‸clean', 'unknown-name', "quotes: 'clean'"],
  ['‸item.ok', 'unknown-name', '`each`'],
  ['‸result.count', 'wrong-type', 'comparison'],
  ['result.ok && ‸result.count == "2"', 'wrong-type', 'one type'],
  ['‸result.text + 1 > 2', 'wrong-type', 'string()'],
  ['‸result.files.length > 0', 'wrong-type', 'size('],
  ['‸result.files.path == ""', 'wrong-type', '.map(x, x.path)'],
  ['‸len(result.files) > 0', 'unknown-function', '"size"'],
  ['‸size(result.count) > 0', 'wrong-type', 'size(text|list|map)'],
  ['‸has(result, "ok")', 'wrong-arguments', 'has(map.key)'],
  ['‸result.status == "claen"', 'wrong-value', '"clean"'],
  ['‸inputs.scope in ["some", "al"]', 'wrong-value', '"all"'],
  ['‸result.text.matches("(")', 'bad-pattern', 'backslash'],
  ['result.ok ‸and result.ok', 'expression-syntax', '&&'],
  ['‸inputs.note == ""', 'optional-input', 'has(inputs.note)'],
])('%s is reported', async (text, code, hint) => {
  await expectProblems(when(text), [[code, hint]]);
});

test.each([
  'has(inputs.note) && inputs.note != ""',
  '!has(inputs.note) || inputs.note != ""',
  'has(inputs.note) == false || inputs.note != ""',
  'null != inputs.?note && inputs.note != ""',
  'inputs.?note == "x" && size(inputs.note) == 1',
  '(has(inputs.note) ? inputs.note : "") == inputs.?note.orValue("")',
  'result.files.exists(error, error.path == "")',
  'result.files.all(f, templates.line(f) != "")',
  'result.files.countBy(f, f.path).?other.orValue(0) == 0',
  'policy.codes[?result.text].orValue("easy") == "easy"',
  'timestamp(vars.since) + duration("1h") > timestamp(run.now)',
  'run.agent == null || vars.anything != null',
  'result.text in vars.seen || result.text == "vars.n"',
  '${{ result.count / 4 == 0.5 }}',
  '!has(error.code) || error.code == "boom"',
  'error.?code.orValue("") == ""',
])('%s is accepted, and runs', async (text) => {
  await expectProblems(when(text), []);
  expect(await run(when(text))).toMatchObject({ outcome: 'pass' });
});

test.each([
  ['an unknown input', 'a: { do: t.count, with: { ‸limt: 1 }, next: done }', 'unknown-input', '"limit"'],
  ['a missing input', 'a: { do: ‸t.send, next: done }', 'missing-input', 'What to send.'],
  ['an input left empty', 'a:\n  do: t.send\n  ‸with:\n    text:\n  next: done', 'missing-input', 'What to send.'],
  [
    'an input of the wrong type',
    'a: { do: t.send, with: { text: ‸"${{ vars.n }}" }, next: done }',
    'wrong-type',
    'What to send.',
  ],
  ['an input out of range', 'a: { do: t.count, with: { limit: ‸0 }, next: done }', 'wrong-value', 'Correct'],
  ['an input that is no choice', 'a: { do: t.count, with: { mode: ‸fsat }, next: done }', 'wrong-value', '"fast"'],
  [
    'result before the action',
    'a: { do: t.echo, with: { value: "${{ ‸result }}" }, next: done }',
    'unknown-name',
    'steps.<state>',
  ],
  [
    'a list read as one result',
    'a: { do: t.count, each: [1], say: "${{ ‸result.ok }}", next: done }',
    'wrong-type',
    '[0]',
  ],
  ['each over a number', 'a: { do: t.count, each: ‸"${{ vars.n }}", next: done }', 'wrong-type', 'Correct'],
  ['an undeclared var', 'a: { set: { ‸tries: 1 }, next: done }', 'unknown-var', 'first value'],
  ['a sum with no ${{ }}', 'a: { set: { n: ‸vars.n + 1 }, next: done }', 'wrong-type', 'one whole ${{ }}'],
  [
    'a fact with no ${{ }}',
    'a: { do: t.count, set: { label: ‸result.text }, next: done }',
    'unevaluated',
    'inside ${{ }}',
  ],
  ["another language's braces", 'a: { say: ‸"Round ${vars.n}", next: done }', 'unevaluated', 'inside ${{ }}'],
  ['a ${{ never closed', 'a: { say: "Round ‸${{ vars.n }", next: done }', 'expression-syntax', 'Close it'],
])('%s is reported', async (_, states, code, hint) => {
  await expectProblems(withStates(states, SECTIONS), [[code, hint]]);
});

test.each([
  ['a file named like a fact', 'a: { do: t.count, set: { label: result.json }, say: see policy.yaml, next: done }'],
  [
    'a var that starts null and holds several types',
    'a: { set: { anything: 1 }, next: b }\nb: { set: { anything: x }, say: "${{ size(vars.anything) }}", next: done }',
  ],
  ['null for an optional input', 'a: { do: t.count, with: { limit: null }, next: done }'],
])('%s is accepted, and runs', async (_, states) => {
  await expectProblems(withStates(states, SECTIONS), []);
  expect(await run(withStates(states, SECTIONS))).toMatchObject({ outcome: 'pass' });
});

test('a state with a dash in its name is read with brackets', async () => {
  const states = (read) =>
    withStates(`a: { next: my-step }\nmy-step: { do: t.count, say: "\${{ ${read}.ok }}", next: done }`);
  await expectProblems(states('steps.‸my-‸step'), [
    ['unknown-state', "steps['my-step']"],
    ['unknown-name', ''],
  ]);
  await expectProblems(states("steps['my-step']"), []);
});

test("a template cannot see a macro's variable, which it must take as an argument", async () => {
  const states = 'a: { do: t.count, say: "${{ result.files.map(file, templates.line) }}", next: done }';
  await expectProblems(withStates(states, 'templates: { line: "${{ ‸file.path }}" }'), [['unknown-name', '']]);
});

test('a table is checked against the items that it is given', async () => {
  const table = (field) => `tables: { kinds: { any: { then: { kind: "\${{ item.${field} }}" } } } }`;
  const states = (list) => `a: { do: t.count, next: b }\nb: { table: kinds, each: ${list}, next: done }`;
  await expectProblems(withStates(states('"${{ steps.a.files }}"'), table('‸paht')), [['unknown-field', '"path"']]);
  await expectProblems(withStates(states('‸[x, y]'), 'tables: { kinds: { any: {} } }'), [
    ['wrong-type', 'Wrap each item'],
  ]);
});

test("a call is checked against the called playbook's inputs, policy, outcomes and outputs", async () => {
  const sub = `
    inputs: { task: { type: string, required: true } }
    policy: { tries: 1 }
    start: a
    states: { a: { outcome: accepted, outputs: { files: [] } } }`;
  const main = withStates(`
    a:
      call: ‸sub
      policy: { ‸treis: 2, tries: ‸many }
      next:
        one: { when: ‸result.outcome == 'acepted', to: done }
        two: { when: size(result.outputs.‸flies) > 0, to: done }
        rest: { to: done }`);
  await expectProblems({ main, sub }, [
    ['missing-input', 'Add it under "with"'],
    ['unknown-policy', '"tries"'],
    ['wrong-type', ''],
    ['wrong-value', '"accepted"'],
    ['unknown-field', '"files"'],
  ]);
});

test.each([
  [
    'a mistake is not hidden by the var that it is stored in',
    "n: ${{ ‸vars.n + '1' }}",
    'wrong-type',
    'Convert one side',
  ],
  ['a map that loses a field is pointed out', '‸pair: { left: 3 }', 'dropped-field', 'merge(vars.pair'],
])('%s', async (_, set, code, hint) => {
  const main = `
    vars: { n: 0, pair: { left: 1, right: 2 } }
    start: a
    states:
      a:
        set:
          ${set}
        next: done
      done: { outcome: pass }`;
  await expectProblems({ main }, [[code, hint]]);
});
