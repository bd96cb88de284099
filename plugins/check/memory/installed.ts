// What decides a measurement besides the project's own files.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { type ActionContext, disk, setup } from '../../../sdk/index.js';
import { packagesOf } from '../plan/packages.js';

/** What each package manager writes of what it has installed. */
const RECORDS = ['.package-lock.json', '.pnpm/lock.yaml', '.yarn-integrity', '.yarn-state.yml'];
/** Those that tools run on, and that no tool's name gives away. */
const RUNTIMES = ['node', 'python3', 'go', 'cargo'];

/** A value that changes with the packages and programs in reach. Nothing is run to find out. */
export function installedIn({ root, provided }: ActionContext): unknown {
  const folders = new Set([...setup.foldersUpFrom(root), ...packagesOf(root).map(({ folder }) => folder)]);
  const javascript = [...folders]
    .map((folder) => join(folder, 'node_modules'))
    .filter((folder) => existsSync(folder))
    .map((folder) => [
      readdirSync(folder).filter((name) => !name.startsWith('.')),
      RECORDS.map((name) => setup.textOf(join(folder, name))),
    ]);
  const programs = [...RUNTIMES, ...provided.tools.map(({ name }) => name)].flatMap(
    (name) => setup.locateTool(root, name) ?? [],
  );
  const environments = new Set(programs.filter((path) => path.endsWith('/python3')).map((path) => join(path, '../..')));
  const python = [...environments].map((cwd) =>
    glob.sync('lib/python*/*-packages/*.dist-info', { cwd, onlyFiles: false, suppressErrors: true }).sort(),
  );
  // An install in the project is made anew in CI, and its files' times then say nothing.
  const outside = programs.filter((path) => !disk.contains(root, path)).map((path) => [path, statSync(path).mtimeMs]);
  return [javascript, python, outside];
}
