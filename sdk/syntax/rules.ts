// Rules that many grammars share.
import type { Node } from 'web-tree-sitter';
import { Form } from './form.js';
import { form, literal, operation } from './forms.js';
import type { Reader, Rule } from './test-syntax.js';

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
