import type { Registry } from '../actions/registry.js';
import { FixbookError } from '../errors/fixbook-error.js';
import type { Problems } from '../errors/problem.js';
import { closest, suggest } from '../errors/suggest.js';
import { child, entriesOf, keySpanOf, type Located } from '../source/located.js';
import { TypeFiles } from '../types/type-files.js';
import type { TypeSources } from '../types/type-reader.js';
import { isRequiredInput } from './build-inputs.js';
import { buildPlaybook, nameOfFile } from './build-playbook.js';
import { referenceAt } from './build-state.js';
import { LANDER, OPENER } from './isolation.js';
import { applyOverride } from './override.js';
import { type Playbook, type Reference, withDependencies } from './playbook.js';
import { withoutChanges } from './revisions.js';
import { isPath, type Shelf } from './shelf.js';
import { asShipped } from './shipped.js';
import { WrittenFiles } from './written-files.js';

const isUntyped = ([keyword]: [string, Located]): boolean => keyword === 'default' || keyword === 'description';

/** Loads playbooks with what they extend and call, each file once. Mistakes go to `problems`. */
export class Loader {
  readonly #loaded = new Map<string, Playbook | undefined>();
  /** Loaded, but for the playbooks whose policy they read. */
  readonly #unfinished: Playbook[] = [];
  #written: WrittenFiles;
  readonly #typeSources: TypeSources;
  #leftOut: ReadonlySet<Located> = new Set();

  constructor(
    private readonly shelf: Shelf,
    private readonly problems: Problems,
    /** For the types that are taken from actions. */
    private readonly registry: Registry,
  ) {
    this.#typeSources = { files: new TypeFiles(shelf, problems), registry };
    this.#written = new WrittenFiles(shelf);
  }

  /**
   * `reference` is a name or an absolute path. Gives nothing when the file is too broken to build. `isolated`: it will
   * be run as a call with `isolate` is.
   */
  load(reference: string, isolated = false): Playbook | undefined {
    const [file] = this.shelf.find(reference, '');
    if (!file) {
      const { message, hint } = this.#notFound(reference);
      throw new FixbookError('unknown-playbook', message, { hint });
    }
    const playbook = this.#loadWhole(file);
    if (playbook) {
      for (const name of isolated ? [OPENER, LANDER] : []) {
        const part = this.load(name);
        if (part) playbook.callees.set(name, part);
      }
      const without = (changes: ReadonlySet<Located>, problems: Problems): Playbook | undefined => {
        const again = new Loader(this.shelf, problems, this.registry);
        again.#written = this.#written;
        again.#leftOut = changes;
        return again.#loadWhole(file);
      };
      playbook.revisions = { overrides: this.#overridesOf(playbook), without };
    }
    return playbook;
  }

  #overridesOf(playbook: Playbook): Located[] {
    const heirsFirst = withDependencies(playbook)
      .filter(({ bases }) => bases.length > 0)
      .flatMap(({ source, bases }) => [source, ...bases].slice(0, -1));
    return [...new Set(heirsFirst.reverse().flatMap(({ span }) => this.#written.read(span.file, this.problems) ?? []))];
  }

  #read(file: string): Located | undefined {
    const written = this.#written.read(file, this.problems);
    return written && withoutChanges(written, this.#leftOut);
  }

  /** Reading a policy may go in a circle, so it is followed only once the calls are known not to. */
  #loadWhole(file: string): Playbook | undefined {
    const playbook = this.#load(file, []);
    for (let reader = this.#unfinished.pop(); reader; reader = this.#unfinished.pop()) {
      for (const reference of reader.consults) {
        const [ownerFile] = this.shelf.find(reference.name, reader.file);
        const owner = this.#accept(reference, ownerFile, [], 'policyOf') && this.#load(ownerFile, []);
        if (owner) reader.consulted.set(reference.name, owner);
      }
    }
    return playbook;
  }

  #load(file: string, callers: readonly string[]): Playbook | undefined {
    if (this.#loaded.has(file)) return this.#loaded.get(file);
    const playbook = asShipped(file, this.shelf, () => this.#build(file) as Playbook) ?? this.#build(file);
    this.#loaded.set(file, playbook);
    if (playbook) this.#unfinished.push(playbook);

    const chain = [...callers, file];
    for (const call of playbook?.calls ?? []) {
      const [calleeFile] = this.shelf.find(call.name, this.#callerFile(call, playbook as Playbook));
      const callee = this.#accept(call, calleeFile, chain, 'call') && this.#load(calleeFile, chain);
      if (callee) playbook?.callees.set(call.name, callee);
    }
    return playbook;
  }

  /** A path starts from the file that wrote it. A name in a phase's file means what it would in its playbook's. */
  #callerFile({ name, span }: Reference, { isAsShipped, file }: Playbook): string {
    if (isPath(name)) return span.file;
    return isAsShipped ? file : (this.#written.ownerOf(span.file) ?? span.file);
  }

  #build(file: string): Playbook | undefined {
    const [source, ...bases] = this.#lineage(file, []) ?? [];
    if (!source) return undefined;
    const playbook = buildPlaybook(file, source, bases, this.shelf, this.#typeSources, this.problems);
    playbook.original = this.#originalOf((bases.at(-1) ?? source).span.file);
    return playbook;
  }

  #originalOf(copy: string): Located | undefined {
    const original = this.shelf.find(nameOfFile(copy), copy).at(-1);
    return original === undefined || original === copy ? undefined : this.#read(original);
  }

  /** A file merged with what it extends, followed by each of those. */
  #lineage(file: string, heirs: readonly string[]): Located[] | undefined {
    const source = this.#read(file);
    const parent = referenceAt(child(source, 'extends'));
    if (!source || !parent) {
      return source && this.#standsAlone(file, source) ? [this.#withLaterInputs(file, source)] : undefined;
    }
    const chain = [...heirs, file];
    const candidates = this.#candidatesFor(parent, file);
    const parentFile = candidates.find((candidate) => this.#leadsAway(candidate, chain)) ?? candidates[0];
    const lineage = this.#accept(parent, parentFile, chain, 'extends') ? this.#lineage(parentFile, chain) : undefined;
    return lineage?.[0] && [applyOverride(lineage[0], source, this.problems), ...lineage];
  }

  /** An override has the name of what it extends, so the search goes on behind it. */
  #candidatesFor({ name }: Reference, file: string): readonly string[] {
    const all = this.shelf.find(name, file);
    const behind = all.slice(all.indexOf(file) + 1);
    return behind.length > 0 ? behind : all;
  }

  /** False for an override that builds on one of these files, which is then not what that file means by the name. */
  #leadsAway(file: string, heirs: readonly string[]): boolean {
    if (heirs.includes(file)) return false;
    const parent = referenceAt(child(this.#read(file), 'extends'));
    const candidates = parent ? this.#candidatesFor(parent, file) : [];
    return candidates.length === 0 || candidates.some((candidate) => this.#leadsAway(candidate, [...heirs, file]));
  }

  /** A copy of a part takes the inputs that the part has gained since, unused, so that its callers can still call it. */
  #withLaterInputs(file: string, copy: Located): Located {
    if (child(copy, 'internal')?.value !== true) return copy;
    const inputs = child(this.#originalOf(file), 'inputs');
    const own = child(copy, 'inputs');
    const gained = [...entriesOf(inputs)]
      .filter(([name, input]) => !entriesOf(own).has(name) && !isRequiredInput(input))
      // Their types may have names that only the original knows.
      .map(([name, input]) => [name, { ...input, value: new Map([...entriesOf(input)].filter(isUntyped)) }] as const);
    if (!inputs || gained.length === 0) return copy;
    const all = { ...(own ?? inputs), value: new Map([...entriesOf(own), ...gained]) };
    return { ...copy, value: new Map([...entriesOf(copy), ['inputs', all]]) };
  }

  /** False for an override that lacks its `extends`, in which nearly everything would be reported as missing. */
  #standsAlone(file: string, source: Located): boolean {
    const [name, keys] = [nameOfFile(file), entriesOf(source)];
    const waive = keys.get('waive');
    if (!keys.has('start') && this.shelf.find(name, file).some((other) => other !== file)) {
      const slip = keys.get(closest('extends', keys.keys()) ?? '');
      const message = `This file takes the place of the playbook "${name}", but has no "extends" and no "start".`;
      this.problems.error(keySpanOf(slip ?? source), 'missing-key', message, `To change it, write: extends: ${name}`);
      return false;
    }
    if (waive) {
      const hint = 'Add "extends", or remove the invariant itself.';
      this.problems.error(keySpanOf(waive), 'misplaced-key', '"waive" drops inherited invariants only.', hint);
    }
    return true;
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
      ? {
          message: `There is no playbook file ${reference}.`,
          hint: "Check the path. It must name the playbook's YAML file, not its folder.",
        }
      : { message: `There is no playbook "${reference}".`, hint: suggest(reference, this.shelf.names()) };
  }
}
