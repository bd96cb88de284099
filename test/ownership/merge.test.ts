import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeTexts } from '../../workspace/git/merge/merge-texts.ts';

test.each([
  ['adjacent lines', 'a\nb\n', 'A\nb\n', 'a\nB\n', 'A\nB\n', false],
  ['a last line with no end', 'a', 'A', 'x\na', 'x\nA', false],
  ['the same change on both sides', 'a\nb\nc\n', 'A\nb\nC\n', 'A\nb\nc\n', 'A\nb\nC\n', false],
  ['the same line', 'a\nb\n', 'A\nB\n', 'x\nb\n', 'x\nB\n', true],
  ['a line that they only formatted', 'f( 1 )\nb\n', 'g()\nb\n', 'f(1);\nB\n', 'f(1);\nB\n', true],
  ['bytes that are no text', 'a\0\nb\n', 'A\0\nb\n', 'a\0\nB\n', 'a\0\nB\n', true],
])('merges %s', (_, base, ours, theirs, value, overlaps) => {
  expect(mergeTexts(base, ours, theirs)).toMatchObject({ value, overlaps });
});

test.each([
  ['on adjacent lines', 'A\nb\nc\n', 'a\nB\nc\n', true],
  ['that add at one place', 'a\nb\nc\nx\n', 'a\nb\nc\ny\n', true],
  ['with a line between them', 'A\nb\nc\n', 'a\nb\nC\n', false],
  ['that are the same', 'A\nb\nc\n', 'A\nb\nC\n', false],
])('tells whether git would call changes %s a conflict', (_, ours, theirs, meets) => {
  expect(mergeTexts('a\nb\nc\n', ours, theirs).meets).toBe(meets);
});

test('a merge loses no line that they wrote, and all of ours only where it says so', () => {
  const fates = fc.array(fc.constantFrom('keep', 'keep', 'drop', 'change', 'add'), { minLength: 8, maxLength: 8 });
  const version = (who, list) =>
    list
      .map((fate, at) => ({ keep: `${at}\n`, drop: '', change: `${who}${at}\n`, add: `${at}\n${who}${at}\n` })[fate])
      .join('');
  const written = (who, text) => text.match(new RegExp(`${who}\\d\\n`, 'g'));
  const property = fc.property(fates, fates, (mine, others) => {
    const [ours, theirs] = [version('ours', mine), version('theirs', others)];
    const { value, overlaps } = mergeTexts(version('', Array(8).fill('keep')), ours, theirs);
    expect(written('theirs', value)).toEqual(written('theirs', theirs));
    if (!overlaps) expect(written('ours', value)).toEqual(written('ours', ours));
  });
  fc.assert(property, { seed: 20261231, numRuns: 500 });
});
