import { join, posix } from 'node:path';
import fastGlob from 'fast-glob';
import type { Node, Parser } from 'web-tree-sitter';
import { groupBy, setup } from '../../../../../sdk/index.js';
import { type Import, importsIn, joined } from './python-imports.js';
import { type Definition, type Loading, loadingOf } from './python-loading.js';
import { type Mentions, mentionsIn } from './python-mentions.js';

export type Module = Loading & { readonly imports: readonly Import[] };

/** Where a name comes from: a definition in the project, or else its full name, such as `typing.Generic`. */
export type Origin = { readonly file: string; readonly name: string; readonly definition: Definition } | string;

const NOT_OURS = ['**/{node_modules,site-packages,__pycache__}/**', '**/.*/**'];

/** `a/b` for `a/b.py` and `a/b/__init__.py`. */
export const modulePathOf = (file: string): string => file.replace(/(^|\/)__init__\.pyi?$|\.pyi?$/, '');
export const stemOf = (file: string): string => posix.basename(modulePathOf(file));
export const isBelow = (folder: string, path: string): boolean => folder === '.' || path.startsWith(`${folder}/`);

/** A project's Python files, by their paths from its root. Each is read, and parsed, only when it is asked about. */
export class PythonProject {
  readonly files: readonly string[];
  readonly #byStem: ReadonlyMap<string, string[]>;
  readonly #packages: ReadonlySet<string>;
  readonly #texts = new Map<string, string>();
  readonly #modules = new Map<string, Module>();
  readonly #mentions = new Map<string, Mentions>();
  readonly #resolved = new Map<string, string[]>();

  constructor(
    private readonly root: string,
    private readonly parser: Parser,
  ) {
    const options = { cwd: root, ignore: NOT_OURS, followSymbolicLinks: false, suppressErrors: true };
    this.files = fastGlob.sync('**/*.{py,pyi}', options).sort();
    this.#byStem = groupBy(this.files, stemOf);
    this.#packages = new Set(this.files.filter((file) => file.endsWith('/__init__.py')).map(modulePathOf));
  }

  text(file: string): string {
    return cached(this.#texts, file, () => setup.textOf(join(this.root, file)));
  }

  module(file: string): Module {
    const read = (root: Node): Module => ({ ...loadingOf(root), imports: importsIn(root) });
    return cached(this.#modules, file, () => this.parse(this.text(file), read));
  }

  mentions(file: string): Mentions {
    return cached(this.#mentions, file, () => this.parse(this.text(file), mentionsIn));
  }

  parse<Facts>(text: string, read: (root: Node) => Facts): Facts {
    const tree = this.parser.parse(text);
    if (!tree) throw new Error('The Python parser has no language.');
    try {
      return read(tree.rootNode);
    } finally {
      tree.delete();
    }
  }

  /** The files that a module's dotted name may mean in `importer`. None when it is not the project's. */
  resolve(importer: string, module: string): string[] {
    const folder = posix.dirname(importer);
    return cached(this.#resolved, `${folder}\0${module}`, () => {
      const dots = module.search(/[^.]|$/);
      const path = module.slice(dots).replaceAll('.', '/');
      if (dots === 0) return this.#onSearchPath(folder, path);
      const wanted = posix.join(folder, '../'.repeat(dots - 1), path || '.').replace(/\/$|^\.\/?$/, '');
      return this.#byStem.get(posix.basename(wanted))?.filter((file) => modulePathOf(file) === wanted) ?? [];
    });
  }

  /** Follows a dotted name that is used in `file` through the imports that lead to it. */
  origin(file: string, dotted: string, seen = new Set<string>()): Origin {
    const [name = '', ...rest] = dotted.split('.');
    const unknown = `builtins.${dotted}`;
    if (seen.has(`${file} ${name}`)) return unknown;
    seen.add(`${file} ${name}`);
    const { definitions, imports } = this.module(file);
    const definition = definitions.get(name);
    const bound = imports.find((one) => one.isGlobal && one.name === name);
    if (bound) return this.originOfImport(file, [bound.meaning, ...rest].join('.'), seen);
    if (definition) return { file, name, definition };
    const starred = imports.filter((one) => one.name === '*');
    const origins = starred.map(({ from }) => this.originOfImport(file, joined(from, dotted), seen));
    return origins.find((origin) => typeof origin !== 'string') ?? unknown;
  }

  originOfImport(importer: string, target: string, seen = new Set<string>()): Origin {
    for (const [module, rest] of splitsOf(target).toReversed()) {
      const [file] = this.resolve(importer, module);
      if (file === undefined) continue;
      const origin = rest === '' ? target : this.origin(file, rest, seen);
      return origin === `builtins.${rest}` ? target : origin;
    }
    return target;
  }

  /** `sys.path` is not known, so any folder that is no package may be on it, and those above the importer come first. */
  #onSearchPath(folder: string, path: string): string[] {
    const found = (this.#byStem.get(posix.basename(path)) ?? []).flatMap((file) => {
      const whole = `./${modulePathOf(file)}`;
      const base = posix.normalize(whole.slice(0, -path.length - 1));
      return whole.endsWith(`/${path}`) && (base === folder || !this.#packages.has(base)) ? { file, base } : [];
    });
    const near = found.filter(({ base }) => isBelow(base, `${folder}/`));
    return (near.length > 0 ? near : found).map(({ file }) => file);
  }
}

/** Each way to cut a dotted name into a module and the rest, the shortest module first. */
export function splitsOf(target: string): [module: string, rest: string][] {
  const dots = target.slice(0, target.search(/[^.]|$/));
  const parts = target.slice(dots.length).split('.');
  return Array.from({ length: parts.length + 1 }, (_, cut): [string, string] => [
    dots + parts.slice(0, cut).join('.'),
    parts.slice(cut).join('.'),
  ]).filter(([module]) => module !== '');
}

export function cached<Value>(map: Map<string, Value>, key: string, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}
