import { arch, release, type } from 'node:os';
import { basename, join } from 'node:path';
import type { Shape } from '../../sdk/index.js';
import { defineAction, inputOf, outputOf, setup, text, textAt } from '../../sdk/index.js';

const installedSchema = outputOf({ name: text('As the project names it.'), version: text('As installed.') });
type Installed = Shape<typeof installedSchema>;

export const environmentAction = defineAction({
  description: "Reports the system, and the installed versions of the project's direct dependencies.",
  effect: 'read',
  input: inputOf({}),
  output: outputOf({
    os: text('The operating system, its release and the processor.'),
    node: text('The version of Node.js.'),
    packages: {
      type: 'array',
      description: 'From node_modules and the Python environment. Those not installed are left out.',
      items: installedSchema,
    },
  }),
  standIn: { os: 'unknown', node: 'unknown', packages: [] },
  run: async (_input, { root }) => ({
    os: `${type()} ${release()} ${arch()}`,
    node: process.versions.node,
    packages: [...npmPackages(root), ...(await pythonPackages(root))],
  }),
});

function npmPackages(root: string): Installed[] {
  const sections = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
  const names = new Set(sections.flatMap((section) => setup.manifestKeys(root, section)));
  return [...names].sort().flatMap((name) => {
    if (name.includes('..')) return [];
    const versions = setup
      .foldersUpFrom(root)
      .map((folder) => textAt(setup.manifestIn(join(folder, 'node_modules', name)), 'version'));
    const version = versions.find(Boolean);
    return version ? [{ name, version }] : [];
  });
}

/** Those distributions in the environment whose names start a requirement in the project's files. */
async function pythonPackages(root: string): Promise<Installed[]> {
  const [environment] = setup.virtualEnvironments(root);
  if (!environment) return [];
  const { default: glob } = await import('fast-glob');
  const lists = await glob(['pyproject.toml', 'requirements*.txt'], { cwd: root, absolute: true });
  const requirements = lists.flatMap((path) => setup.textOf(path).match(/(?<=^|[[,]\s*["']|^\s+["'])[\w.-]+/gm) ?? []);
  const required = new Set(requirements.map(setup.pythonName));
  const records = await glob('lib/*/site-packages/*.dist-info', { cwd: environment, onlyDirectories: true });
  return records.sort().flatMap((record) => {
    const [name = '', version = ''] = basename(record, '.dist-info').split('-');
    return required.has(setup.pythonName(name)) ? [{ name: setup.pythonName(name), version }] : [];
  });
}
