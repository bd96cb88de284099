import { type Form, matching } from '../../../../sdk/index.js';
import { bindersOf, boundIn, isUnused, readIn, running, wordsIn } from './bindings.js';
import { FAKE } from './renames.js';
import { isNewRoute } from './routes.js';
import type { Suite } from './suite.js';

/** Methods that change their receiver or first argument, in any of the languages. */
const MUTATOR =
  /\.(?:push|pop|shift|unshift|splice|sort|reverse|fill|assign|set|add|put|delete|remove|clear|append|extend|insert|update|retain|truncate)$/;
/** Mocks that hold for the whole file, wherever they stand. */
const HOISTED = /^(?:vi|jest)\.mock$|^expect\.extend$/;

/** Where a statement was added. */
export interface Site {
  /** The statements that were there already, and that run after it. */
  readonly later: readonly Form[];
  /** Among tests, and not inside a function. */
  readonly isShared: boolean;
  /** In a block that is expected to fail, or whose failure is caught. */
  readonly isSealed: boolean;
  /** Last in its function. */
  readonly isLast: boolean;
}

/** Whether a statement gives something that `later` uses to a call that may change it. */
export function touches(step: Form, later: readonly Form[], suite: Suite): boolean {
  const statements = [step, ...step.all.filter((form) => form.is('block')).flatMap(({ parts }) => parts)];
  const forEffect = statements.map((one) => (one.is('define') && isUnused(one.first) ? one.last : one).bare);
  const calls = [
    ...forEffect.filter((call) => call.is('call') && !suite.isAssertion(call) && !suite.isPrint(call)),
    ...step.all.filter((form) => form.is('call') && MUTATOR.test(form.path)),
  ];
  const handed = calls.flatMap(({ first, parts }) => [
    ...(first.is('member') ? [first] : []),
    ...parts.slice(1).filter((arg) => !arg.is('call')),
  ]);
  return handed.some(
    ({ root }) =>
      isUsedBy(later, root) &&
      (boundIn(suite.file).has(root.text) || /^(?:self|this)$/.test(root.text)) &&
      !/^(?:t|ctx)$/.test(root.text),
  );
}

const isUsedBy = (steps: readonly Form[], word: Form): boolean =>
  steps.some((step) => (word.is('this') ? step.all.some((part) => part.is('this')) : wordsIn(step).has(word.key)));

/** Judges the statements that an edit added among old ones. */
export class Additions {
  constructor(
    private readonly old: Suite,
    private readonly fresh: Suite,
  ) {}

  /** Whether it could keep the old assertions from running, or from seeing what they saw. */
  neutralises(step: Form, site: Site): boolean {
    const { fresh } = this;
    if (fresh.casesIn(step).length > 0 || step.is('group')) return step.all.some((form) => this.#leaks(form));
    if (step.is('hook')) return step.last.is('function') ? step.last.last.parts.length > 0 : true;
    if (site.isSealed && !fresh.isPrint(step)) return true;
    if (fresh.isNeverRun) return this.#redefines(step, site) || (!site.isLast && leaves(step)) || narrows(step, site);
    if (isNewRoute(step, this.old, fresh) && step.first.first.is('name')) return false;
    if (site.isShared && (this.#runsForEffect(step) || this.#isDeclaredHook(step))) return true;
    if (this.#redefines(step, site)) return true;
    if (step.is('define') && step.last.is('function', 'class')) return false;
    if (!site.isLast && leaves(step)) return true;
    const later = this.#withAliases(site.later);
    const reached = [step, ...this.#newFunctionsCalledBy(step)].flatMap(({ all }) => all);
    if (reached.some((form) => fresh.isMock(form) || this.#leaks(form))) return true;
    const own = this.#ownTo(step, site);
    return (
      reached.some(
        (form) =>
          form.is('assign') &&
          form.first.all.some((target) => target.is('name', 'this') && !own.has(target) && isUsedBy(later, target)),
      ) || touches(step, later, fresh)
    );
  }

  /** The words in it that stand for values of its own making, whatever else has their names. */
  #ownTo(step: Form, { isShared }: Site): Set<Form> {
    const isMadeHere = ({ kind, first, last: value }: Form): boolean =>
      kind === 'define' &&
      first.is('name') &&
      (value.is('literal', 'list', 'object') || (value.is('call') && this.fresh.isLibrary(value))) &&
      ![...readIn(value)].some((text) => boundIn(this.fresh.file).has(text));
    const own = step.all.flatMap((form) => {
      // Among tests, `this` can only be the object that is being written.
      if (form.is('object') && isShared) return form.all.filter((part) => part.is('this'));
      const made = form.is('function') ? form.last.parts.filter(isMadeHere).map(({ first }) => first.key) : [];
      return made.length === 0 ? [] : form.all.filter(({ key }) => made.includes(key));
    });
    return new Set(own);
  }

  /** What is done to a new name for an old value is done to that value. */
  #withAliases(later: readonly Form[]): Form[] {
    const isAlias = (form: Form): boolean =>
      form.is('define') &&
      form.last.is('name', 'member') &&
      !wordsIn(this.old.file).has(form.first.key) &&
      isUsedBy(later, form.last.root);
    return [...later, ...this.fresh.file.all.filter(isAlias).map(({ first }) => first)];
  }

  #redefines(step: Form, { later, isShared }: Site): boolean {
    if (step.is('define') && step.first.is('property')) {
      // Normal form has no trace of the assertion methods that it respells, so the text is asked.
      const { syntax, source } = this.old;
      const replacesAssertion =
        (syntax.assertions.test(step.first.text) || step.first.text === 'fail') &&
        source.text.includes(`.${step.first.text}(`);
      return isShared && (replacesAssertion || isUsedBy(later, step.first));
    }
    const binders = running(step)
      .filter((form) => form.is('define') || (form.is('loop') && form.line !== -1 && this.fresh.syntax.rebinds))
      .flatMap(bindersOf);
    return binders.some(
      (binder) =>
        isUsedBy(later, binder) &&
        wordsIn(this.old.file).has(binder.key) &&
        !(binder.text === 'err' && this.#setsErrorAgain(later)),
    );
  }

  /** The old statements check an error of their own, and not the one that was just put in its place. */
  #setsErrorAgain(later: readonly Form[]): boolean {
    const next = later.find(({ all }) => all.some((form) => form.is('name') && form.text === 'err'));
    const use = next?.all.find(
      (form) => form.is('define', 'assign', 'assert') && form.all.some(({ text }) => text === 'err'),
    );
    return use?.is('define', 'assign') === true && use.first.all.some(({ text }) => text === 'err');
  }

  #runsForEffect(step: Form): boolean {
    const call = step.bare;
    return (
      call.is('call') && !this.fresh.isAssertion(call) && !this.fresh.isPrint(call) && !this.#isNewObject(call.root)
    );
  }

  /** It is made from nothing that the old tests have, and they do not know it. */
  #isNewObject(word: Form): boolean {
    const definitions = this.fresh.file.all.filter((form) => form.is('define') && form.first.key === word.key);
    const isBlank = ({ last: value }: Form): boolean =>
      value.is('call') &&
      value.parts.length === 1 &&
      value.first.is('name') &&
      /^[A-Z]/.test(value.path) &&
      !FAKE.test(value.path) &&
      wordsIn(this.old.file).has(value.first.key);
    return !wordsIn(this.old.file).has(word.key) && definitions.length > 0 && definitions.every(isBlank);
  }

  #isDeclaredHook({ line }: Form): boolean {
    const { lines, language } = this.fresh.source;
    return matching.atStart(lines[line]?.trim() ?? '', language?.test_hooks) !== null;
  }

  /** It outlasts the test that it is in. */
  #leaks(form: Form): boolean {
    if (form.is('call')) return HOISTED.test(form.path);
    if (!form.is('assign')) return false;
    const { root, path } = form.first;
    const isOutside =
      this.fresh.importOf(root) !== undefined ||
      /^(?:globalThis|expect|assert)$/.test(root.text) ||
      path.includes('.prototype.');
    return isOutside && !/^(?:process\.env|os\.environ)\b/.test(path);
  }

  #newFunctionsCalledBy(step: Form): Form[] {
    const isNew = ({ first }: Form): boolean => wordsIn(step).has(first.key) && !wordsIn(this.old.file).has(first.key);
    return this.fresh.file.all.filter((form) => form.is('define') && form.last.is('function') && isNew(form));
  }
}

/** An assignment narrows the type of its target for the statements below it. */
function narrows(step: Form, { later }: Site): boolean {
  const below = later.filter(({ line }) => line >= step.line).flatMap(({ all }) => all);
  return running(step).some((form) => form.is('assign') && below.some(({ key }) => key === form.first.key));
}

/** A new loop's `break` leaves only that loop. */
function leaves(form: Form, isInLoop = false): boolean {
  if (form.is('exit')) return form.text === 'return' || !isInLoop;
  if (form.is('function')) return false;
  return form.parts.some((part) => leaves(part, isInLoop || /loop|^(?:for|while)_|switch/.test(form.kind)));
}
