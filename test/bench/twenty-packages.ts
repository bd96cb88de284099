// A product's monorepo: foundations, libraries, features and apps. Packages import one another's source.

/** What each depends on. All lead to the first. */
export const MEMBERS: Readonly<Record<string, readonly string[]>> = {
  core: [],
  config: ['core'],
  logger: ['core'],
  schema: ['core'],
  i18n: ['core'],
  db: ['config', 'logger', 'schema'],
  http: ['config', 'logger'],
  ui: ['i18n'],
  auth: ['db', 'http'],
  mail: ['config', 'i18n'],
  client: ['http', 'schema'],
  billing: ['auth', 'db', 'mail'],
  search: ['db'],
  forms: ['ui', 'schema'],
  api: ['auth', 'billing', 'search'],
  worker: ['billing', 'mail', 'search'],
  web: ['client', 'forms', 'ui'],
  admin: ['client', 'forms', 'auth'],
  cli: ['client', 'config'],
  docs: ['ui'],
};

const PARTS = 20;
const COMPILER_OPTIONS = {
  strict: true,
  target: 'es2022',
  lib: ['es2022'],
  module: 'esnext',
  moduleResolution: 'bundler',
  types: [],
  skipLibCheck: true,
};

function part(name: string, index: number): string {
  const others = MEMBERS[name];
  return `${others.map((other) => `import { ${other}${index} } from '@x/${other}';\n`).join('')}
interface Entry<Value> { readonly id: string; readonly value: Value; readonly tags: readonly string[] }

export function ${name}${index}<Value>(entries: readonly Entry<Value>[]): Map<string, Value[]> {
  const groups = new Map<string, Value[]>([${others.map((other) => `...${other}${index}(entries)`).join(', ')}]);
  for (const { value, tags } of entries.filter(({ id }) => id !== '')) {
    for (const tag of tags) groups.set(tag, [...(groups.get(tag) ?? []), value]);
  }
  return groups;
}
`;
}

export function workspaceFiles(): Record<string, string> {
  const indexes = Array.from({ length: PARTS }, (_, index) => index);
  const members = Object.entries(MEMBERS).flatMap(([name, others]) => {
    const manifest = {
      name: `@x/${name}`,
      exports: './src/index.ts',
      scripts: { typecheck: 'tsc --noEmit' },
      dependencies: Object.fromEntries(others.map((other) => [`@x/${other}`, '*'])),
    };
    return [
      ['package.json', JSON.stringify(manifest)],
      ['tsconfig.json', JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: ['src'] })],
      ['src/index.ts', indexes.map((index) => `export * from './part${index}';\n`).join('')],
      ...indexes.map((index) => [`src/part${index}.ts`, part(name, index)]),
    ].map(([path, text]) => [`packages/${name}/${path}`, text]);
  });
  const top = { workspaces: ['packages/*'], scripts: { typecheck: 'npm run typecheck --workspaces' } };
  return { 'package.json': JSON.stringify(top), ...Object.fromEntries(members) };
}
