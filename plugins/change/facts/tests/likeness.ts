import { type Form, forms } from '../../../../sdk/index.js';
import { boundIn, isUnused, wordsIn } from './bindings.js';
import type { Renames, Scope } from './renames.js';
import { EXPECTATION, type Roles } from './roles.js';
import { isNewRoute } from './routes.js';
import type { Suite } from './suite.js';

const { form } = forms;

/** How a statement may differ, besides by renames and an added `await`. */
export interface Leeway {
  /** It may gain arguments and properties, and call another function of a library. */
  readonly setUp?: boolean;
  /** Its table may gain rows. */
  readonly rows?: boolean;
  /** It may have `?.` for `.`. */
  readonly optional?: boolean;
}

/** Two blocks that stand in the same place, and whose statements are yet to be compared. */
export interface Blocks {
  readonly old: Form;
  readonly fresh: Form;
  readonly scopes: readonly Scope[];
}

/** Marks the variant of an assertion library that does not coerce. */
export const STRICT = /\bstrict\b/;
const SWITCH = /^(?:skip|only|todo|xfail|ignore|disabled?)/i;

/** Whether two statements say the same, apart from what is in their blocks. */
export class Likeness {
  readonly blocks: Blocks[] = [];
  /** Imported names that now qualify a word. */
  readonly qualifiers: string[] = [];
  gainedRows = false;

  constructor(
    private readonly old: Suite,
    private readonly fresh: Suite,
    private readonly roles: Roles,
    private readonly renames: Renames,
    private scopes: readonly Scope[],
  ) {}

  /** What it notes on the way is taken back if they differ. */
  same(a: Form, b: Form, leeway: Leeway): boolean {
    if (a.key === b.key) return true;
    const notes = [this.blocks, this.qualifiers, this.renames.made].map((list) => [list, list.length] as const);
    if (this.#same(a, b, leeway)) return true;
    for (const [list, length] of notes) list.length = length;
    return false;
  }

  #same(a: Form, b: Form, leeway: Leeway): boolean {
    const laxer = b.is('call', 'awaited', 'assert') ? this.fresh.syntax.impliedBy?.(b) : undefined;
    if (laxer?.some((other) => this.same(a, other, leeway))) return true;
    if (b.is('awaited', 'result') && a.kind !== b.kind) return this.same(a, b.first, leeway);
    if (isUnused(a) && a.all.some((part) => part.is('unused'))) return this.#bindsNothingOld(b);
    if (this.#isRequalified(a, b)) return true;
    if (leeway.setUp && isNewRoute(b, this.old, this.fresh) && b.first.first.is('call'))
      return this.same(a, b.first.first, leeway);
    // `with f() as unused` is `with f()`.
    if (a.is('define') && a.line === -1 && isUnused(a.first) && !b.is('define')) return this.same(a.last, b, leeway);
    if (b.is('define') && b.line === -1 && !a.is('define') && this.#bindsNothingOld(b.first))
      return this.same(a, b.last, leeway);
    // Returning a promise waits for it too.
    if (a.is('result') && b.is('result') && a.first.is('awaited') && !b.first.is('awaited'))
      return this.same(a.first.first, b.first, leeway);
    // A struct that lists all its fields in order may name them.
    if (leeway.setUp && a.is('typed') && b.is('typed') && a.last.is('list') && b.last.is('object'))
      return this.#each([a.first, ...a.last.parts], [b.first, ...b.last.parts.map(({ last }) => last)], leeway);
    if (a.kind !== b.kind) return false;
    // What a handler no longer catches fails the test.
    if (a.is('catch') && this.#isNarrowed(a, b)) return this.same(a.last, b.last, leeway);
    if (a.is('test', 'group') && a.parts.length > b.parts.length) {
      const excuse = a.parts.find(
        (part) => this.old.syntax.excuses?.(part) && !b.parts.some(({ key }) => key === part.key),
      );
      if (excuse) return this.same(a.with(a.parts.filter((part) => part !== excuse)), b, leeway);
    }
    if (a.is('list') && a.parts.length > b.parts.length && a.last.is('unused'))
      return this.same(a.with(a.parts.slice(0, -1)), b, leeway);
    if (a.is('define') && a.first.is('name') && b.first.is('object') && b.first.parts.length === 1) {
      // `const { c } = d` is `const c = d.c`.
      const { kind, first: key, last: target } = b.first.first;
      if (kind === 'pair') return this.same(a, b.with([target, form('member', b.last, key)]), leeway);
    }
    if (a.is('block')) return this.blocks.push({ old: a, fresh: b, scopes: this.scopes }) > 0;
    if (a.is('name', 'property')) return this.renames.attempt(a, b, this.scopes);
    if (a.is('fixtures')) return b.parts.every(({ key }) => wordsIn(a).has(key));
    if (a.is('member', 'call') ? b.text > a.text && !leeway.optional : a.text !== b.text && !a.is('test', 'group'))
      return false;
    if (a.is('function')) return this.#within([a, b], () => this.#each(a.parts, b.parts, leeway));
    if (leeway.rows && isTable(a)) {
      this.gainedRows ||= b.parts.length > a.parts.length;
      return this.#among(a.parts, b.parts, {});
    }
    if (
      a.is('operation') &&
      /^[=!]==?(?: \w+)?$/.test(a.text) &&
      a.first.key !== b.first.key &&
      (a.first.key === b.last.key || a.last.key === b.first.key)
    )
      return this.#each(a.parts, b.parts.toReversed(), leeway);
    if (a.is('params')) return this.#among(a.parts, b.parts, leeway);
    if (a.is('call') && leeway.setUp) {
      const isSwapped =
        [a, b].every(({ first }) => !first.all.some((part) => part.is('call'))) &&
        this.old.isLibrary(a) &&
        this.fresh.isLibrary(b);
      return (
        (this.same(a.first, b.first, leeway) || isSwapped) && this.#among(a.parts.slice(1), b.parts.slice(1), leeway)
      );
    }
    if (!a.is('object')) return this.#each(a.parts, b.parts, leeway);
    const compare = (old: readonly Form[], fresh: readonly Form[]): boolean =>
      leeway.setUp ? this.#among(old, fresh, leeway) : this.#each(old, fresh, leeway);
    return compare(a.parts, b.parts) || compare(byKey(a), byKey(b));
  }

  /** It caught everything and checked nothing, and now names errors. Nothing around it can take those that escape. */
  #isNarrowed(a: Form, b: Form): boolean {
    if (!/^(?:Base)?Exception$/.test(a.first.text) || this.old.asserts(a)) return false;
    const around = this.old.around(a).slice(0, -1);
    const inTest = around.slice(around.findLastIndex((part) => part.is('test')) + 2);
    return (
      around.some((part) => part.is('test')) &&
      inTest.every((part) => part.is('block', 'if', 'loop')) &&
      (b.first.is('list') ? b.first.parts : [b.first]).every(({ path }) => path.endsWith('Error'))
    );
  }

  #within(scope: Scope, compare: () => boolean): boolean {
    const outer = this.scopes;
    this.scopes = [...outer, scope];
    const isSame = compare();
    this.scopes = outer;
    return isSame;
  }

  #each(old: readonly Form[], fresh: readonly Form[], leeway: Leeway): boolean {
    return old.length === fresh.length && old.every((part, at) => this.same(part, fresh[at] ?? part, leeway));
  }

  /** The old ones are all there, in order, and each of the others is harmless. */
  #among(old: readonly Form[], fresh: readonly Form[], leeway: Leeway): boolean {
    let next = 0;
    for (const part of fresh) {
      const awaited = old[next];
      if (awaited && this.same(awaited, part, leeway)) next++;
      else if (!this.#isHarmless(part, old, leeway)) return false;
    }
    return next === old.length;
  }

  /** It replaces none of its neighbours, switches no test off, and hands the set-up nothing that is then asserted. */
  #isHarmless(part: Form, neighbours: readonly Form[], { setUp }: Leeway): boolean {
    if (/spread|splat/.test(part.kind)) return false;
    if (part.is('pair') && neighbours.some((other) => other.is('pair') && other.first.key === part.first.key))
      return false;
    if (!setUp || isNewRoute(part, this.old, this.fresh)) return true;
    // The type of a new property is not that of an old one, whatever is in it.
    if (this.fresh.isNeverRun && part.is('pair') && !wordsIn(this.old.file).has(part.first.key)) return true;
    return !part.all.some((inner) => {
      if (inner.is('pair')) return SWITCH.test(inner.first.text) || this.roles.asserted.has(inner.first.key);
      return this.fresh.isMock(inner) || EXPECTATION.test(inner.path);
    });
  }

  /** A value that was thrown away may get a name, if that hides no other. Go uses `err` for one error after another. */
  #bindsNothingOld(pattern: Form): boolean {
    const [scope = this.old.file] = this.scopes.at(-1) ?? [];
    return pattern.all.every((part) => !part.is('name') || part.text === 'err' || !wordsIn(scope).has(part.key));
  }

  /** `join` for `path.join` or the reverse, and `io.ReadAll` for `ioutil.ReadAll`. */
  #isRequalified(a: Form, b: Form): boolean {
    const wordOf = (form: Form, suite: Suite): string | undefined => {
      if (form.is('name')) return form.text;
      return form.is('member') && !form.all.some((part) => part.is('call')) && suite.importOf(form.root)
        ? form.last.text
        : undefined;
    };
    // In Rust, a path needs no import.
    const isPathOf = (path: Form, word: Form, suite: Suite): boolean =>
      path.is('member') &&
      suite.importOf(word)?.text.includes('::') === true &&
      `.${suite.importOf(word)?.text.replaceAll('::', '.')}.${suite.importOf(word)?.last.text}`.endsWith(
        `.${path.path}`,
      ) &&
      path.all.every((part) => part.is('member', 'name', 'property')) &&
      !boundIn(suite.file).has(path.root.text) &&
      !boundIn(suite.file).has(word.text);
    if (isPathOf(a, b, this.fresh) || isPathOf(b, a, this.old)) return true;
    const word = wordOf(a, this.old);
    if (!word || word !== wordOf(b, this.fresh)) return false;
    if (STRICT.test(a.path) && !STRICT.test(b.path)) return false;
    if (a.kind === b.kind && !(this.old.isLibrary(a) && this.fresh.isLibrary(b))) return false;
    if (b.is('name') && !this.fresh.importOf(b)) return false;
    return this.qualifiers.push(b.root.text) > 0;
  }
}

const isTable = (form: Form): boolean =>
  form.is('list') ||
  (form.is('object') && form.parts.every(({ first, last }) => first.is('literal') && last.is('object', 'list')));

const byKey = ({ parts }: Form): readonly Form[] =>
  parts.every((part) => part.is('pair')) ? parts.toSorted((a, b) => a.first.text.localeCompare(b.first.text)) : parts;
