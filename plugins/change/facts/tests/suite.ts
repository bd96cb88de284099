import { Form, forms, matching, Reader, type TestSyntax } from '../../../../sdk/index.js';
import type { SourceText } from '../../text/source-text.js';
import { withoutUnused } from './bindings.js';
import { rewritten } from './rewriter.js';

const { stringIn } = forms;

export interface Case {
  readonly suite: Suite;
  readonly test: Form;
}

/** One side of a file of tests, in normal form. */
export class Suite {
  readonly imports: readonly Form[];
  /** The file's own functions that assert, so that a call of one is an assertion. */
  readonly #asserters = new Set<string>();
  #parents: ReadonlyMap<Form, Form> | undefined;

  private constructor(
    readonly source: SourceText,
    readonly syntax: TestSyntax,
    readonly file: Form,
  ) {
    this.imports = file.all.filter((form) => form.is('import'));
    const functions = file.all.filter((form) => form.is('define') && form.last.is('function', 'assert'));
    for (let known = -1; known < this.#asserters.size; ) {
      known = this.#asserters.size;
      for (const { first, last } of functions)
        if (last.all.some((form) => !form.is('fail') && this.isAssertion(form))) this.#asserters.add(first.text);
    }
  }

  /** Nothing for a file that has no syntax tree, or one too deep to walk. */
  static of(source: SourceText, syntax: TestSyntax | undefined, isTestFile: boolean): Suite | undefined {
    if (!syntax || !source.tree) return undefined;
    try {
      const whole = rewritten(new Reader(syntax.rules).body(source.tree), syntax, source.tree.tree);
      const tests = isTestFile ? whole : (syntax.testsWithin?.(whole, source.path) ?? whole);
      return new Suite(source, syntax, withoutUnused(withDeclaredGroups(tests, source)));
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  get isNeverRun(): boolean {
    return this.syntax.typeTests?.test(this.source.path) ?? false;
  }

  isAssertion(form: Form): boolean {
    // Chai's statements can end in a property.
    if (!form.is('call') && !(form.is('member') && form.line !== -1)) return form.is('assert', 'fail');
    const { path } = form;
    return (
      this.syntax.assertions.test(path) || (path !== '' && this.#asserters.has(path.replace(/^(?:self|this)\./, '')))
    );
  }

  asserts(form: Form): boolean {
    return form.all.some((part) => this.isAssertion(part));
  }

  /** The outermost ones: a chain of matchers is one assertion. */
  assertionsIn(form: Form): Form[] {
    if (!this.isAssertion(form)) return form.parts.flatMap((part) => this.assertionsIn(part));
    return [form, ...form.head.filter((part) => part.is('block')).flatMap((block) => this.assertionsIn(block))];
  }

  isMock(form: Form): boolean {
    return form.is('call') && this.syntax.mocks.test(form.path);
  }

  isPrint(form: Form): boolean {
    return form.is('call') && this.syntax.prints.test(form.path);
  }

  importOf({ kind, text }: Form): Form | undefined {
    return kind === 'name' ? this.imports.find(({ first }) => first.text === text) : undefined;
  }

  isLibrary({ root }: Form): boolean {
    const module = this.importOf(root)?.text;
    return module !== undefined && this.syntax.libraries.test(module);
  }

  /** The outermost tests. */
  casesIn(form: Form): Case[] {
    return form.is('test') ? [{ suite: this, test: form }] : form.parts.flatMap((part) => this.casesIn(part));
  }

  /** The forms that enclose one, from the file inwards. */
  around(inner: Form): Form[] {
    this.#parents ??= new Map(this.file.all.flatMap((form) => form.parts.map((part) => [part, form] as const)));
    const parent = this.#parents.get(inner);
    return parent ? [...this.around(parent), parent] : [];
  }
}

/** A call whose line matches the language's `test_groups` is a group too. */
function withDeclaredGroups(form: Form, source: SourceText): Form {
  const pattern = source.language?.test_groups;
  if (pattern === undefined || form.is('test') || form.parts.length === 0) return form;
  const parts = form.parts.map((part) => withDeclaredGroups(part, source));
  const isGroup =
    form.is('call') && form.last.is('function') && matching.atStart(source.lines[form.line]?.trim() ?? '', pattern);
  if (!isGroup) return form.with(parts);
  const title = parts.find((part) => stringIn(part) !== undefined);
  return new Form(
    'group',
    parts.filter((part) => part !== title),
    title?.text,
    form.line,
  );
}
