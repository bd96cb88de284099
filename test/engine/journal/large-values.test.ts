import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Journal } from '../../../engine/journal/journal.ts';
import { lastRecordOf, readJournal } from '../../../engine/journal/read-journal.ts';
import { RunKey } from '../../../engine/journal/run-key.ts';
import { folder } from '../../support/project.ts';

/** A journal that is opened anew for each append, as by one `resume` after another. */
function journalIn(place = folder({})) {
  const file = place.path('journal.jsonl');
  const key = () => new RunKey(() => place.path('key'));
  const append = (...entries) => {
    const before = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    const journal = new Journal(file, undefined, key());
    for (const entry of entries) journal.append(entry);
    journal.close();
    return statSync(file).size - before;
  };
  const records = (reveal = false) => readJournal(file, { reveal, key: key() }).records;
  return {
    file,
    append,
    records,
    add: (...results) => append(...results.map((result) => ({ type: 'result', key: '1', result }))),
    results: (reveal) => records(reveal).map(({ result }) => result),
  };
}

const diagnostics = (shift = 0) =>
  Array.from({ length: 5000 }, (_, at) => ({
    file: `src/module-${Math.floor(at / 50)}.ts`,
    line: (at % 50) + shift,
    message: `Type 'string' is not assignable to type 'number' in 'value${at}'. ${'More about it. '.repeat(8)}`,
  }));
const listing = (list) => list.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n');

test('any large value comes back as it was written, with or without a secret in it', () => {
  const secret = 'pass:12345678-word';
  vi.stubEnv('SERVICE_TOKEN', secret);
  const odd = fc.constantFrom('', '\n', 'a.ts:3:07', 'b(0,1)', ':1234567890', '😀', '\ud800', '⟦redacted⟧', secret);
  const text = fc.array(fc.oneof(odd, fc.string()), { maxLength: 12 }).map((parts) => parts.join(''));
  const key = fc.oneof(fc.constantFrom('__proto__', 'stored', 'hidden', '7', secret), fc.string());
  const small = fc.oneof(text, fc.jsonValue({ maxDepth: 2 }), fc.dictionary(key, fc.oneof(fc.double(), text)));
  const repeated = (parts) => Array.from({ length: 900 }, (_, at) => parts[at % parts.length]);
  const { large } = fc.letrec((tie) => ({
    large: fc.oneof(
      { maxDepth: 2 },
      fc.array(text, { minLength: 1 }).map((lines) => repeated(lines).join('line\n')),
      fc.array(small, { minLength: 1, maxLength: 4 }).map(repeated),
      fc.array(small, { minLength: 1, maxLength: 4 }).map((parts) => ({ ...repeated(parts) })),
      fc.array(fc.oneof(small, tie('large')), { maxLength: 3 }),
      fc.dictionary(key, fc.oneof(small, tie('large')), { maxKeys: 3 }),
    ),
  }));
  const values = fc.sample(large, { seed: 1, numRuns: 60 });
  const journal = journalIn();
  journal.add(...values.slice(0, 40));
  journal.add(...values.slice(20));

  const written = [...values.slice(0, 40), ...values.slice(20)].map((value) => JSON.stringify(value));
  expect(journal.results(true).map((value) => JSON.stringify(value))).toEqual(written);
  const stored = readFileSync(journal.file, 'utf8');
  for (const kind of ['list', 'text', 'map']) expect(stored).toContain(`"kind":"${kind}"`);
  expect(stored + JSON.stringify(journal.results())).not.toContain('12345678-word');
  expect(stored).not.toContain('pass:0-word');
});

test('a value that recurs, inside another or with changes, costs a small part of its size', () => {
  const journal = journalIn();
  const list = diagnostics();
  const size = journal.add(list, listing(list)) / 2;
  const later = [
    [0.001, list],
    [0.001, { earlier: { jobs: [{ id: 1, diagnostics: list }] } }],
    [0.001, listing(list)],
    [0.01, [...list.slice(0, 2000), { file: 'new.ts' }, ...list.slice(2003)]],
    [0.05, list.filter((_, at) => at % 30 !== 0)],
    [0.05, diagnostics(1)],
    [0.05, listing(diagnostics(1))],
  ];
  for (const [share, value] of later) expect(journal.add(value)).toBeLessThan(share * size);
  expect(journal.results().slice(2)).toEqual(later.map(([, value]) => value));
});

test('changing a value that was read changes no other', () => {
  const journal = journalIn();
  const list = diagnostics().map((one) => ({ ...one, tags: ['a'] }));
  journal.add(list, list);
  const [first, second] = journal.records();
  first.result[0].tags.push('b');
  expect(second.result[0].tags).toEqual(['a']);
});

test('a journal that is cut off anywhere among the parts of a value can be written on', () => {
  const journal = journalIn();
  const list = diagnostics();
  const paused = journal.append({ type: 'pause', message: 'Wait.' });
  const size = journal.add(list);
  for (const share of [0.999, 0.5, 0.01]) {
    truncateSync(journal.file, Math.floor(paused + share * size));
    expect(lastRecordOf(journal.file)).toMatchObject({ type: 'pause' });
    journal.add(list);
    expect(journal.results()).toEqual([undefined, list]);
  }
});

test('a line of parts that is missing is named', () => {
  const journal = journalIn();
  journal.add(diagnostics());
  const lines = readFileSync(journal.file, 'utf8').split('\n');
  for (const gone of [1, lines.length - 3]) {
    writeFileSync(journal.file, lines.toSpliced(gone, 1).join('\n'));
    expect(journal.records).toThrow(`${journal.file}:${gone + 1} needs a line before it that is missing.`);
  }
});

test('the long lines of format 1 are read whole', () => {
  const journal = journalIn();
  const records = [
    { type: 'start', format: 1 },
    { type: 'result', key: '1', result: { list: diagnostics(), text: 'é😀'.repeat(100_000) } },
    { type: 'end', message: listing(diagnostics()) },
  ];
  writeFileSync(journal.file, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  expect(journal.records()).toEqual(records);
  expect(lastRecordOf(journal.file)).toEqual(records[2]);
});

test('paths and hashes of the files, and the names that a journal is read by, are never hidden', () => {
  vi.stubEnv('POSTGRES_PASSWORD', 'postgres');
  vi.stubEnv('OTHER_PASSWORD', 'decision');
  const files = Array.from({ length: 500 }, (_, at) => ({ path: `src/postgres/${at}.ts`, hash: 'postgres' }));
  const entries = [
    { type: 'owned', key: '1', before: 'postgres', after: 'postgres', files, git: null },
    { type: 'tree', snapshot: 'postgres' },
    { type: 'decision', key: '1', state: 'start_postgres', to: 'postgres' },
  ];
  const journal = journalIn();
  journal.append(...entries);
  expect(journal.records()).toMatchObject(entries);
});
