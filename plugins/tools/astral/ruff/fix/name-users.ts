import { posix } from 'node:path';
import { cached, isBelow, type PythonProject, splitsOf, stemOf } from './python-project.js';

/** What the text of a file must hold if it is to take `name` from the module in `file`, by name or by a star. */
function signsOf(file: string, name: string): { byName: RegExp; byStar: RegExp } {
  const stem = stemOf(file).replace(/[^\p{L}\p{N}_]/gu, '.');
  const importing = String.raw`(?:${stem}${isPackage(file) ? String.raw`|\.` : ''})[\s\\]+import[\s\\]*`;
  const earlierNames = String.raw`(?:\((?:#[^\n]*\n|[^#)])*?|(?:.*\\\r?\n)*.*?)`;
  const ways = [
    String.raw`${importing}${earlierNames}(?<!\w)${name}(?!\w)`,
    String.raw`${stem}\s*[.:,]\s*['"]?${name}(?!\w)`,
    String.raw`${stem}\s+as\s[^]*[.'"]${name}(?!\w)`,
  ];
  return { byName: new RegExp(ways.join('|')), byStar: new RegExp(String.raw`${importing}\*`) };
}

const isPackage = (file: string): boolean => posix.basename(file).startsWith('__init__.');

/** Finds the files that take a name from a module. It searches their text first, and parses only the hits. */
export class NameUsers {
  readonly #candidates = new Map<string, string[]>();
  #byStem: ReadonlyMap<string, string[]> | undefined;

  constructor(private readonly project: PythonProject) {}

  /** Who takes `name` from the module in `file`, and how. */
  find(file: string, name: string, seen = new Set([file])): string | undefined {
    const { byName, byStar } = signsOf(file, name);
    for (const other of this.#naming(file).filter((one) => !seen.has(one))) {
      const text = this.project.text(other);
      const isNamed = text.includes(name);
      const use = isNamed && byName.test(text) ? this.#directUse(other, file, name) : undefined;
      if (use) return `${other} ${use}`;
      if (!byStar.test(text)) continue;
      const { imports } = this.project.module(other);
      const hasStar = imports.some((one) => one.name === '*' && this.project.resolve(other, one.from).includes(file));
      if (!hasStar || imports.some((one) => one.name === name && one.block === -1)) continue;
      if (isNamed && this.project.mentions(other).identifiers.has(name)) return `${other} uses it through \`import *\``;
      const further = this.find(other, name, seen.add(other));
      if (further) return further;
    }
    return undefined;
  }

  #directUse(user: string, file: string, name: string): string | undefined {
    const reaches = (dotted: string): boolean =>
      dotted.includes(name) &&
      splitsOf(dotted).some(
        ([module, rest]) => rest.split('.')[0] === name && this.project.resolve(user, module).includes(file),
      );
    const { imports } = this.project.module(user);
    if (imports.some(({ target }) => reaches(target))) return 'imports it from here';
    const { attributes, strings } = this.project.mentions(user);
    const meanings = (dotted: string): string[] =>
      imports
        .filter((one) => dotted.startsWith(`${one.name}.`))
        .map((one) => one.meaning + dotted.slice(one.name.length));
    const read = attributes.find((dotted) => dotted.includes(`.${name}`) && meanings(dotted).some(reaches));
    if (read) return `uses ${read}`;
    const named = strings.find(reaches);
    return named && `names "${named}"`;
  }

  /** The files that may refer to a module. One pass over the project serves every module. */
  #naming(file: string): string[] {
    const { project } = this;
    this.#byStem ??= this.#index();
    const named = this.#byStem.get(stemOf(file)) ?? [];
    if (!isPackage(file)) return named;
    // Inside a package, `from . import name` does not spell the package's name.
    return cached(this.#candidates, file, () => [
      ...new Set([...named, ...project.files.filter((one) => isBelow(posix.dirname(file), one))]),
    ]);
  }

  #index(): Map<string, string[]> {
    const { project } = this;
    const byStem = new Map(project.files.map((file): [string, string[]] => [stemOf(file), []]));
    for (const file of project.files) {
      for (const word of new Set(project.text(file).match(/[\w\u0080-\uffff]+/g))) byStem.get(word)?.push(file);
    }
    return byStem;
  }
}
