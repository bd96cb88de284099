import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { functions } from '../../../engine/expressions/functions.js';
import { macros } from '../../../engine/expressions/macros.js';
import { checkout } from '../../support/project.js';

test("the manual's table of functions is current; vitest --update rewrites it", async () => {
  const rows = [
    ...[...macros].map(([name, { description }]) => [`list.${name}(x, body)`, description]),
    ...[...functions.values()].map(({ signature, description }) => [signature, description]),
  ].map(([signature, description]) => `| \`${signature.replaceAll('|', '\\|')}\` | ${description} |\n`);
  const file = join(checkout, 'docs/language.md');
  const [before, written, after] = readFileSync(file, 'utf8').split(/<!-- \/?functions -->/);
  const table = `\n| Function | Gives |\n|---|---|\n${rows.join('')}`;
  // The formatter pads the columns.
  const unpadded = (text) =>
    text
      .replace(/ *\| */g, '|')
      .replace(/-{3,}/g, '---')
      .trim();
  const current = unpadded(written) === unpadded(table) ? written : table;
  await expect(`${before}<!-- functions -->${current}<!-- /functions -->${after}`).toMatchFileSnapshot(file);
});
