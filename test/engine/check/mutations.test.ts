import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { problemsOf, run } from '../../support/playbook.js';

/** Uses every form of the language, so that a change anywhere in it meets the others. */
const base = parse(`
types:
  Note: { text: string!, level: low | high }
inputs:
  names: { type: list<string>, default: [x] }
policy: { tries: 2 }
vars: { notes: [], n: 0 }
schema:
  policy: { tries: { type: integer, minimum: 1 } }
  vars: { notes: list<Note> }
  outputs: { notes: list<Note>! }
templates:
  list: "\${{ for i, name in inputs.names }}\${{ if i > 0 }}, \${{ end }}\${{ name }}\${{ end }}"
start: look
finally: tidy
phases:
  work:
    description: Looks and sends.
    on_error: { say: "\${{ error.message }}", to: failed }
    tables:
      grade:
        big: { when: item.n > 1, then: { big: true }, append: { why: Big. } }
    states:
      look:
        if: policy.tries > 0
        steps:
          - { name: count, do: t.count, retry: { times: "\${{ policy.tries }}", until: result.ok, feedback: Again., spent: go_on } }
          - { do: t.fail, on_error: { append: { notes: { text: "\${{ error.code }}" } } } }
          - if: steps.count.ok
            steps: [{ table: grade, match: all, item: { n: 2 } }, { name: last, set: { n: 1 } }]
          - next: { away: { when: vars.n == 5, to: failed } }
        next: both
      both:
        branches:
          one: { do: t.echo, each: [1], with: { value: "\${{ item }}" }, retry: { times: 2, errors: true } }
          two: { if: vars.n > 0, do: t.send, with: { text: "\${{ templates.list }}" } }
        say: [Sent., { if: vars.n > 0, text: Twice. }]
        next: { fine: { when: size(result.one) > 0, to: done }, odd: { to: question } }
states:
  question: { ask: Why?, on_error: false, next: failed }
  done: { outcome: pass, outputs: { notes: "\${{ vars.notes }}" } }
  failed: { outcome: fail, outputs: { notes: [] } }
  tidy: { steps: [{ say: Tidied. }] }
before: { both: [{ say: Before. }] }
after: { both: [{ name: tell, say: After. }], both.fine: [{ if: run.dry_run, say: Fine. }] }
invariants:
  counted: { before: question, require: both.one }
  some: { before: done, assert: vars.n >= 0 }
`);

const partsOf = (value, path = []) => [
  { path, value },
  ...(value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, part]) => partsOf(part, [...path, key]))
    : []),
];
const parts = partsOf(base).slice(1);
const keys = [...new Set(parts.map(({ path }) => path.at(-1)))].filter((key) => !/^\d/.test(key));
const odd = [
  null,
  true,
  false,
  0,
  -1,
  1.5,
  '',
  'x',
  'last',
  'tell',
  '${{',
  '${{ end }}',
  [],
  [null],
  [[]],
  {},
  { x: null },
];

const someValue = fc.oneof(fc.constantFrom(...odd), fc.constantFrom(...parts.map(({ value }) => value)));
/** A value is replaced or removed, or gets a neighbour. */
const change = fc.record({
  path: fc.constantFrom(...parts.map(({ path }) => path)),
  value: fc.option(someValue, { nil: undefined }),
  beside: fc.option(fc.constantFrom(...keys), { nil: undefined, freq: 2 }),
});

function changed({ path, value, beside }) {
  const playbook = structuredClone(base);
  const holder = path.slice(0, -1).reduce((node, key) => node[key], playbook);
  holder[Array.isArray(holder) ? path.at(-1) : (beside ?? path.at(-1))] = value;
  return playbook;
}

const MADE_UP = /\w:(\d+|if|error|failure|entry|before|after)\b|@\d|undefined|\[object/;

/** `problemsOf` throws whatever is not a problem at a place in a file. */
async function expectNoCrash(files) {
  for (const { message, hint } of await problemsOf(files)) expect(`${message} ${hint}`).not.toMatch(MADE_UP);
}

const options = { seed: 1, numRuns: 60, endOnFailure: true };

test('the playbook that is changed below is sound', async () => {
  expect(await problemsOf(JSON.stringify(base))).toEqual([]);
  expect((await run(JSON.stringify(base))).outcome).toBe('pass');
});

test("a playbook with any one change loads, or has problems in its author's words", async () => {
  await fc.assert(
    fc.asyncProperty(change, (one) => expectNoCrash(JSON.stringify(changed(one)))),
    options,
  );
});

test('so does an override with any one change', async () => {
  const states = ['look', 'count', 'last', 'both', 'tell', 'done'];
  const place = fc.oneof(
    fc.constantFrom(...parts.map(({ path }) => path.filter((key) => !/^\d/.test(key)))),
    fc.tuple(fc.constant('states'), fc.constantFrom(...states), fc.constantFrom(...keys)),
  );
  await fc.assert(
    fc.asyncProperty(place, someValue, (path, value) => {
      const changes = path.reduceRight((inner, key) => ({ [key]: inner }), value);
      return expectNoCrash({ base: JSON.stringify(base), main: JSON.stringify({ extends: 'base', ...changes }) });
    }),
    options,
  );
});
