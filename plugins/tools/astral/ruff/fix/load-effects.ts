import { posix } from 'node:path';
import { matching, type repairs } from '../../../../../sdk/index.js';
import type { Import } from './python-imports.js';
import type { Act } from './python-loading.js';
import { cached, isBelow, type Origin, type PythonProject, splitsOf } from './python-project.js';

/** Finds what loading the project's own modules does, beyond defining names. */
export class LoadEffects {
  readonly #effects = new Map<string, string | undefined>();
  readonly #loads = new Map<string, string[]>();
  #enumerated: ReadonlySet<string> | undefined;

  constructor(
    private readonly project: PythonProject,
    private readonly names: repairs.Job['python'],
  ) {}

  isListed({ target }: Import): boolean {
    return matching.glob(target.replace(/^\.+/, ''), this.names.effectImports);
  }

  /** The first effect that `file` would lose with this import, which the `others` do not have too, and as early. */
  lostWith(file: string, one: Import, others: readonly Import[]): string | undefined {
    const direct = this.#loadedBy(file, [one]);
    const effectful = [...this.#reached(file, direct)].filter((module) => this.#effectOf(module) !== undefined);
    if (effectful.length === 0) return undefined;
    const earlier = others.filter(({ statement }) => statement.start <= one.statement.start);
    // A later import may come to the module only after something that depends on it, unless it names the module too.
    const shared = this.#loadedBy(file, others).filter((module) => direct.includes(module));
    const loadedAnyway = this.#reached(file, [...this.#loadedBy(file, earlier), ...shared]);
    const lost = effectful.find((module) => !loadedAnyway.has(module));
    return lost && this.#effectOf(lost);
  }

  #reached(file: string, modules: readonly string[]): Set<string> {
    // By the time that a module runs, the packages around it are loading already.
    const isLoading = (module: string): boolean =>
      module === file || (posix.basename(module) === '__init__.py' && isBelow(posix.dirname(module), file));
    const reached = new Set(modules.filter((module) => !isLoading(module)));
    for (const module of reached) {
      const further = cached(this.#loads, module, () => this.#loadedBy(module, this.#importsOnLoad(module)));
      for (const next of further) if (!isLoading(next)) reached.add(next);
    }
    return reached;
  }

  #loadedBy(file: string, imports: readonly Import[]): string[] {
    return imports
      .flatMap(({ target }) => splitsOf(target))
      .flatMap(([module]) => this.project.resolve(file, module))
      .filter((module) => module.endsWith('.py'));
  }

  #importsOnLoad(file: string): Import[] {
    return this.project.module(file).imports.filter(({ runs }) => runs === 'on-load');
  }

  #effectOf(file: string): string | undefined {
    return cached(this.#effects, file, () => {
      const act = this.project.module(file).acts.find((one) => !this.#isInert(file, one));
      if (act) return `${file}:${act.line} ${act.kind} ${act.name || 'an expression'}`;
      const listed = this.#importsOnLoad(file).find((one) => this.isListed(one));
      return listed && `${file} imports ${listed.target}`;
    });
  }

  #isInert(file: string, { kind, name }: Act): boolean {
    if (name === '') return false;
    const origin = this.project.origin(file, name);
    if (kind === 'subclasses') return this.#isPlainBase(origin, new Set());
    if (typeof origin === 'string') return kind !== 'assigns to' && matching.glob(origin, this.names.inert);
    // What a module does to its own values shows only to those who import it.
    if (origin.file !== file) return false;
    return kind === 'assigns to' ? origin.definition.kind !== 'value' : origin.definition.kind === 'literal';
  }

  #isPlainBase(origin: Origin, seen: Set<string>): boolean {
    if (typeof origin === 'string') return matching.glob(origin, this.names.inert);
    const { file, name, definition } = origin;
    if (definition.kind !== 'class' || definition.watchesSubclasses || this.#isEnumerated(name)) return false;
    if (seen.has(`${file} ${name}`)) return true;
    seen.add(`${file} ${name}`);
    return definition.bases.every((base) => this.#isPlainBase(this.project.origin(file, base), seen));
  }

  /** Whether some file finds a class's subclasses with `Name.__subclasses__()`. */
  #isEnumerated(name: string): boolean {
    this.#enumerated ??= new Set(
      this.project.files
        .filter((file) => this.project.text(file).includes('.__subclasses__'))
        .flatMap((file) => this.project.mentions(file).attributes)
        .flatMap((dotted) => /(\w+)\.__subclasses__$/.exec(dotted)?.[1] ?? []),
    );
    return this.#enumerated.has(name);
  }
}
