// What the manifests and the installed packages say of an import that does not resolve.
import { readdirSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { type Diagnostic, disk, keysIn, own, parsing, setup } from '../../../sdk/index.js';
import { DEPENDENCY_SECTIONS } from '../plan/packages.js';
import { dependenciesOf } from '../plan/python-dependencies.js';

type Unresolved = Diagnostic['unresolved'];

const JAVASCRIPT_CODES = ['TS2307', 'TS2688', 'TS2792', 'TS2882', 'TS7016'];
const PYTHON_CODES = ['unresolved-import', 'import-not-found', 'reportMissingImports'];
/** Well-known modules whose package has quite another name. */
const DISTRIBUTIONS = {
  PIL: 'pillow',
  bs4: 'beautifulsoup4',
  cv2: 'opencv',
  sklearn: 'scikit-learn',
  attr: 'attrs',
  git: 'gitpython',
};
const NAME = /['"`]([^'"`\s]+)['"`]/;
const AT_RUN_TIME = /(?:Cannot find (?:module|package)|Failed to resolve import|(No module named)) ['"]([^'"\s]+)['"]/;

function inJavascript(specifier: string, folders: readonly string[], isTypes: boolean): Unresolved {
  const name = isBuiltin(specifier) ? 'node' : (/^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? specifier);
  const names = [name, `@types/${name.replace(/^@(.*)\//, '$1__')}`];
  const manifests = folders.filter((one) => setup.hasAny(one, ['package.json']));
  const declared = names.filter((one) =>
    manifests.some((at) => DEPENDENCY_SECTIONS.some((section) => setup.manifestKeys(at, section).includes(one))),
  );
  const isInstalled = (one: string): boolean =>
    setup.foldersUpFrom(folders[0] ?? '/').some((at) => setup.hasAny(at, [`node_modules/${one}`, '.pnp.cjs']));
  const absent = declared.find((one) => !isInstalled(one));
  if (absent) return { name: absent, cause: 'not_installed' };
  if (/^[./]/.test(specifier) || declared.length > 0 || isInstalled(name) || isAlias(specifier, folders))
    return { name: specifier, cause: 'code' };
  return manifests.length > 0 && !isTypes ? { name, cause: 'undeclared' } : undefined;
}

function isAlias(specifier: string, folders: readonly string[]): boolean {
  return folders.some((one) =>
    entriesOf(one)
      .filter((name) => /^[jt]sconfig.*\.json$/.test(name))
      .some((name) =>
        keysIn(setup.compilerOption(join(one, name), 'paths')).some(
          (key) => key !== '*' && (key.endsWith('*') ? specifier.startsWith(key.slice(0, -1)) : key === specifier),
        ),
      ),
  );
}

const entriesOf = (folder: string): string[] => parsing.unlessItFails(() => readdirSync(folder)) ?? [];

/** A manifest that does not parse says nothing, and is its own tool's to report. */
const declaredIn = (folder: string): string[] => parsing.unlessItFails(() => dependenciesOf(folder)) ?? [];

/** A distribution need not have its module's name, as PyYAML has not, so a name that holds the other counts. */
function inPython(module: string, folders: readonly string[]): Unresolved {
  const [top = ''] = module.split('.');
  const installed = folders
    .flatMap(setup.virtualEnvironments)
    .slice(0, 1)
    .flatMap((environment) =>
      entriesOf(join(environment, 'lib')).flatMap((python) =>
        entriesOf(join(environment, 'lib', python, 'site-packages')),
      ),
    );
  const isOwn = top === '' || folders.some((one) => setup.hasAny(one, [top, `${top}.py`, `src/${top}`]));
  if (isOwn || installed.includes(top) || installed.includes(`${top}.py`)) return { name: module, cause: 'code' };
  const declared = folders.flatMap(declaredIn);
  const records = installed
    .filter((entry) => entry.endsWith('.dist-info'))
    .map((entry) => setup.pythonName(entry.split('-', 1).join('')));
  const absent = declared.filter((name) => !records.includes(name));
  const wanted = own(DISTRIBUTIONS, top) ?? setup.pythonName(top);
  const name =
    absent.find((one) => one === wanted) ??
    absent.find((one) => one.split('-').some((part) => part.replace(/^py|py$|\d$/, '') === wanted || part === wanted));
  if (name) return { name, cause: 'not_installed' };
  return { name: top, cause: 'undeclared' };
}

/** Sets `unresolved` on each diagnostic that is about such an import. */
export function explainImports(diagnostics: readonly Diagnostic[], root: string): void {
  const known = new Map<string, Unresolved>();
  const top = setup.foldersUpToRepository(root).at(-1) ?? root;
  for (const diagnostic of diagnostics) {
    const { kind, code, file, message } = diagnostic;
    const thrown = kind === 'collection' || kind === 'test' ? AT_RUN_TIME.exec(message) : null;
    const isPython = PYTHON_CODES.includes(code) || thrown?.[1] !== undefined;
    const name = thrown?.[2] ?? (isPython || JAVASCRIPT_CODES.includes(code) ? NAME.exec(message)?.[1] : undefined);
    if (name === undefined) continue;
    const folder = file === '' ? root : dirname(resolve(root, file));
    const key = `${folder}\0${name}`;
    // From the file's folder up to the top of the project.
    const folders = setup.foldersUpFrom(folder).filter((one) => disk.contains(top, one));
    if (!known.has(key))
      known.set(key, isPython ? inPython(name, folders) : inJavascript(name, folders, code === 'TS2688'));
    const unresolved = known.get(key);
    if (unresolved) diagnostic.unresolved = unresolved;
  }
}
