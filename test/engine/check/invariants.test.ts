import { expect, test } from 'vitest';
import { expectProblems, run, withStates } from '../../support/playbook.js';

const VERIFY = 'a: { do: t.count, next: { green: { when: result.ok, to: send }, red: { to: edit } } }\n';
const SEND = 'send: { do: t.send, with: { text: x }, next: done }\n';
const invariant = (text) => `invariants: { ‸safe: { ${text} } }`;

test.each([
  [
    'a way around',
    `${VERIFY}${SEND}edit: { do: t.echo, next: send }`,
    'before: t.send, require: a.green',
    'a.red → edit → send',
  ],
  [
    'an edit after the check',
    `a: { do: t.count, next: edit }\nedit: { do: t.echo, next: send }\n${SEND}`,
    'before: t.send, require: t.count, since: t.echo',
    'a → edit → send',
  ],
  [
    'on_error',
    `a: { do: t.count, on_error: send, next: send }\n${SEND}`,
    'before: send, require: a',
    'a (fails) → send',
  ],
  [
    'an each that may be empty',
    `a: { do: t.count, each: "\${{ [] }}", next: send }\n${SEND}`,
    'before: send, require: t.count',
    'a → send',
  ],
  [
    'an outcome with no follow-up',
    `${VERIFY}${SEND}edit: { do: t.echo, next: done }`,
    'after: edit, require: [a, send]',
    'a.red → edit → done',
  ],
])('%s breaks an invariant, and the path is printed', async (_, states, text, path) => {
  const [{ message }] = await expectProblems(withStates(states, invariant(text)), [
    ['invariant-broken', 'Lead that path through'],
  ]);
  expect(message.split('\n')[1]).toBe(`This path does not: ${path}`);
});

const SUB = `
  start: look
  states:
    look: { do: t.count, next: { honest: { when: result.ok, to: accepted }, cheat: { to: rejected } } }
    accepted: { outcome: accepted }
    rejected: { outcome: rejected }`;

test('the prover follows rules on result.outcome into a call', async () => {
  const caller = (when) =>
    withStates(
      `a: { call: sub, next: { go: { when: "${when}", to: send }, stop: { to: done } } }\n${SEND}`,
      invariant('before: send, require: sub/look.honest'),
    );
  await expectProblems({ sub: SUB, main: caller("result.outcome != 'rejected'").replace('‸', '') }, []);
  const [{ message }] = await expectProblems(
    { sub: SUB, main: caller("result.outcome == 'accepted' || run.dry_run") },
    [['invariant-broken', 'sub/look.honest']],
  );
  expect(message).toContain('sub/look.cheat → sub/rejected → a.go → send');
});

test("a caller that fails after its call has finished is not helped by that playbook's finally", async () => {
  const sub = withStates('a: { do: t.echo, next: done }\ntidy: { do: t.count, on_error: tidy }', 'finally: tidy');
  const main = withStates(
    'a: { call: sub, on_error: done, next: b }\nb: { do: t.count, next: done }',
    invariant('after: t.echo, require: t.count'),
  );
  const [{ message }] = await expectProblems({ sub, main }, [['invariant-broken', 't.count']]);
  expect(message).toContain('sub/a → sub/done → a (fails) → done');
});

test.each([
  ['invariants: { safe: { before: done, require: ‸a.defalt } }', 'unknown-point', '"a.default"'],
  ['invariants: { safe: { before: ‸t.sned, require: a } }', 'unknown-point', '"t.send"'],
  ['invariants: { safe: { before: done, ‸requires: a } }', 'unknown-key', '"require"'],
  ['invariants: { ‸safe: { after: a, require: done, since: a } }', 'bad-invariant', '{ after, require }'],
])('%s is refused', async (sections, code, hint) => {
  await expectProblems(withStates('a: { next: done }', sections), [[code, hint]]);
});

test('an assertion stops the run before the action, inside a call too, and on_error cannot catch it', async () => {
  const result = await run({
    sub: SUB,
    main: withStates(
      'a: { call: sub, on_error: done, next: done }\ntidy: { say: "${{ error.code }}" }',
      'finally: tidy\npolicy: { limit: 0 }\ninvariants: { allowed: { before: t.count, assert: policy.limit > 0 } }',
    ),
  });
  expect(result).toMatchObject({ outcome: 'error', exit: 2, calls: [], said: ['invariant-violated'] });
  expect(result.message).toContain('"allowed" does not hold before t.count: policy.limit (0) > 0 is false');
});
