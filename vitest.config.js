import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['**/fixtures/**', '**/node_modules/**'],
    setupFiles: ['test/support/isolate.ts'],
    // Tests mostly wait for child processes, so the default of one worker fewer than cores would leave one idle.
    maxWorkers: '100%',
    // Generous, because real compilers run on small CI machines. No test asserts on time.
    testTimeout: 180_000,
    hookTimeout: 120_000,
  },
});
