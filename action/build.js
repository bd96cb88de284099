// Bundles the action into dist/action.js. It takes the library from beside it, so scripts/build.js comes first.
import { build } from 'esbuild';

const BUILT = { '../runtime/index.js': './index.js', '../../sdk/index.js': './plugin.js' };

await build({
  entryPoints: { action: 'action/main.ts' },
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  logLevel: 'warning',
  plugins: [
    {
      name: 'built',
      setup: ({ onResolve }) =>
        onResolve({ filter: /index\.js$/ }, ({ path }) => BUILT[path] && { path: BUILT[path], external: true }),
    },
  ],
});
