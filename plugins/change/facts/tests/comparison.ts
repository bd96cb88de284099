import { diffArrays } from 'diff';
import { Form } from '../../../../sdk/index.js';
import type { Edit } from '../../read-edits.js';
import type { Terms } from '../../terms-schema.js';
import { Tally } from '../../text/tally.js';
import { Additions, touches } from './additions.js';
import { bindersOf, isUnused, readIn, withOldNames, wordsIn } from './bindings.js';
import { declares } from './declarations.js';
import { extractions, opensWith } from './extractions.js';
import { redirected } from './imports.js';
import type { Ledger } from './ledger.js';
import { type Leeway, Likeness } from './likeness.js';
import { Pairing } from './pairing.js';
import { Renames, type Scope } from './renames.js';
import { isFirm, isTrivial, operandsOf, Roles } from './roles.js';
import type { Suite } from './suite.js';

export interface Context {
  readonly edits: readonly Edit[];
  readonly terms: Terms;
  readonly ledger: Ledger;
}

/** What a block's surroundings mean for the statements in it. */
interface Place {
  readonly scopes: readonly Scope[];
  /** The statement that the block belongs to. A file has none. */
  readonly owner?: Form;
  /** The old statements that run after the block. */
  readonly later: readonly Form[];
  /** It is part of an assertion, a mock or an expected value, so that nothing in it is mere set-up. */
  readonly isStrict: boolean;
}

/** Aligning takes time by the square of the differences. With more than these, all that is in between has changed. */
const MOST_DIFFERENCES = 400;

const rolesOf = new WeakMap<Suite, Roles>();

const isCase = (step: Form): boolean => step.is('test', 'group');
/** Where it stands among its neighbours makes no difference. */
const isDeclaration = (step: Form): boolean =>
  step.is('hook') || (step.is('define') && step.last.is('function', 'class'));
/** `_ = f()` and `const unused = f()` do what `f()` does. */
const effectOf = (step: Form): Form =>
  step.is('define') && step.parts.length === 2 && isUnused(step.first) ? step.last : step;

/**
 * Compares two sides of a file, block by block. Every old statement must have a counterpart that says the same, and no
 * new one may neutralise them.
 */
export class Comparison {
  readonly #roles: Roles;
  readonly #renames: Renames;
  readonly #additions: Additions;
  readonly #qualifiers = new Set<string>();
  /** The old statements that went without complaint. */
  readonly #dispensed: Form[] = [];
  readonly #extractions = new Map<Form, string>();

  constructor(
    private readonly old: Suite,
    private readonly fresh: Suite,
    private readonly context: Context,
  ) {
    this.#roles = rolesOf.get(old) ?? new Roles(old);
    rolesOf.set(old, this.#roles);
    this.#renames = new Renames(old, fresh, this.#roles, context.edits);
    this.#additions = new Additions(old, fresh);
  }

  files(): void {
    this.#compare(this.old.file, this.fresh.file);
  }

  /** Each block ends with the test, after what it depends on. */
  moved(old: Form, fresh: Form): void {
    this.#compare(
      old,
      fresh.with([...fresh.parts.slice(0, -1), new Form('test', fresh.last.parts, old.last.text, fresh.last.line)]),
    );
  }

  #compare(old: Form, fresh: Form): void {
    this.#blocks(old, fresh, { scopes: [[old, fresh]], later: [], isStrict: false });
    // A variable whose definition went was not renamed: another took its place.
    const renamed = new Set(this.#renames.made.map(({ from }) => from.key));
    for (const step of this.#dispensed) if (bindersOf(step).some(({ key }) => renamed.has(key))) this.#changed(step);
    const needed = new Map([...readIn(old), ...this.#qualifiers].map((word) => [word, word]));
    for (const { from, to } of this.#renames.made) needed.set(to.text, from.text);
    for (const { from, to, isPresumed } of this.#renames.made)
      if (isPresumed) this.context.ledger.presumed.push({ suite: this.old, from, to });
    for (const step of redirected(this.old, this.fresh, needed, this.context)) this.#overridden(step);
  }

  #blocks(written: Form, renamed: Form, place: Place): void {
    const isShared = place.owner?.is('group') ?? true;
    const fresh = isShared ? renamed : withOldNames(renamed, written, place.later);
    const old =
      fresh.parts.some((step) => step.is('try')) || place.isStrict || this.#isSealed(place.owner)
        ? written
        : this.#unguarded(written);
    for (const [step, key] of extractions(old, fresh, this.fresh)) this.#extractions.set(step, key);
    // To put a variable's value in its place is the same in reverse.
    for (const [step, key] of extractions(fresh, old, this.old)) this.#extractions.set(step, key);
    const pairing = this.#pair(old, fresh, place);
    const kept = new Set(pairing.pairs.map(([, step]) => step));
    const after = (step: Form): Form[] => [
      ...fresh.parts
        .slice(isShared || isDeclaration(step) ? 0 : fresh.parts.indexOf(step) + 1)
        .filter((one) => kept.has(one)),
      ...place.later,
    ];

    for (const [a, b] of pairing.pairs) if (a.key !== b.key) this.#steps(a, b, place, after(b));
    for (const step of pairing.old) this.#removed(step, old, fresh, place);
    for (const step of pairing.fresh) {
      const cases = this.fresh.casesIn(step);
      this.context.ledger.found.push(...cases);
      if (cases.length === 0) this.#added(step);
      // What an old statement began with runs when it always did.
      const next = fresh.parts[fresh.parts.indexOf(step) + 1] ?? step;
      const isExtracted = pairing.pairs.some(([a, b]) => b === next && this.#extractions.get(b) === a.key);
      if (isExtracted && step.is('define') && !wordsIn(old).has(step.first.key) && opensWith(next, step.first))
        continue;
      const isLast = step === fresh.last && place.scopes.at(-1)?.[1].last === renamed;
      // A test that moved away still depended on what is added here.
      const later = isShared ? [...after(step), ...pairing.old] : after(step);
      if (this.#additions.neutralises(step, { later, isShared, isLast, isSealed: this.#isSealed(place.owner) }))
        this.#overridden(step);
    }
    if (this.fresh.syntax.rebinds) this.#findShadows(old, fresh);
  }

  /** A `try` whose handlers check nothing can only have hidden a failure of its statements, so it may go. */
  #unguarded(block: Form): Form {
    const isIdle = (handler: Form): boolean =>
      handler.is('catch') && handler.last.parts.every((step) => this.old.isPrint(step));
    const isGuard = (step: Form): boolean =>
      step.is('try') && step.first.is('block') && step.parts.slice(1).every(isIdle);
    return block.with(block.parts.flatMap((step) => (isGuard(step) ? step.first.parts : step)));
  }

  #pair(old: Form, fresh: Form, place: Place): Pairing<Form> {
    const stepsOf = ({ parts }: Form): Form[] => parts.filter((step) => !step.is('import'));
    const isFree = (step: Form): boolean => isCase(step) || isDeclaration(step);
    const pairing = new Pairing(stepsOf(old), stepsOf(fresh))
      .by((step) => isFree(step) && step.key)
      .by((step) => step.is('test') && step.last.key)
      .by((step) => isFree(step) && step.kind + (step.is('define') ? step.first.key : step.text));

    const [ours, theirs] = [
      [...pairing.old].filter((step) => !isCase(step)),
      [...pairing.fresh].filter((step) => !isCase(step)),
    ];
    // The ends go first, so that a new statement is not taken for an old one that only begins alike.
    const startsAlike = ours[0]?.key === theirs[0]?.key;
    const keys = new Tally(theirs.map(({ key }) => key));
    const isSure = ({ key }: Form): boolean => key === theirs.at(-1)?.key && (!startsAlike || keys.count(key) === 1);
    while (ours.length > 0 && isSure(ours.at(-1) as Form)) pairing.join(ours.pop() as Form, theirs.pop() as Form);
    const comparator = (a: Form, b: Form): boolean => a.key === b.key || this.#wouldMatch(a, b, place);
    let [from, to] = [0, 0];
    for (const { added, removed, count } of diffArrays(ours, theirs, { comparator, maxEditLength: MOST_DIFFERENCES }) ??
      []) {
      if (!added && !removed)
        for (let at = 0; at < count; at++) pairing.join(ours[from + at] as Form, theirs[to + at] as Form);
      if (!added) from += count;
      if (!removed) to += count;
    }
    // A constant may move, unless the block gives its name a value twice.
    const targets = new Tally(old.parts.filter((step) => step.is('define', 'assign')).map(({ first }) => first.key));
    return pairing.by(
      (step) =>
        step.is('define') &&
        targets.count(step.first.key) === 1 &&
        step.last.all.every((part) => !part.is('name')) &&
        step.key,
    );
  }

  #wouldMatch(a: Form, b: Form, place: Place): boolean {
    const { length } = this.#renames.made;
    const likeness = this.#match(a, b, place);
    this.#renames.made.length = length;
    return likeness !== undefined;
  }

  #match(a: Form, b: Form, place: Place): Likeness | undefined {
    const likeness = new Likeness(this.old, this.fresh, this.#roles, this.#renames, place.scopes);
    const leeway = this.#leeway(a, b, place);
    const same = (one: Form, other: Form): boolean => likeness.same(one, other, leeway);
    if (this.#extractions.get(b) === a.key || this.#extractions.get(a) === b.key) return likeness;
    if (same(a, b) || this.#plansForAdded(a, b, place)) return likeness;
    const effect = this.#mayDropResult(a, place) ? a.first : effectOf(a);
    if (!effect.bare.is('call', 'assert', 'assign', 'defer') && !a.is('member')) return undefined;
    // A call whose outcome was ignored may now be named, or checked.
    const keepsOutcome = b.is('define') && likeness.same(new Form('unused'), b.first, {});
    const operands = this.fresh.isAssertion(b) && !this.old.isAssertion(effect.bare) ? operandsOf(b) : [];
    const checked = operands.some(({ text }) => text === 'nil') ? operands : [];
    if ([effectOf(b), ...(keepsOutcome ? [b.last] : []), ...checked].some((other) => same(effect, other)))
      return likeness;
    const isDeferred =
      effect.is('defer') &&
      b.is('defer') &&
      effect.text === b.text &&
      !b.all.some((form) => this.fresh.isMock(form) || form.is('assign'));
    return isDeferred && b.all.some((form) => form.is('call') && same(effect.first, form)) ? likeness : undefined;
  }

  /** The number of assertions that a test announces may grow by as many as it gained. */
  #plansForAdded(a: Form, b: Form, { scopes }: Place): boolean {
    if (!a.is('call') || a.first.key !== b.first.key || !this.old.syntax.plans?.test(a.path)) return false;
    const [before = this.old.file, now = this.fresh.file] = scopes.at(-1) ?? [];
    const gained = this.fresh.assertionsIn(now).length - this.old.assertionsIn(before).length;
    return gained > 0 && Number(b.last.text) - Number(a.last.text) === gained;
  }

  /** A callback need not return what it calls, unless that is a promise that the test has to wait for. */
  #mayDropResult(step: Form, { owner }: Place): boolean {
    if (!step.is('result') || /\.(?:resolves|rejects|then|catch|eventually)\b/.test(`${step.path} ${owner?.path}`))
      return false;
    if (this.old.isAssertion(step.first) || owner?.bare.is('call', 'hook')) return true;
    return owner?.last.bare.path === 'Promise';
  }

  #isExact(step: Form): boolean {
    return (
      step.head.some((form) => this.old.isAssertion(form) || this.old.isMock(form)) || this.#roles.setsExpectation(step)
    );
  }

  #leeway(a: Form, b: Form, place: Place): Leeway {
    if (isCase(a) || (a.is('loop') && this.old.asserts(a)) || this.#roles.sets(a, this.#roles.tables))
      return { rows: true };
    if (this.old.isAssertion(a.bare)) return { optional: isFirm(b.bare) };
    if (place.isStrict || this.#isExact(a) || b.head.some((form) => this.fresh.isMock(form))) return {};
    const isValue = a.is('define', 'assign') && !isUnused(a.first);
    return {
      setUp: a.bare.is('define', 'assign', 'call', 'with', 'defer', 'hook') || a.is('result'),
      optional: isValue && !this.#roles.sets(a, this.#roles.lenient),
    };
  }

  #steps(a: Form, b: Form, place: Place, later: readonly Form[]): void {
    if (a.is('test') && this.#isEmptied(a, b)) this.context.ledger.gut(this.old, this.fresh, a, 'emptied');
    const likeness = this.#match(a, b, place);
    if (!likeness) {
      this.#changed(a);
      // Its tests are still to be accounted for.
      if (a.is('test')) return;
      this.context.ledger.lost.push(...this.old.casesIn(a));
      this.context.ledger.found.push(...this.fresh.casesIn(b));
      return;
    }
    if (likeness.gainedRows) this.#added(b);
    for (const word of likeness.qualifiers) this.#qualifiers.add(word);
    const isStrict = !isCase(a) && (place.isStrict || this.#isExact(a));
    const isByItself = isCase(a) || a.is('define');
    for (const { old, fresh, scopes } of likeness.blocks) {
      // The next round of a loop runs after this one.
      this.#blocks(old, fresh, {
        scopes,
        owner: a,
        later: isByItself ? [] : a.is('loop') ? [a, ...later] : later,
        isStrict,
      });
    }
  }

  #isEmptied(a: Form, b: Form): boolean {
    const checks = (test: Form, suite: Suite): boolean =>
      suite.assertionsIn(test.last).some((assertion) => !isTrivial(assertion));
    const calls = (test: Form, suite: Suite): string[] =>
      test.last.all
        .filter((form) => form.is('call') && !suite.isAssertion(form) && !suite.isPrint(form))
        .map(({ path }) => path);
    if (!b.last.is('function') && a.last.is('function')) return !b.last.is('name', 'member', 'call');
    if (checks(b, this.fresh) || b.last.all.some((form) => form.is('test'))) return false;
    const implied = b.last.all.flatMap((form) => (form.line === -1 ? [] : (this.fresh.syntax.impliedBy?.(form) ?? [])));
    if (this.old.assertionsIn(a.last).some(({ key }) => implied.some((one) => one.key === key))) return false;
    const [before, now] = [calls(a, this.old), calls(b, this.fresh)];
    // A call that is new may be of a helper, elsewhere, that asserts.
    return checks(a, this.old) ? now.every((path) => before.includes(path)) : before.length > 0 && now.length === 0;
  }

  #isSealed(owner: Form | undefined): boolean {
    if (owner?.is('test'))
      return owner.parts
        .slice(0, -1)
        .some(({ all }) => all.some(({ text }) => /^(?:should_panic|expected$|fail)/.test(text)));
    if (owner?.is('try')) return owner.parts.some((part) => part.is('catch'));
    return (
      owner?.head.some((form) => this.old.isAssertion(form) && /raises|throw|reject|panic|warns/i.test(form.path)) ??
      false
    );
  }

  #removed(step: Form, old: Form, fresh: Form, place: Place): void {
    const cases = this.old.casesIn(step);
    const isRepeat = isCase(step) && fresh.parts.some(({ key }) => key === step.key);
    if (!isRepeat) this.context.ledger.lost.push(...cases);
    if (cases.length > 0) return;
    if (this.#isDispensable(step, old.parts.slice(old.parts.indexOf(step) + 1), place)) this.#dispensed.push(step);
    else this.#changed(step);
  }

  /** A print, a mere mention of a name, or a definition that nothing needs any more. */
  #isDispensable(step: Form, later: readonly Form[], { scopes, owner }: Place): boolean {
    if (step.is('name')) return owner?.is('test') === true;
    if (step.is('hook', 'group'))
      return step.last.all.every((form) => form.is('function', 'params', 'block', 'import'));
    if (this.old.isPrint(step)) return step.all.filter((form) => form.is('call')).length === 1;
    if (!step.is('define') || step.first.text === '_') return false;
    const [before, now] = scopes.at(-1) ?? [this.old.file, this.fresh.file];
    // A method goes with its type.
    if (step.first.is('member')) {
      const type = step.first.root.text;
      return declares(this.old.source, type) && !declares(this.fresh.source, type);
    }
    const names = bindersOf(step);
    if (names.some(({ key }) => wordsIn(now).has(key)) || (names.length === 0 && !isUnused(step.first))) return false;
    // What asserts or is decorated, and was never called, is run by something else, unless it needs arguments.
    const wasUsed = names.some(({ text }) => readIn(before).has(text));
    const isHelper = step.parts.length === 2 && step.last.is('function') && step.last.first.parts.length > 0;
    // In a class, it may override one that is called.
    if (isHelper && (owner?.is('test') ?? true) && !/test|spec|should/i.test(step.first.text)) return true;
    if (step.parts.length > 2 || this.old.asserts(step)) return wasUsed && isDeclaration(step);
    return isDeclaration(step) || wasUsed || !touches(step, later, this.old);
  }

  #findShadows(old: Form, fresh: Form): void {
    const [before, seen] = [new Tally(old.parts.filter(isCase).map(({ text }) => text)), new Set<string>()];
    for (const step of fresh.parts) {
      const title = isCase(step) ? step.text : step.is('define') ? step.first.text : '';
      if (!before.take(title) && seen.has(title)) this.#overridden(step);
      if (isCase(step)) seen.add(title);
    }
  }

  #added({ line }: Form): void {
    this.context.ledger.added.push(this.fresh.source.finding(line));
  }

  #changed({ line }: Form): void {
    this.context.ledger.edited.push(this.old.source.finding(line, 'changed'));
  }

  #overridden({ line }: Form): void {
    this.context.ledger.edited.push(this.fresh.source.finding(line, 'overridden'));
  }
}
