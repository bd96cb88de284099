import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { evaluateAt } from '../../../runtime/workbench/evaluate-on-run.js';
import { checkout } from '../../support/project.js';

test('`fixbook eval` gives what the table of differences from standard CEL says', async () => {
  const manual = readFileSync(join(checkout, 'docs/language.md'), 'utf8');
  const section = manual.split('### Differences from standard CEL')[1].split('\n#')[0];
  const lines = section.split('\n').filter((line) => line.startsWith('|'));
  const rows = lines.slice(2).map((line) => line.split(/ *(?<!\\)\| */));
  expect(rows.length).toBeGreaterThan(10);
  for (const [, , example, standard, ours] of rows) {
    const given = await evaluateAt(example.slice(1, -1).replaceAll('\\|', '|'), undefined).then(
      ({ value }) => `\`${JSON.stringify(value)}\``,
      (error) => (error instanceof FixbookError ? 'An error' : Promise.reject(error)),
    );
    expect(given, example).toBe(ours);
    expect(given, example).not.toBe(standard);
  }
});
