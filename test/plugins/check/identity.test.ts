import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder } from '../../support/project.js';
import { check, run, typescriptProject } from './check.js';

const fingerprints = (diagnostics) => diagnostics.map(({ fingerprint }) => fingerprint);
const lines = (diagnostics) => diagnostics.map(({ line }) => line);
const wrong = (name) => `export function ${name}() {\n  const a: number = "a";\n}\n`;
const parse = async (project, list) => (await check(project, 'parse', { text: JSON.stringify(list) })).diagnostics;

test('fingerprints survive moved lines, and identical errors stay apart', async () => {
  const project = typescriptProject({ 'a.ts': wrong('f') + wrong('g') + wrong('h') });
  const { diagnostics: before } = await run(project, 'tsc');
  expect(new Set(fingerprints(before)).size).toBe(3);
  project.write({ 'a.ts': `\ufeff\n\n${wrong('h')}${wrong('g')}`.replaceAll('\n', '\r\n') });
  const { diagnostics: after } = await run(project, 'tsc');
  expect(fingerprints(after)).toEqual([before[2].fingerprint, before[1].fingerprint]);
  expect(await check(project, 'compare', { before, after })).toEqual({
    fixed: [before[0]],
    introduced: [],
    persisting: after,
  });
});

test('an error keeps its fingerprint through rounds that edit its line', async () => {
  const project = typescriptProject({ 'a.ts': wrong('f') });
  let { diagnostics: baseline } = await run(project, 'tsc');
  const original = fingerprints(baseline);
  for (const value of ['"b"', '"c"']) {
    project.write({ 'a.ts': `\n${wrong('f').replace('"a"', value)}` });
    const result = await run(project, 'tsc', { baseline });
    expect(result).toMatchObject({ persisting: original, introduced: [], fixed: [] });
    baseline = result.diagnostics;
  }
  project.write({ 'a.ts': wrong('e') + wrong('f') });
  const { diagnostics, introduced, persisting } = await run(project, 'tsc', { baseline });
  expect(fingerprints(diagnostics)).toEqual([...introduced, ...original]);
  expect(persisting).toEqual(original);
});

test('a comparison accounts for every diagnostic once, and finds only the surplus changed', async () => {
  const project = folder({ 'a.ts': 'x\n  x\ny\n  x\n  x\n' });
  const list = fc.array(fc.record({ file: fc.constant('a.ts'), code: fc.constantFrom('A', 'B'), line: fc.nat(6) }));
  const count = (entries, code) => entries.filter((entry) => entry.code === code).length;
  const property = fc.asyncProperty(list, list, async (one, other) => {
    const [before, after] = [await parse(project, one), await parse(project, other)];
    const { fixed, introduced, persisting } = await check(project, 'compare', { before, after });
    expect(fingerprints([...fixed, ...persisting]).sort()).toEqual(fingerprints(before).sort());
    expect(new Set(fingerprints([...fixed, ...introduced, ...persisting])).size).toBe(fixed.length + after.length);
    for (const code of 'AB') expect(count(persisting, code)).toBe(Math.min(count(one, code), count(other, code)));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each([
  ['a stale line', { line: 22, code: 'F401', message: '`os` imported but unused' }, [20]],
  ['no code', { line: 3, message: '`sys` imported but unused.' }, [2]],
  ['only a code', { code: 'F401' }, [1, 2, 20]],
  ['other words', { line: 2, code: 'F401', message: 'unused import' }, [2]],
  ["another machine's path", { file: '/ci/checkout/src/a.py', line: 1, code: 'F401' }, [1]],
  ['another name on the same line', { line: 1, code: 'F401', message: '`re` imported but unused' }, []],
  ['another file', { file: 'a.py', code: 'F401' }, []],
])('a wanted diagnostic with %s selects the right ones', async (_, entry, expected) => {
  const project = folder();
  const unused = (line, name) => ({ file: 'src/a.py', line, code: 'F401', message: `\`${name}\` imported but unused` });
  const diagnostics = await parse(project, [unused(1, 'os'), unused(2, 'sys'), unused(20, 'os')]);
  const wanted = await parse(project, { findings: [{ file: 'src/a.py', ...entry }] });
  const { selected, others, absent } = await check(project, 'select', { diagnostics, wanted });
  expect(lines(diagnostics.filter(({ fingerprint }) => selected.includes(fingerprint)))).toEqual(expected);
  expect(others).toHaveLength(3 - expected.length);
  expect(absent).toEqual(expected.length > 0 ? [] : wanted);
});

test('our own diagnostics come back as they were, through a BOM and CRLF', async () => {
  const project = typescriptProject({ 'a.ts': wrong('f') });
  const result = await run(project, 'tsc');
  const text = `\ufeff${JSON.stringify(result, null, 2).replaceAll('\n', '\r\n')}`;
  expect(await check(project, 'parse', { text })).toEqual({ diagnostics: result.diagnostics, sources: ['tsc'] });
});

test.each(['', 'It broke.\n[1/3] {', '{"file":"a.ts","message":"a log line"}', '[null, 1, {"file": 2}]'])(
  'the text %j gives no diagnostics',
  async (text) => {
    expect(await check(folder(), 'parse', { text })).toEqual({ diagnostics: [], sources: [] });
  },
);

test('an error of rustc is the same one when a type gets its path, and not when it is another type', async () => {
  const project = folder({ 'a.rs': 'f();\n' });
  const found = (type) => parse(project, [{ file: 'a.rs', line: 1, code: 'E0618', message: `found \`impl ${type}\`` }]);
  const introduced = async (type) =>
    (await check(project, 'compare', { before: await found('Parser'), after: await found(type) })).introduced;
  expect(await introduced('nom::Parser')).toEqual([]);
  expect(await introduced('nom::Lexer')).toHaveLength(1);
});
