import type { Tree } from 'web-tree-sitter';
import { Form, forms, parseLike, Reader, type TestSyntax } from '../../../../sdk/index.js';

type Rewrite = readonly [pattern: Form, replacement: Form];

const compiled = new WeakMap<Tree['language'], readonly Rewrite[]>();

/** Both sides are read as any other code is, so that a pattern stands for each of its own spellings. */
function compile({ rules, rewrites = {} }: TestSyntax, like: Tree): Rewrite[] {
  const calls = Object.entries(rewrites).map((sides) => `rewrite(${sides.join(', ')});\n`);
  const tree = parseLike(like, calls.join(''));
  const read =
    tree?.rootNode.namedChildren.flatMap((call) => (call.hasError ? [] : new Reader(rules).steps(call))) ?? [];
  tree?.delete();
  return read.map(({ parts, first, last }) => [parts[1] ?? first, last]);
}

const isWildcard = ({ kind, text }: Form): boolean => kind === 'name' && /^[A-D]$/.test(text);

function fits(pattern: Form, form: Form, values: Map<string, Form>): boolean {
  if (isWildcard(pattern)) {
    if (!values.has(pattern.text)) values.set(pattern.text, new Form(form.kind, form.parts, form.text));
    return values.get(pattern.text)?.key === form.key;
  }
  const { kind, text, parts } = pattern;
  if (kind !== form.kind || text !== form.text || parts.length !== form.parts.length) return false;
  return parts.every((part, at) => fits(part, form.parts[at] ?? form, values));
}

const filled = (pattern: Form, values: ReadonlyMap<string, Form>): Form =>
  (isWildcard(pattern) && values.get(pattern.text)) || pattern.with(pattern.parts.map((part) => filled(part, values)));

const isNegation = ({ kind, text }: Form): boolean => kind === 'operation' && text === '!';

/** With its new parts, it may have a plainer form. To negate the condition of an `if` is to swap its branches. */
function rebuilt(form: Form, parts: readonly Form[]): Form {
  const [first = form, then = form, otherwise] = parts;
  if (isNegation(form) && isNegation(first) && !isNegation(form.first)) return first.first.at(form.line);
  if (form.is('operation')) return forms.operation(form.text, ...parts).at(form.line);
  if (!form.is('if') || !otherwise?.parts.length || !/^!=?$/.test(first.text)) return form.with(parts);
  return form.with([isNegation(first) ? first.first : forms.operation('!', first), otherwise, then]);
}

/** Applies a language's `rewrites`, from the inside out. */
export function rewritten(file: Form, syntax: TestSyntax, tree: Tree): Form {
  const rewrites = compiled.get(tree.language) ?? compile(syntax, tree);
  compiled.set(tree.language, rewrites);
  const visit = (written: Form): Form => {
    const form = written.parts.length === 0 ? written : rebuilt(written, written.parts.map(visit));
    for (const [pattern, replacement] of rewrites) {
      const values = pattern.kind === form.kind && new Map<string, Form>();
      if (values && fits(pattern, form, values)) return visit(filled(replacement, values)).at(form.line);
    }
    return form;
  };
  return visit(file);
}
