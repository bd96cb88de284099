// What a package's files say of its type checker and its Python version.
import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { type Json, setup, textAt, valueAt } from '../../../sdk/index.js';

export const TYPE_CHECKERS = ['ty', 'mypy', 'pyright'] as const;
export type TypeChecker = (typeof TYPE_CHECKERS)[number];

export interface CheckerConfig {
  /** The Python version that it sets, or empty. */
  readonly pythonVersion: string;
  /** It lists what is to be checked. */
  readonly namesFiles: boolean;
  /** It has the checker report on the modules that the checked ones import, too. */
  readonly reportsImported?: boolean;
}

const pyprojectIn = (folder: string): Json | undefined => setup.tomlOf(join(folder, 'pyproject.toml'));
const sectionIn = (folder: string, tool: string): Json | undefined => valueAt(pyprojectIn(folder), 'tool', tool);

/** The `[mypy]` section of an INI file, with only the first line of each value. */
function iniSection(path: string): Json | undefined {
  const section = /^\[mypy\].*((?:\r?\n(?!\[).*)*)/m.exec(setup.textOf(path))?.[1];
  if (section === undefined) return undefined;
  return Object.fromEntries(Array.from(section.matchAll(/^(\w+)[ \t]*[=:][ \t]*(.*)/gm), (line) => line.slice(1)));
}

const READERS: Record<TypeChecker, (folder: string) => CheckerConfig> = {
  ty(folder) {
    const config = setup.tomlOf(join(folder, 'ty.toml')) ?? sectionIn(folder, 'ty');
    return {
      pythonVersion: textAt(config, 'environment', 'python-version'),
      namesFiles: valueAt(config, 'src', 'include') !== undefined,
    };
  },
  mypy(folder) {
    const ini = (name: string): Json | undefined => iniSection(join(folder, name));
    const config = ini('mypy.ini') ?? ini('.mypy.ini') ?? sectionIn(folder, 'mypy') ?? ini('setup.cfg');
    return {
      pythonVersion: String(valueAt(config, 'python_version') ?? '').trim(),
      namesFiles: ['files', 'packages', 'modules'].some((key) => valueAt(config, key) !== undefined),
      reportsImported: ['', 'normal'].includes(textAt(config, 'follow_imports').trim()),
    };
  },
  pyright(folder) {
    const config: Json | undefined =
      parseJsonc(setup.textOf(join(folder, 'pyrightconfig.json'))) ?? sectionIn(folder, 'pyright');
    return { pythonVersion: textAt(config, 'pythonVersion'), namesFiles: valueAt(config, 'include') !== undefined };
  },
};

export const configOf = (checker: TypeChecker, folder: string): CheckerConfig => READERS[checker](folder);

/** The oldest Python that a package says it runs on, such as `3.11`, or empty. */
export function oldestPython(folder: string): string {
  const manifest = pyprojectIn(folder);
  const range =
    textAt(manifest, 'project', 'requires-python') || textAt(manifest, 'tool', 'poetry', 'dependencies', 'python');
  const lowerBound = /(?:^|[,|]|>=?|[=~]=|[~^])\s*(3\.\d+)/.exec(range)?.[1];
  return lowerBound ?? /^(?:[a-z]+[-@]?)?(3\.\d+)/m.exec(setup.textOf(join(folder, '.python-version')))?.[1] ?? '';
}

/** Whether a folder's pyproject.toml describes a package, and does not only list members or hold settings. */
export function isPackage(folder: string): boolean {
  return (valueAt(pyprojectIn(folder), 'project') ?? sectionIn(folder, 'poetry')) !== undefined;
}
