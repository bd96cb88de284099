import { expect, test } from 'vitest';
import { expectProblems, problemsOf, run, withStates } from '../../support/playbook.js';

const echoing = (retry, rest = 'next: done') => `
  a:
    do: t.echo
    with: { value: "\${{ retry.attempt }}:\${{ retry.feedback }}" }
    retry: { feedback: "not \${{ result.value }}", ${retry} }
    ${rest}`;
const values = ({ calls }) => calls.map(({ value }) => value);

test('each try reads its number and what was wrong with the one before', async () => {
  const ran = await run(withStates(echoing(`times: 5, until: "result.value.startsWith('3')"`)));
  expect([ran.outcome, values(ran)]).toEqual(['pass', ['1:', '2:not 1:', '3:not 2:not 1:']]);
  expect(ran.decisions[0].retried).toEqual([
    { key: '1', attempt: 1, feedback: 'not 1:' },
    { key: '1[#2]', attempt: 2, feedback: 'not 2:not 1:' },
  ]);
});

test('spent tries fail the state, with the last feedback', async () => {
  const ran = await run(withStates(echoing('times: 2, until: false')));
  expect([ran.error.code, ran.calls.length]).toEqual(['tries-spent', 2]);
  expect(ran.message).toContain('"a" gave no result that would do in 2 tries. not 2:not 1:');
});

test('with go_on, the rules get the last result and know that it did not do', async () => {
  const rest = 'say: "${{ [retry.spent, retry.attempt, retry.feedback, result.value].join(\'|\') }}"\n    next: done';
  expect((await run(withStates(echoing('times: 1, until: false, spent: go_on', rest)))).said).toEqual([
    'true|1|not 1:|1:',
  ]);
  expect((await run(withStates(echoing('times: 1, until: true, spent: go_on', rest)))).said).toEqual(['false|1||1:']);
});

test.for([
  ['times: 3, errors: true', undefined, 3],
  [`times: 3, errors: "error.code == 'boom'"`, undefined, 3],
  [`times: 3, errors: "error.code == 'other'"`, 'boom', 1],
  ['times: 3, until: true', 'boom', 1],
  ['times: 2, errors: true, until: true, spent: go_on', 'boom', 2],
  ['times: "${{ 1 - 1 }}", errors: true', 'wrong-type', 0],
])('failures under %s', async ([retry, code, tries]) => {
  const unless = "retry.attempt == 3 && retry.feedback == 'It broke.'";
  const ran = await run(
    withStates(`a: { do: t.fail, with: { unless: "\${{ ${unless} }}" }, retry: { ${retry} }, next: done }`),
  );
  expect([ran.error?.code, ran.calls.length]).toEqual([code, tries]);
});

test('every item has its own tries', async () => {
  const ran = await run(
    withStates(`
      a:
        do: t.echo
        each: [1, 3]
        with: { value: "\${{ item * 10 + retry.attempt }}" }
        retry: { times: "\${{ item }}", until: retry.attempt == item }
        say: \${{ toJson(result.map(r, r.value)) }}
        next: done`),
  );
  expect([values(ran), ran.said]).toEqual([[11, 31, 32, 33], ['[11,33]']]);
});

test('a breached invariant is not tried again', async () => {
  const ran = await run(
    withStates(
      'a: { do: t.echo, retry: { times: 3, errors: true }, next: done }',
      'invariants: { late: { before: t.echo, assert: retry.attempt > 1 } }',
    ),
  );
  expect([ran.error.code, ran.calls]).toEqual(['invariant-violated', []]);
});

test('mistakes are found before the run', async () => {
  await expectProblems(
    withStates(`
      a: { do: t.count, ‸retry: { times: 2 }, next: b }
      b: { do: t.count, retry: { times: 2, until: result.‸okk }, next: c }
      c: { do: t.echo, with: { value: "\${{ retry.‸atempt }}" }, retry: { times: 2, errors: true }, next: d }
      d: { do: t.echo, with: { value: "\${{ ‸retry.attempt }}" }, next: e }
      e: { approve: Yes?, ‸retry: { times: 2, until: result.approved }, next: f }
      f: { do: t.count, retry: { times: 2, errors: true, ‸feedback: No. }, next: done }`),
    [
      ['missing-key', 'until'],
      ['unknown-field', 'ok'],
      ['unknown-field', 'attempt'],
      ['unknown-name', 'has `retry`'],
      ['misplaced-key', '"do" or "call"'],
      ['misplaced-key', "error's message"],
    ],
  );
});

test('the prover knows that a try may follow another, and which outcomes until lets through', async () => {
  const codesOf = async (retry, invariant) => {
    const problems = await problemsOf({
      main: withStates(
        `a: { do: t.count, next: b }\nb: { call: part, retry: { times: 2, ${retry} }, next: done }`,
        `invariants: { rule: ${invariant} }`,
      ),
      part: withStates(`
        a: { do: t.echo, next: { good: { when: result.value == 1, to: done }, bad: { to: no } } }
        no: { outcome: refused }`),
    });
    return problems.map(({ code }) => code);
  };
  const until = `until: "result.outcome == 'pass'"`;
  const onlyGood = '{ before: done, require: part/a.good }';
  expect(await codesOf(until, onlyGood)).toEqual([]);
  expect(await codesOf(`${until}, spent: go_on`, onlyGood)).toEqual(['invariant-broken']);
  const countedFirst = '{ before: t.echo, require: t.count, since: t.echo }';
  expect(await codesOf(until, countedFirst)).toEqual(['invariant-broken']);
  expect(await codesOf('errors: true', countedFirst)).toEqual(['invariant-broken']);
});
