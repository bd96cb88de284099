// The tests beside this one hold the parsers to what the real tools print. These hold them for any finding and any noise.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseOutput } from '../../../plugins/check/parsers/parse-output.ts';
import { BUILT_IN_TOOLS } from '../../../plugins/tools/index.ts';

const SEEDED = { seed: 9, numRuns: 150 };
const words = (...units) => fc.array(fc.constantFrom(...units), { minLength: 1, maxLength: 6 });
const stem = words('a', 'src/', 'a b', '(1)', '[id]', "it's", 'é', '日本', '-', '.', '@x/').map(
  (parts) => `x${parts.join('')}`,
);
const message = words('Type', "'a: 1'", '"b"', '(2,3)', '{ c }', '[d]', 'error', '→', '😀', '\\', '$&').map(
  (parts) => `Bad ${parts.join(' ')}`,
);
const position = fc.integer({ min: 1, max: 99_999 });

/** Each format's file ending, its code, and how it prints a list of findings. */
const lines = (print) => (findings) => findings.map(print).join('\n');
const FORMATS = {
  tsc: ['.ts', 'TS2322', lines((f) => `${f.file}(${f.line},${f.column}): error ${f.code}: ${f.message}`)],
  'tsc --pretty': [
    '.ts',
    'TS2322',
    lines(
      (f) =>
        `\x1b[96m${f.file}\x1b[0m:\x1b[93m${f.line}\x1b[0m:${f.column} - \x1b[91merror\x1b[0m ${f.code}: ${f.message}\n\n1 x;\n  ~\n`,
    ),
  ],
  eslint: ['.js', 'no-undef', lines((f) => `\n${f.file}\n  ${f.line}:${f.column}  error  ${f.message}  ${f.code}`)],
  'eslint as JSON': [
    '.js',
    'no-undef',
    (all) =>
      JSON.stringify(
        all.map(({ file, code, ...rest }) => ({ filePath: file, messages: [{ ruleId: code, severity: 2, ...rest }] })),
      ),
  ],
  ruff: [
    '.py',
    'F401',
    lines((f) => `${f.code} [*] ${f.message}\n --> ${f.file}:${f.line}:${f.column}\n  |\n1 | x\n  |\n`),
  ],
  'ruff, concise': ['.py', 'F401', lines((f) => `${f.file}:${f.line}:${f.column}: ${f.code} ${f.message}`)],
  'ruff as JSON': [
    '.py',
    'F401',
    (all) =>
      JSON.stringify(
        all.map(({ file, line, column, ...rest }) => ({ filename: file, location: { row: line, column }, ...rest })),
        null,
        2,
      ),
  ],
  ty: ['.py', 'invalid-key', lines((f) => `error[${f.code}]: ${f.message}\n --> ${f.file}:${f.line}:${f.column}\n`)],
  'ty, concise': ['.py', 'invalid-key', lines((f) => `${f.file}:${f.line}:${f.column}: error[${f.code}] ${f.message}`)],
  pyright: [
    '.py',
    'reportCallIssue',
    lines((f) => `${f.file}\n  ${f.file}:${f.line}:${f.column} - error: ${f.message} (${f.code})`),
  ],
};

const printed = fc.constantFrom(...Object.values(FORMATS)).chain(([ending, code, print]) => {
  const finding = fc.record({
    file: stem.map((name) => name + ending),
    line: position,
    column: position,
    code: fc.constant(code),
    message,
  });
  return fc
    .uniqueArray(finding, { minLength: 1, maxLength: 4, selector: ({ line }) => line })
    .map((findings) => ({ findings, text: print(findings) }));
});
const chatter = fc.constantFrom(
  '',
  '> app@1.0.0 lint',
  '[vite] building…',
  '{ not json',
  'npm warn deprecated',
  'Found 3 errors.',
);
const sorted = (findings) =>
  findings.map(({ file, line, column, code, message }) => JSON.stringify([file, line, column, code, message])).sort();

test('every finding is read back, from one tool or several, among other lines and with any line ends', () => {
  const sections = fc.array(fc.tuple(chatter, printed), { minLength: 1, maxLength: 3 });
  const property = fc.property(
    sections,
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\ufeff'),
    (parts, lineEnd, start) => {
      const output =
        start +
        parts
          .map(([noise, { text }]) => `${noise}\n${text}\n\n`)
          .join('')
          .replaceAll('\n', lineEnd);
      const expected = sorted(parts.flatMap(([, { findings }]) => findings));
      expect([...new Set(sorted(parseOutput(output, BUILT_IN_TOOLS).findings))]).toEqual([...new Set(expected)]);
    },
  );
  fc.assert(property, SEEDED);
});

test('output that is cut or garbled gives whole findings or none, and nothing unprintable', () => {
  const fragments = fc.constantFrom(
    'FAIL ',
    'not ok 1 - ',
    '● ',
    '✖ ',
    'E   ',
    '___ x ___',
    '\n',
    '[',
    '{"',
    'null',
    '\x1b[',
    '\x07',
  );
  const garbled = fc.array(
    fc.oneof(
      fc.string({ unit: 'binary' }),
      fragments,
      fc.json(),
      printed.chain(({ text }) => fc.nat(text.length).map((end) => text.slice(0, end))),
    ),
  );
  const property = fc.property(garbled, fc.constantFrom('', '\n'), (parts, joint) => {
    const { findings } = parseOutput(parts.join(joint), BUILT_IN_TOOLS);
    const isWhole = ({ message, line = 0 }) =>
      typeof message === 'string' && !message.includes('\x1b') && Number.isInteger(line);
    expect(findings.filter((finding) => !isWhole(finding))).toEqual([]);
  });
  fc.assert(property, SEEDED);
});
