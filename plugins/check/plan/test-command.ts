import { setup, type Tool, textAt } from '../../../sdk/index.js';

const LOCK_FILES = {
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
};
const PLACEHOLDER = /^echo\s+["']?Error: no test specified/;

/** The command that runs a project's tests, judged from its files alone, or null when nothing says. */
export function detectTestCommand(root: string, tools: readonly Tool[]): string | null {
  const script = scriptCommand(root, 'test');
  if (script) return script;
  if (tools.some((tool) => tool.name === 'pytest' && tool.isConfigured(root))) return 'pytest';
  if (setup.hasAny(root, ['go.mod'])) return 'go test ./...';
  return setup.hasAny(root, ['Cargo.toml']) ? 'cargo test' : null;
}

/** The command for a script of package.json, or null when it has no such script. */
export function scriptCommand(root: string, name: string): string | null {
  const script = setup.scriptIn(root, name);
  if (script === '' || PLACEHOLDER.test(script)) return null;
  const manager = packageManagerOf(root);
  // `bun test` is Bun's own runner, and not the script.
  return name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`;
}

/** A workspace's packages share the lock file at its top. `packageManager` settles it where there are two. */
export function packageManagerOf(root: string): string {
  const managers = Object.entries(LOCK_FILES);
  for (const folder of setup.foldersUpToRepository(root)) {
    const declared = textAt(setup.manifestIn(folder), 'packageManager').split('@')[0];
    const found =
      managers.find(([name]) => name === declared) ?? managers.find(([, files]) => setup.hasAny(folder, files));
    if (found) return found[0];
  }
  return 'npm';
}
