import { sep } from 'node:path';
import { asFixbookError } from '../errors/fixbook-error.js';
import type { Problems } from '../errors/problem.js';
import { type Shelf, TYPE_FILES } from '../playbook/shelf.js';
import { child, entriesOf, type Located } from '../source/located.js';
import { readYaml } from '../source/read-yaml.js';

/** The named types that playbooks share: each file in a `types` folder is a map of them. A file is read when it is needed. */
export class TypeFiles {
  readonly #read = new Map<string, Located | undefined>();
  #shelved: readonly string[] | undefined;

  constructor(
    private readonly shelf: Shelf,
    private readonly problems: Problems,
  ) {}

  /** The nearest file that has the name wins, so a project's types never change what a built-in playbook means. */
  find(name: string, from: string, searched: (file: Located) => void): Located | undefined {
    for (const file of this.#nearestFirst(from)) {
      const types = this.#typesIn(file);
      if (types) searched(types);
      if (child(types, name)) return child(types, name);
    }
    return undefined;
  }

  names(from: string): string[] {
    return this.#nearestFirst(from).flatMap((file) => [...entriesOf(this.#typesIn(file)).keys()]);
  }

  #nearestFirst(from: string): string[] {
    this.#shelved ??= this.shelf.find(TYPE_FILES, '');
    const steps = from.split(sep);
    const shared = (file: string): number =>
      file === from ? steps.length : file.split(sep).findIndex((step, index) => step !== steps[index]);
    const files = new Set([...this.shelf.find(TYPE_FILES, from), ...this.#shelved]);
    return [...files].sort((one, other) => shared(other) - shared(one));
  }

  #typesIn(file: string): Located | undefined {
    if (!this.#read.has(file)) this.#read.set(file, this.#parse(file));
    return this.#read.get(file);
  }

  #parse(file: string): Located | undefined {
    try {
      const types = readYaml(file, this.shelf.read(file), this.problems);
      if (types && types.value !== null && !(types.value instanceof Map)) {
        const hint = 'Write each as Name: <type>.';
        this.problems.error(types.span, 'wrong-type', 'A file of types is a map of them, by name.', hint);
      }
      return types;
    } catch (error) {
      const [problem] = asFixbookError(error).problems;
      if (!problem) throw error;
      this.problems.add(problem);
      return undefined;
    }
  }
}
