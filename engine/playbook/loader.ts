import { FixbookError } from '../errors/fixbook-error.js';
import type { Problems } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import { child, keySpanOf, type Located } from '../source/located.js';
import { readYaml } from '../source/read-yaml.js';
import { buildPlaybook, nameOfFile } from './build-playbook.js';
import { referenceAt } from './build-state.js';
import { applyOverride } from './override.js';
import type { Playbook, Reference } from './playbook.js';
import { isPath, type Shelf } from './shelf.js';

/** Loads playbooks with what they extend and call, each file once. Mistakes go to `problems`. */
export class Loader {
  readonly #loaded = new Map<string, Playbook | undefined>();

  constructor(
    private readonly shelf: Shelf,
    private readonly problems: Problems,
  ) {}

  /** `reference` is a name or an absolute path. Gives nothing when the file is too broken to build. */
  load(reference: string): Playbook | undefined {
    const [file] = this.shelf.find(reference, '');
    if (file) return this.#load(file, []);
    const { message, hint } = this.#notFound(reference);
    throw new FixbookError('unknown-playbook', message, { hint });
  }

  #load(file: string, callers: readonly string[]): Playbook | undefined {
    if (this.#loaded.has(file)) return this.#loaded.get(file);
    const [source, ...bases] = this.#lineage(file, []) ?? [];
    const playbook = source && buildPlaybook(file, source, bases, this.shelf, this.problems);
    this.#loaded.set(file, playbook);

    const chain = [...callers, file];
    for (const { work } of playbook?.states.values() ?? []) {
      if (work.kind !== 'call') continue;
      const [calleeFile] = this.shelf.find(work.playbook.name, work.playbook.span.file);
      const callee = this.#accept(work.playbook, calleeFile, chain, 'call') && this.#load(calleeFile, chain);
      if (callee) playbook?.callees.set(work.playbook.name, callee);
    }
    return playbook;
  }

  /** A file merged with what it extends, followed by each of those. */
  #lineage(file: string, heirs: readonly string[]): Located[] | undefined {
    const source = readYaml(file, this.shelf.read(file), this.problems);
    const parent = referenceAt(child(source, 'extends'));
    if (!source || !parent) {
      const waive = child(source, 'waive');
      const hint = 'Add "extends", or remove the invariant itself.';
      if (waive)
        this.problems.error(keySpanOf(waive), 'misplaced-key', '"waive" drops inherited invariants only.', hint);
      return source && [source];
    }
    // An override has the name of what it extends, so the search goes on behind it.
    const candidates = this.shelf.find(parent.name, file);
    const parentFile = candidates[candidates.indexOf(file) + 1] ?? candidates[0];
    const chain = [...heirs, file];
    const lineage = this.#accept(parent, parentFile, chain, 'extends') ? this.#lineage(parentFile, chain) : undefined;
    return lineage?.[0] && [applyOverride(lineage[0], source, this.problems), ...lineage];
  }

  #accept(reference: Reference, file: string | undefined, chain: readonly string[], key: string): file is string {
    if (file === undefined) {
      const { message, hint } = this.#notFound(reference.name);
      this.problems.error(reference.span, 'unknown-playbook', message, hint);
      return false;
    }
    if (!chain.includes(file)) return true;
    const circle = [...chain.slice(chain.indexOf(file)), file].map(nameOfFile).join(' → ');
    const hint =
      key === 'call'
        ? 'To repeat steps, loop with a rule or use "each".'
        : 'Extend a playbook that does not extend this one.';
    this.problems.error(reference.span, `circular-${key}`, `This "${key}" is circular: ${circle}.`, hint);
    return false;
  }

  #notFound(reference: string): { message: string; hint: string } {
    return isPath(reference)
      ? { message: `There is no playbook file ${reference}.`, hint: 'Check the path.' }
      : { message: `There is no playbook "${reference}".`, hint: suggest(reference, this.shelf.names()) };
  }
}
