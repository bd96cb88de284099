import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { checkout, folder } from '../support/project.ts';

test('the example procedures pass their scenarios, which reach every rule', async () => {
  const files = ['systematic-debugging', 'npm-package-updates'].map((name) =>
    join(checkout, 'examples/procedures', name, `${name}.yaml`),
  );
  const { exit, stdout } = await fixbook(folder(), ['test', ...files, '--min-coverage', '100']);
  expect(exit, stdout).toBe(0);
  expect(stdout).toMatch(/systematic-debugging: \d+ of \d+ rules fired \(100%\)/);
  expect(stdout).toMatch(/npm-package-updates: \d+ of \d+ rules fired \(100%\)/);
});
