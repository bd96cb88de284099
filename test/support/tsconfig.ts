/** A small standard library keeps tsc quick. */
export const tsconfig = (options = {}, rest = {}) =>
  JSON.stringify({
    compilerOptions: { strict: true, types: [], lib: ['es5'], skipLibCheck: true, ...options },
    ...rest,
  });
