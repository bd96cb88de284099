import type { Node } from 'web-tree-sitter';
import { Form, form, literal, NO_FORM, operation } from './form.js';

/** What a node is in normal form. Several forms take its place among their siblings. */
export type Rule = (node: Node, read: Reader) => Form | Form[];

/** All that is known of how one language's tests are written. Patterns are of a call's `Form.path`. */
export interface TestSyntax {
  /** By the type of node. One that has no rule keeps its type, its keywords and its children. */
  readonly rules: Readonly<Record<string, Rule>>;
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

/** One rule for several types of node, given with spaces between. */
export const each = (types: string, rule: Rule): Record<string, Rule> =>
  Object.fromEntries(types.split(' ').map((type) => [type, rule]));

export const dropped: Rule = () => [];
export const unwrapped: Rule = (node, read) => read.children(node);
export const verbatim: Rule = (node) => literal(node.text);
export const block: Rule = (node, read) => {
  const steps: Form[] = [];
  for (const step of node.namedChildren.flatMap((child) => read.steps(child))) {
    const earlier = steps.at(-1);
    // `let a; a = 1` is `let a = 1`.
    const isFirstValue = step.is('assign') && earlier?.key === form('define', step.first).key;
    if (isFirstValue) steps.splice(-1, 1, earlier.with(step.parts));
    else steps.push(step);
  }
  return new Form('block', steps);
};
/** A node whose `body` is the same with or without braces. */
export const braced: Rule = (node, read) => {
  const body = node.childrenForFieldName('body');
  const head = node.namedChildren.filter((child) => !body.some(({ id }) => id === child.id));
  return form(
    node.type,
    ...head.flatMap((part) => read.many(part)),
    form('block', ...body.flatMap((one) => read.steps(one))),
  );
};
export const exit: Rule = (node, read) =>
  new Form(
    'exit',
    read.children(node).filter(({ text }) => text !== 'None' || node.type !== 'return_statement'),
    node.firstChild?.text,
  );
export const binary = (node: Node, read: Reader): Form =>
  operation(node.childForFieldName('operator')?.text ?? '', read.field(node, 'left'), read.field(node, 'right'));
export const unary: Rule = (node, read) => operation(node.firstChild?.text ?? '', ...read.children(node));
export const conditional = (node: Node, read: Reader): Form =>
  form(
    'if',
    read.field(node, 'condition'),
    read.body(node.childForFieldName('consequence')),
    new Form(
      'block',
      node.childrenForFieldName('alternative').flatMap((branch) => read.steps(branch)),
    ),
  );

/** A node of this kind, made of the named fields or else of all children. */
export const as =
  (kind: string, ...fields: string[]): Rule =>
  (node, read) =>
    new Form(kind, fields.length > 0 ? fields.map((field) => read.field(node, field)) : read.children(node));

export const leaf =
  (kind: string): Rule =>
  (node) =>
    new Form(kind, [], node.text);

/** `a += b` is `a = a + b`. */
export const assignment = (node: Node, read: Reader): Form => {
  const [target, value] = [read.field(node, 'left'), read.field(node, 'right')];
  const operator = node.childForFieldName('operator')?.text.slice(0, -1);
  return form('assign', target, operator ? operation(operator, target, value) : value);
};

export const imported = (module: string, local: string, original = local): Form =>
  new Form('import', [literal(local), literal(original)], module);

export const fieldText = (node: Node | null | undefined, field: string): string =>
  node?.childForFieldName(field)?.text ?? '';

/** `a++` is `a = a + 1`. */
export const increment: Rule = (node, read) => {
  const target = read.one(node.firstNamedChild);
  return form('assign', target, operation(node.text.includes('++') ? '+' : '-', target, literal('1')));
};
