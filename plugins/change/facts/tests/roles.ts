import { type Form, forms } from '../../../../sdk/index.js';
import { bindersOf, localsOf, readIn, wordsIn } from './bindings.js';
import type { Suite } from './suite.js';

const { NO_FORM } = forms;

export const EXPECTATION = /(?:^|[._])(?:exp(?:ect\w*)?(?![a-z])|want|golden)/i;
const OUTCOME = /^_?(?:actual|got|res(?:ult|ponse)?|out(?:put)?)(?![a-z])/;
/** Matchers and operators that `undefined` can satisfy. */
const LENIENT = /\.not\b|[nN]ot[A-Z]|[uU]ndefined|Falsy|Nullish|ifError|doesNot|\.(?:throws|rejects|toThrow)|Snapshot/;

const isConstant = (form: Form): boolean => !form.all.some((part) => part.is('name'));

/** The calls of a chain, from the first to be made. */
function callsOf(form: Form): Form[] {
  if (!form.is('call', 'member', 'awaited')) return [];
  return form.is('call') ? [...callsOf(form.first), form] : callsOf(form.first);
}

export function operandsOf(assertion: Form): Form[] {
  if (assertion.is('call', 'member')) return callsOf(assertion).flatMap(({ parts }) => parts.slice(1));
  return assertion.parts.flatMap((part) => (part.is('operation') ? part.parts : part));
}

/** It cannot fail, or whether it does depends on no code. */
export function isTrivial(assertion: Form): boolean {
  if (assertion.is('fail') || assertion.first.is('type')) return false;
  const operands = operandsOf(assertion);
  const [a = NO_FORM, b] = operands;
  if (a.key === b?.key && !a.all.some((part) => part.is('call'))) return true;
  const isHelper =
    assertion.is('call', 'member') && !/^(?:expect|assert(?:That|Equals)?|t)(?:\.|$)/.test(assertion.path);
  return !isHelper && operands.length > 0 && operands.every(isConstant);
}

/** Whether it fails when an optional chain in it comes to nothing. */
export function isFirm(assertion: Form): boolean {
  const operands = operandsOf(assertion);
  const mayBeMissing = ({ head }: Form): boolean => head.some(({ text }) => text === '?' || text === 'undefined');
  const isNegated = ({ head }: Form): boolean =>
    head.some((part) => part.is('operation') && /^(?:!|\?\?|\|\|)/.test(part.text));
  const isLoose = /\.(?:deepE|e)qual$/.test(assertion.path) && operands.some(({ text }) => text === 'null');
  const isSkipped = (link: Form): boolean => link.is('call', 'member') && (link.text === '?' || isSkipped(link.first));
  return (
    !LENIENT.test(assertion.path) &&
    !isLoose &&
    !isSkipped(assertion) &&
    !operands.some(isNegated) &&
    operands.filter(mayBeMissing).length <= 1
  );
}

/** Some variables of a file. The `err` of one test is not that of the next. */
class Variables {
  readonly #names = new Map<Form | undefined, Set<string>>();

  constructor(private readonly suite: Suite) {}

  add(place: Form, names: Iterable<string>): void {
    for (const text of names) this.#beside(place, text).add(text);
  }

  has(place: Form, text: string): boolean {
    return this.#beside(place, text).has(text);
  }

  #beside(place: Form, text: string): Set<string> {
    const scope = this.suite.around(place).findLast((form) => form.is('function') && localsOf(form).has(text));
    const names = this.#names.get(scope) ?? new Set<string>();
    this.#names.set(scope, names);
    return names;
  }
}

/** What the names of a file of tests are for. */
export class Roles {
  /** Variables that hold what is expected. */
  readonly expected: Variables;
  /** Variables that hold the rows for which tests or assertions are run. */
  readonly tables: Variables;
  /** The keys of the words in assertions. */
  readonly asserted = new Set<string>();
  /** Variables in an assertion that `undefined` would pass. */
  readonly lenient: Variables;
  /** The keys of the words that name the code being exercised, and not a matcher or an expected value. */
  readonly exercised = new Set<string>();

  constructor(private readonly suite: Suite) {
    [this.expected, this.tables, this.lenient] = [new Variables(suite), new Variables(suite), new Variables(suite)];
    const note = (variables: Variables, forms: readonly Form[]): void => {
      for (const form of forms) variables.add(form, readIn(form));
    };
    for (const assertion of suite.assertionsIn(suite.file)) {
      // What is on both sides is an input.
      const subjects = this.#subjectsOf(assertion);
      for (const text of this.#expectedBy(assertion).flatMap((form) => [...readIn(form)])) {
        if (!subjects.some((subject) => readIn(subject).has(text))) this.expected.add(assertion, [text]);
      }
      for (const word of wordsIn(assertion)) this.asserted.add(word);
      if (!isFirm(assertion)) note(this.lenient, [assertion]);
    }
    for (const form of suite.file.all.toReversed()) {
      if (form.is('test', 'group')) note(this.tables, form.parts.slice(0, -1));
      if (form.is('loop') && suite.asserts(form)) note(this.tables, form.parts.slice(1, 2));
      if (this.setsExpectation(form) && !form.last.is('function', 'class')) note(this.expected, [form.last]);
    }
    this.#exercise(suite.file);
  }

  setsExpectation(step: Form): boolean {
    if (!step.is('define', 'assign')) return false;
    return EXPECTATION.test(step.first.path) || this.sets(step, this.expected);
  }

  sets(step: Form, variables: Variables): boolean {
    const targets = step.is('assign') ? [step.first.root] : step.is('define') ? bindersOf(step) : [];
    return targets.some(({ text }) => !/^(?:self|this)$/.test(text) && variables.has(step, text));
  }

  #subjectsOf(assertion: Form): Form[] {
    const expected = this.#expectedBy(assertion);
    return operandsOf(assertion).filter((operand) => !expected.includes(operand));
  }

  /** A matcher's arguments are expected. Of two operands on equal terms, it is those that are not plainly the subject. */
  #expectedBy(assertion: Form): Form[] {
    const operands = operandsOf(assertion);
    const [first, ...matchers] = callsOf(assertion);
    if (first && matchers.length > 0) return operands.slice(first.parts.length - 1);
    const isGiven = (operand: Form): boolean =>
      isConstant(operand) || operand.is('type') || EXPECTATION.test(operand.path) || this.#isSymbol(operand);
    const [a = NO_FORM, b, ...rest] = operands;
    if (!b) return isGiven(a) ? [a] : [];
    const isSubject = (one: Form, other: Form): boolean =>
      !isGiven(one) &&
      (isGiven(other) ||
        OUTCOME.test(one.root.text) ||
        (one.bare.is('call', 'member') && !/(?:^|\.)[A-Z]\w*$/.test(one.path)));
    return [...(isSubject(a, b) ? [] : [a]), ...(isSubject(b, a) ? [] : [b]), ...rest];
  }

  /** A constant, a class or a member of an enumeration. */
  #isSymbol(form: Form): boolean {
    if (!form.is('name', 'member') || callsOf(form).length > 0) return false;
    return /^[A-Z]/.test(form.root.text) || (form.is('member') && this.suite.importOf(form.root) !== undefined);
  }

  #exercise(form: Form, isAsserted = false): void {
    if (this.setsExpectation(form) && !form.last.is('function', 'class')) return;
    if (this.suite.isAssertion(form)) {
      const subjects = [...this.#subjectsOf(form), ...(this.suite.isAssertion(form.root) ? [] : form.root.parts)];
      for (const subject of subjects) this.#exercise(subject, true);
    } else if (form.is('name', 'property')) {
      if (!this.suite.syntax.builtins.test(form.text)) this.exercised.add(form.key);
    } else if (form.is('call', 'typed') && this.#isSymbol(form.first)) {
      const named =
        isAsserted && form.first.is('member') && this.suite.isLibrary(form)
          ? []
          : form.first.all.filter(({ parts }) => parts.length === 0);
      for (const part of [...named, ...form.parts.slice(1)]) this.#exercise(part, isAsserted);
    } else {
      for (const part of form.is('member') && this.#isSymbol(form) ? [form.root] : form.parts)
        this.#exercise(part, isAsserted);
    }
  }
}
