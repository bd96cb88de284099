// Importing this puts the programs that scripts/setup-tools.js got on PATH.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'vitest';
import { checkout } from './project.js';

const bin = join(checkout, '.tools/bin');
process.env.PATH = `${bin}${delimiter}${process.env.PATH}`;

/** A `test` for cases that run outside programs. Without one it skips and says why, or fails under CI=true. */
export function needs(...programs) {
  // Only the set-up script's links count, since it has seen those run.
  const missing = programs.filter((name) => !existsSync(join(bin, name)));
  return missing.length === 0 ? test : lacking(`needs ${missing.join(', ')}: run node scripts/setup-tools.js`);
}

export function lacking(reason) {
  return test.extend({
    programs: [
      async ({ skip }) => {
        if (process.env.CI === 'true') throw new Error(`This test ${reason}`);
        console.warn(`Skipped: ${reason}`);
        skip(reason);
      },
      { auto: true },
    ],
  });
}
