import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { box } from '../../../engine/expressions/box.ts';

test('sections are ruled off, and a list item wraps beneath itself', () => {
  expect(box(['認証', '- one two three four'], 20).split('\n')).toEqual([
    '┌──────────────────┐',
    '│  認証            │',
    '├──────────────────┤',
    '│  - one two       │',
    '│    three four    │',
    '└──────────────────┘',
  ]);
});

test('every line is as wide as the others, whatever the text', () => {
  const piece = fc.constantFrom(
    'a',
    ' ',
    '\n',
    '\t',
    '漢',
    '⚠️',
    '👩‍👩‍👧',
    'e\u0301',
    '\u001b[31m',
    '\u202e',
    '\r',
    '- ',
  );
  const aligned = fc.property(
    fc.array(fc.string({ unit: piece, size: 'medium' }), { maxLength: 3, minLength: 1 }),
    (sections) => {
      const lines = box(sections, 24).split('\n');
      expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
      expect(lines.join('')).not.toMatch(/\p{Cc}/u);
    },
  );
  fc.assert(aligned, { seed: 5, numRuns: 60 });
});
