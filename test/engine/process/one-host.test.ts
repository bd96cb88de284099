import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { checkout } from '../../support/project.js';

const OF_THE_SYSTEM = /\/proc\b|\/bin\/sh\b|child_process|'execa'|\['(ba)?sh', '-/;

test('nothing outside host/ starts a process, names a shell to start, or reads /proc', () => {
  const files = glob.sync(['{engine,workspace,sdk,plugins,runtime,cli}/**/*.ts', 'bin/*'], { cwd: checkout });
  expect(files.length).toBeGreaterThan(500);
  expect(files.filter((file) => OF_THE_SYSTEM.test(readFileSync(join(checkout, file), 'utf8')))).toEqual([]);
});
