import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['**/fixtures/**', '**/node_modules/**'],
    setupFiles: ['test/support/isolate.ts'],
    // Generous, because real compilers run on small CI machines. No test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
