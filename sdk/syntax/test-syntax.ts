import type { Node } from 'web-tree-sitter';
import { Form, NO_FORM } from './form.js';
import { form } from './forms.js';

/** What a node is in normal form. Several forms take its place among their siblings. */
export type Rule = (node: Node, read: Reader) => Form | Form[];

/** All that is known of how one language's tests are written. Patterns are of a call's `Form.path`. */
export interface TestSyntax {
  /** By the type of node. One that has no rule keeps its type, its keywords and its children. */
  readonly rules: Readonly<Record<string, Rule>>;
  /** Expressions, each with another that says the same and takes its place. `A` to `D` stand for any expression. */
  readonly rewrites?: Readonly<Record<string, string>>;
  readonly assertions: RegExp;
  /** Calls that put something else in the place of real code, or that swallow a failure. */
  readonly mocks: RegExp;
  /** Calls that only print. */
  readonly prints: RegExp;
  /** The modules that are known not to be the project's own. */
  readonly libraries: RegExp;
  /** Names of the language's own, which no project can have renamed. */
  readonly builtins: RegExp;
  /** Calls that say how many assertions a test makes. */
  readonly plans?: RegExp;
  /** The laxer assertions that cannot fail where this one passes. */
  readonly impliedBy?: (assertion: Form) => Form[];
  /** Whether a modifier of a test only excuses it, so that the test is stronger without. */
  readonly excuses?: (modifier: Form) => boolean;
  /** The paths of tests that are compiled and never run. */
  readonly typeTests?: RegExp;
  /** Whether a test, or the variable of a loop, replaces what had its name before. */
  readonly rebinds?: boolean;
  /** For a language whose source files hold tests: those parts of such a file. */
  readonly testsWithin?: (file: Form, path: string) => Form;
}

const PUNCTUATION = /^[()[\]{},;:.]$/;

/** Applies a language's rules. */
export class Reader {
  constructor(private readonly rules: TestSyntax['rules']) {}

  many(node: Node | null | undefined): Form[] {
    if (!node) return [];
    const rule = Object.hasOwn(this.rules, node.type) ? this.rules[node.type] : undefined;
    if (rule) return [rule(node, this)].flat();
    return node.type.endsWith('comment') ? [] : [this.plain(node)];
  }

  one(node: Node | null | undefined): Form {
    const forms = this.many(node);
    return forms.length > 1 ? new Form('list', forms) : (forms[0] ?? NO_FORM);
  }

  field(node: Node, field: string): Form {
    return this.one(node.childForFieldName(field));
  }

  children(node: Node | null | undefined): Form[] {
    return node?.namedChildren.flatMap((child) => this.many(child)) ?? [];
  }

  /** The statements that a node stands for, each with its line. */
  steps(node: Node | null | undefined): Form[] {
    const line = node?.startPosition.row ?? -1;
    return this.many(node).flatMap((step) => (step.is('block') ? step.parts : unfolded(step.at(line))));
  }

  /** A body, with or without braces. */
  body(node: Node | null | undefined): Form {
    return new Form('block', this.steps(node));
  }

  plain(node: Node): Form {
    if (node.childCount === 0) return new Form(node.type, [], node.text);
    const words = node.children.filter((child) => !child.isNamed && !PUNCTUATION.test(child.type));
    return new Form(node.type, this.children(node), words.map(({ type }) => type).join(' '));
  }
}

/** An `else` after leaving is what follows the `if`, and an `if` on two conditions is one inside another. */
function unfolded(step: Form): Form[] {
  if (!step.is('if')) return [step];
  const [condition = NO_FORM, then = NO_FORM, otherwise = NO_FORM] = step.parts;
  const only = (test: Form, body: Form): Form[] => unfolded(step.with([test, body, form('block')]));
  if (otherwise.parts.length > 0) return then.last.is('exit') ? [...only(condition, then), ...otherwise.parts] : [step];
  if (!condition.is('operation') || !/^(?:&&|and)$/.test(condition.text)) return [step];
  return only(condition.first, form('block', ...only(condition.last, then)));
}
