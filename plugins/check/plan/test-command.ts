import { join } from 'node:path';
import { foldersUpToRepository, hasAny, hasPyprojectSection, manifestIn, textAt, textOf } from '../../../sdk/index.js';

const LOCK_FILES = {
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
};
const PLACEHOLDER = /^echo\s+["']?Error: no test specified/;
const PYTHON_DEPENDENCY_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'requirements-dev.txt'];

/** The command that runs a project's tests, judged from its files alone, or null when nothing says. */
export function detectTestCommand(root: string): string | null {
  const script = scriptCommand(root, 'test');
  if (script) return script;
  if (usesPytest(root)) return 'pytest';
  if (hasAny(root, ['go.mod'])) return 'go test ./...';
  return hasAny(root, ['Cargo.toml']) ? 'cargo test' : null;
}

/** The command for a script of package.json, or null when it has no such script. */
export function scriptCommand(root: string, name: string): string | null {
  const script = textAt(manifestIn(root), 'scripts', name).trim();
  if (script === '' || PLACEHOLDER.test(script)) return null;
  const manager = packageManagerOf(root);
  // `bun test` is Bun's own runner, and not the script.
  return name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`;
}

/** A workspace's packages share the lock file at its top. `packageManager` settles it where there are two. */
export function packageManagerOf(root: string): string {
  const managers = Object.entries(LOCK_FILES);
  for (const folder of foldersUpToRepository(root)) {
    const declared = textAt(manifestIn(folder), 'packageManager').split('@')[0];
    const found = managers.find(([name]) => name === declared) ?? managers.find(([, files]) => hasAny(folder, files));
    if (found) return found[0];
  }
  return 'npm';
}

function usesPytest(root: string): boolean {
  const mentions = (file: string): boolean => /^[^#\n]*\bpytest\b/m.test(textOf(join(root, file)));
  return (
    hasAny(root, [
      'pytest.ini',
      '.pytest.ini',
      'pytest.toml',
      'conftest.py',
      'tests/conftest.py',
      'test/conftest.py',
    ]) ||
    hasPyprojectSection(root, 'pytest') ||
    [...PYTHON_DEPENDENCY_FILES, 'tox.ini'].some(mentions)
  );
}
