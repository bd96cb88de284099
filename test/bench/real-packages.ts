import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { checkout } from './measuring.js';

// Published packages that ship their TypeScript. `exercise` runs against the emitted code, as `library`.
export const PACKAGES = [
  {
    name: 'rxjs',
    version: '7.8.2',
    entry: 'index.js',
    // An unused local variable, which no default fix may remove.
    unfixable: ['src/internal/operators/windowCount.ts TS6133'],
    exercise: `
      const { firstValueFrom, interval, map, take, toArray, BehaviorSubject } = library;
      assert.deepEqual(await firstValueFrom(interval(1).pipe(map((n) => n * 2), take(3), toArray())), [0, 2, 4]);
      assert.equal(await firstValueFrom(new BehaviorSubject('held')), 'held');`,
  },
  {
    name: 'immer',
    version: '10.1.3',
    entry: 'immer.js',
    unfixable: [],
    exercise: `
      library.enableMapSet();
      library.enablePatches();
      const base = { list: [1], map: new Map() };
      const [next, patches] = library.produceWithPatches(base, (draft) => {
        draft.list.push(2);
        draft.map.set('a', 1);
      });
      assert.deepEqual([base.list, next.list, next.map.get('a')], [[1], [1, 2], 1]);
      assert.deepEqual(library.applyPatches(base, patches), next);`,
  },
  {
    name: '@tanstack/query-core',
    version: '5.90.2',
    entry: 'index.js',
    unfixable: [],
    exercise: `
      const client = new library.QueryClient();
      assert.equal(await client.fetchQuery({ queryKey: ['answer'], queryFn: async () => 42 }), 42);
      assert.equal(client.getQueryData(['answer']), 42);
      client.clear();`,
  },
];

export const COMPILER_OPTIONS = {
  strict: true,
  target: 'es2022',
  useDefineForClassFields: false,
  types: ['node'],
  skipLibCheck: true,
  rootDir: 'src',
  outDir: 'out',
  // The stricter options. Under nodenext every relative import needs its extension.
  module: 'nodenext',
  verbatimModuleSyntax: true,
  noImplicitOverride: true,
  noUnusedLocals: true,
  noPropertyAccessFromIndexSignature: true,
};

/** The folder of a published package, which is fetched once. */
export function fetchPackage(spec: string): string {
  const cwd = join(checkout, '.tools/packages', spec.replace('/', '-'));
  if (!existsSync(join(cwd, 'package'))) {
    mkdirSync(cwd, { recursive: true });
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: process.env.CERTIFICATES_FOR_NPM };
    const archive = execFileSync('npm', ['pack', '--silent', spec], { cwd, env, encoding: 'utf8' }).trim();
    execFileSync('tar', ['-xzf', archive], { cwd });
  }
  return join(cwd, 'package');
}
