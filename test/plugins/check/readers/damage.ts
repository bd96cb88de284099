// Ways to spoil real output. Noise alone would never get past a reader's first pattern.
import fc from 'fast-check';
import { FixbookError } from '../../../../engine/errors/fixbook-error.ts';
import type { Finding } from '../../../../sdk/finding.ts';

export type Damage = (text: string) => string;

/** `SEED=1 RUNS=20 npx vitest run readers` searches elsewhere, and twenty times as long. */
export const seeded = (runs: number) => ({
  seed: Number(process.env.SEED ?? 13),
  numRuns: runs * Number(process.env.RUNS ?? 1),
});

const STEPS = 1000;
/** A place in a text, from its start up to but not including its end. Unbiased, or most would be at either end. */
export const share = fc.noBias(fc.nat(STEPS - 1)).map((step) => step / STEPS);
const at = (part: number, { length }: { length: number }): number => Math.floor(part * length);

export const exitCode = fc.constantFrom(0, 1, 2, 3, 5, 101, 127, 137, 255, null);
export const noise = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.json({ maxDepth: 2 }),
  fc.constantFrom('', '\n', '\r', '\0', '"', '\\', '\n{', '\n[', '}', ':', ' ', '\x1b[', '%', '../', '9'.repeat(400)),
  fc.constantFrom('__proto__', 'constructor', '\n{"toString":1}\n', '\nnull\n', '\n[null]\n', 'x'.repeat(300)),
);
const oddValue = fc.constantFrom<unknown>(
  null,
  true,
  -1,
  0.5,
  '',
  '\0',
  'constructor',
  [],
  [null],
  {},
  { toString: 1 },
);

export const cutAt =
  (part: number): Damage =>
  (text) =>
    text.slice(0, at(part, text.trimEnd()));

/** The value of a key in JSON, up to the end of a list or map that holds no other. */
const VALUE = /(?<=": ?)(?:"(?:[^"\\]|\\.)*"|[\w.-]+|\[[^[\]]*\]|\{[^{}]*\})/g;

function replacing(pattern: RegExp, part: number, replacement: string): Damage {
  return (text) => {
    const matches = [...text.matchAll(pattern)];
    const match = matches[at(part, matches)];
    return match ? text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length) : text;
  };
}

const oneDamage: fc.Arbitrary<Damage> = fc.oneof(
  share.map(cutAt),
  share.map((part) => (text: string) => text.slice(at(part, text))),
  fc.tuple(share, noise).map(([part, added]) => replacing(/\w+/g, part, added)),
  fc.tuple(share, noise).map(([part, added]) => replacing(/.*\n/g, part, added)),
  // Still JSON, but of another shape, as from another version of the tool.
  { weight: 4, arbitrary: fc.tuple(share, oddValue).map(([part, odd]) => replacing(VALUE, part, JSON.stringify(odd))) },
  { weight: 2, arbitrary: share.map((part) => replacing(/"\w+"(?=:)/g, part, '"other"')) },
);

export const damage: fc.Arbitrary<Damage> = fc
  .array(oneDamage, { minLength: 1, maxLength: 3 })
  .map((all) => (text) => all.reduce((spoiled, one) => one(spoiled), text));

/** What a reader gave, or null when it refused with an error that is meant for the user. */
export async function unlessRefused<Result>(read: () => Result | Promise<Result>): Promise<Result | null> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof FixbookError && error.message !== '') return null;
    throw error;
  }
}

export function isWhole({ tool, message, file = '', code = '', line = 0, column = 0 }: Finding): boolean {
  return (
    [tool, message, file, code].every((text) => typeof text === 'string') &&
    [line, column].every((place) => typeof place === 'number')
  );
}
