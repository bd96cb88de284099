import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { FixbookError, isMap, type Json, setup } from '../../../sdk/index.js';

/** Where TOML files list dependencies, as a list of requirements or as a table keyed by name. `*` is every key. */
const TOML_PLACES: Record<string, readonly string[]> = {
  'pyproject.toml': [
    'project.dependencies',
    'project.optional-dependencies.*',
    'dependency-groups.*',
    'tool.poetry.dependencies',
    'tool.poetry.dev-dependencies',
    'tool.poetry.group.*.dependencies',
    'tool.pdm.dev-dependencies.*',
    'tool.uv.dev-dependencies',
  ],
  Pipfile: ['packages', 'dev-packages'],
};
const REQUIREMENT = /^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[[(<>=!~;@#\\])/;

/** The packages that a project declares, by their normalised names (PEP 503). */
export function dependenciesOf(root: string): string[] {
  const requirements = [
    ...Object.entries(TOML_PLACES).flatMap(([file, places]) => inToml(root, file, places)),
    ...requirementFiles(root).flatMap((file) => setup.textOf(join(root, file)).split('\n')),
    ...inSetupCfg(setup.textOf(join(root, 'setup.cfg'))),
    ...inSetupPy(setup.textOf(join(root, 'setup.py'))),
  ];
  const names = requirements.flatMap((requirement) => REQUIREMENT.exec(requirement)?.[1] ?? []);
  return [...new Set(names.map(setup.pythonName))].sort();
}

function requirementFiles(root: string): string[] {
  const folder = join(root, 'requirements');
  const inFolder = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  const files = [...readdirSync(root), ...inFolder.map((name) => `requirements/${name}`)];
  return files.filter((file) => /requirements.*\.(txt|in)$/.test(file));
}

function inToml(root: string, file: string, places: readonly string[]): string[] {
  try {
    // Through JSON, since the parser's tables and dates are not plain values.
    const document: Json = JSON.parse(JSON.stringify(parse(setup.textOf(join(root, file)))));
    return places
      .flatMap((place) => place.split('.').reduce(childrenNamed, [document]))
      .flatMap((value) => (isMap(value) ? Object.keys(value) : [value].flat()))
      .filter((requirement) => typeof requirement === 'string');
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const message = `${file}:${error.line}:${error.column}: ${error.message.split('\n')[0]}.`;
    throw new FixbookError('bad-toml', message, { hint: 'Mend the file: the checkers read it too.' });
  }
}

function childrenNamed(parents: Json[], key: string): Json[] {
  const entries = parents.filter(isMap).flatMap((parent) => Object.entries(parent));
  return entries.filter(([name]) => key === '*' || name === key).map(([, value]) => value);
}

function inSetupCfg(text: string): string[] {
  const required = /^install_requires\s*=(.*(?:\n+[ \t].*)*)/m.exec(text)?.[1] ?? '';
  const extras = /^\[options\.extras_require\]((?:\n(?!\[).*)*)/m.exec(text)?.[1] ?? '';
  return `${required}\n${extras.replace(/^\S[^=\n]*=/gm, '')}`.split('\n');
}

/** Only a literal list can be read without running the file. */
function inSetupPy(text: string): string[] {
  const list = /\binstall_requires\s*=\s*\[((?:"[^"\n]*"|'[^'\n]*'|#.*\n|[^\]"'#])*)\]/i.exec(text)?.[1] ?? '';
  return [...list.matchAll(/#.*|(["'])(.*?)\1/g)].flatMap((match) => match[2] ?? []);
}
