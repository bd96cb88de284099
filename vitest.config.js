import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['**/fixtures/**', '**/node_modules/**'],
    setupFiles: ['test/support/isolate.ts'],
    // Tests mostly wait for child processes, so it takes more workers than cores to keep the cores busy.
    maxWorkers: availableParallelism() + 1,
    // Generous, because real compilers run on small CI machines. No test asserts on time.
    testTimeout: 180_000,
    hookTimeout: 120_000,
  },
});
