import type { Node } from 'web-tree-sitter';
import { Form, forms, nodes, Reader, type Rule, rules, type TestSyntax } from '../../../sdk/index.js';
import { call, cast, closure, compared, macro, member } from './calls.js';
import { reread } from './macro-input.js';
import { branch, fits, impliedBy, negated, twoWay } from './patterns.js';
import { rewrites } from './rewrites.js';

const { form, lambda, literal, NO_FORM, name, number, operation, property, string, unescaped, withoutResult } = forms;
const { ancestorsOf, field, partsOf } = nodes;
const { as, assignment, binary, conditional, dropped, each, exit, fieldText, imported, leaf, unwrapped, verbatim } =
  rules;

const TEST = /^(?:\w+::)*(?:test|rstest|test_case|bench|quickcheck|wasm_bindgen_test)\b/;
const NO_EFFECT = /^(?:allow|expect|warn|deny|doc|inline|must_use|derive|track_caller|rustfmt|macro_use)\b/;
const FOR_TESTS = /^cfg\(.*\btest\b/;
/** Macros whose arguments are expressions. */
const TAKES_VALUES = /^(?:(?:debug_|prop_)?assert(?:_eq|_ne)?|vec|format|e?print(?:ln)?|write(?:ln)?)$/;

const macroInvocation: Rule = (node, read) => {
  const [called, tokens] = [fieldText(node, 'macro').split('::').at(-1) ?? '', node.lastNamedChild];
  return (tokens && parsedMacro(called, tokens)) ?? macro(called, argumentsIn(tokens, read));
};

/** The macros whose input is known to be code. Any other may care about what normal form leaves out, such as types. */
function parsedMacro(called: string, tokens: Node): Form[] | undefined {
  const input = tokens.text.slice(1, -1);
  const expressionIn = (code: string, rule: Rule): Form[] | undefined =>
    reread(tokens, `${code};`, (root) =>
      [rule(root.firstNamedChild?.firstNamedChild ?? root, new Reader(ASSERTED))].flat(),
    );
  if (called === 'quickcheck')
    return reread(tokens, input, (root) => [
      ...new Reader({ ...rustTests.rules, function_item: (item, read) => functionOf(item, read, ['quickcheck']) }).body(
        root,
      ).parts,
    ]);
  if (called === 'matches') {
    const comma = (tokens.children.find(({ type }) => type === ',')?.startIndex ?? 0) - tokens.startIndex - 1;
    const [value, pattern] = [input.slice(0, comma), input.slice(comma + 1).replace(/,\s*$/, '')];
    return expressionIn(`match (${value}) { ${pattern} => true, _ => false }`, (whole, read) => read.one(whole));
  }
  if (!TAKES_VALUES.test(called)) return undefined;
  const keyword = (arg: Form): Form => (arg.is('assign') ? form('pair', property(arg.first.text), arg.last) : arg);
  return expressionIn(`[${input}]`, (list, read) => macro(called, read.one(list).parts.map(keyword)));
}

/** The arguments of any other macro. Paths, calls and comparisons are put together from its tokens. */
function argumentsIn(tree: Node | null | undefined, read: Reader): Form[] {
  const groups: Node[][] = [[]];
  for (const token of tree?.children.slice(1, -1) ?? []) {
    if (token.type === ',') groups.push([]);
    else if (!token.type.endsWith('comment')) groups.at(-1)?.push(token);
  }
  return groups.filter((tokens) => tokens.length > 0).map((tokens) => expression(tokens, read));
}

function expression(tokens: readonly Node[], read: Reader): Form {
  const [opening, param, closing, ...body] = tokens;
  if (opening?.type === '|' && closing?.type === '|')
    return closure([read.one(param)], form('block', expression(body, read)));
  const terms: Form[] = [];
  for (const [at, token] of tokens.entries()) {
    const last = terms.at(-1) ?? NO_FORM;
    const follows = !last.is('token', 'nothing');
    const before = tokens[at - 1]?.type;
    const extend = (made: Form): void => void terms.splice(-1, 1, made);
    if (token.type === 'token_tree') {
      const args = argumentsIn(token, read);
      if (before === '!' && follows) extend(macro(last.path.split('.').at(-1) ?? '', args));
      else if (token.text.startsWith('{'))
        terms.push(
          !follows && args.length === 1
            ? (args[0] ?? NO_FORM)
            : form('object', ...args.map((arg) => (arg.is('name') ? form('pair', property(arg.text), arg) : arg))),
        );
      else if (follows && token.text === '[..]') continue;
      else if (follows)
        extend(token.text.startsWith('(') ? call(last, args) : form('member', last, form('index', ...args)));
      else terms.push(token.text.startsWith('(') && args.length === 1 ? (args[0] ?? NO_FORM) : form('list', ...args));
    } else if (token.type === 'const' && tokens[at + 1]?.text.startsWith('{')) continue;
    else if (follows && (before === '.' || before === '::')) extend(member(last, token.text));
    else if (follows && token.type === '?') extend(form('awaited', last));
    else if (follows ? /^(?:\.|::|!)$/.test(token.type) : /^(?:&|&&|\*|mutable_specifier)$/.test(token.type)) continue;
    else terms.push(token.isNamed ? read.one(token) : new Form('token', [], token.text));
  }
  const [a = NO_FORM, b = NO_FORM, c = NO_FORM] = terms;
  if (terms.length === 1) return a;
  if (terms.length === 2 && a.is('token')) return a.text === '!' ? negated(b) : operation(a.text, b);
  if (a.is('name') && b.is('token') && /^[:=]$/.test(b.text))
    return form('pair', property(a.text), terms.length === 3 ? c : form('tokens', ...terms.slice(2)));
  return terms.length === 3 && b.is('token') ? compared(b.text, a, c) : form('tokens', ...terms);
}

/** The attributes in front of an item that bear on what it does. */
function attributesOf(item: Node): string[] {
  const found: string[] = [];
  for (
    let at = item.previousNamedSibling;
    at && /^attribute_item$|comment$/.test(at.type);
    at = at.previousNamedSibling
  ) {
    if (at.type === 'attribute_item') found.push(at.text.slice(2, -1).replace(/\s+|,(?=\s*\))/g, ''));
  }
  return found.filter((attribute) => !NO_EFFECT.test(attribute)).sort();
}

const statements: Rule = (node, read) => {
  const steps = node.namedChildren.flatMap((child) => read.steps(child));
  return new Form(
    'block',
    steps.filter((step) => !(step.path === 'Ok' && step.last.is('unit_expression'))),
  );
};

/** A property's parameters say for which values it holds, and its last value whether it does. */
function propertyOf(node: Node, { first: params, last: body }: Form): Form[] {
  const types = partsOf(field(node, 'parameters')).map((param) => literal(fieldText(param, 'type').replace(/\s/g, '')));
  const isVerdict =
    /\b(?:bool|TestResult)$/.test(fieldText(node, 'return_type')) && !body.last.is('if', 'match_expression');
  const steps = isVerdict ? [...body.parts.slice(0, -1), form('assert', body.last).at(body.last.line)] : body.parts;
  return [form('types', ...types), form('function', params, body.with(steps))];
}

function functionOf(node: Node, read: Reader, implied: readonly string[] = []): Form {
  const attributes = [...implied, ...attributesOf(node)];
  const code = lambda(read.children(node.childForFieldName('parameters')), read.body(node.childForFieldName('body')));
  // Its last value needs no `return`, so none is marked.
  const plain = code.with([code.first, withoutResult(code.last)]);
  const marks = attributes.map(literal);
  if (attributes.includes('quickcheck'))
    return new Form('test', [...marks, ...propertyOf(node, plain)], fieldText(node, 'name'));
  if (attributes.some((attribute) => TEST.test(attribute)))
    return new Form('test', [...marks, plain], fieldText(node, 'name'));
  return form(
    'define',
    node.parent?.parent?.type === 'impl_item' ? property(fieldText(node, 'name')) : read.field(node, 'name'),
    ...marks,
    plain,
  );
}

const matchExpression: Rule = (node, read) => {
  const arms = partsOf(field(node, 'body')).map((arm) => {
    const pattern = field(arm, 'pattern');
    return {
      // A guard stays with its pattern.
      pattern:
        field(pattern, 'condition') || pattern?.childCount !== 1 ? read.one(pattern) : read.one(pattern.firstChild),
      body: read.body(field(arm, 'value')),
      isPlain: arm.type === 'match_arm' && !arm.namedChildren.some(({ type }) => type === 'attribute_item'),
    };
  });
  const value = read.field(node, 'value');
  if (!arms.every(({ isPlain }) => isPlain)) return read.plain(node);
  return (
    twoWay(arms, (pattern) => fits(pattern, value)) ??
    form('match_expression', value, ...arms.map(({ pattern, body }) => form('match_arm', pattern, body)))
  );
};

/** To the grammar, `_` is punctuation. */
const patternsIn = (node: Node, read: Reader): Form[] =>
  node.children.flatMap((child) => (child.isNamed || child.type === '_' ? read.many(child) : []));

const typesIn = (node: Node): Form => literal(fieldText(node, 'type_arguments').replace(/\s|,(?=\s*>)/g, ''));

const ownTypeOf = (node: Node): string =>
  fieldText(
    ancestorsOf(node).find(({ type }) => type === 'impl_item'),
    'type',
  ).replace(/<.*/s, '') || node.text;

function uses(node: Node | null, prefix: string): Form[] {
  if (!node || node.type.endsWith('comment')) return [];
  if (node.type === 'use_list') return node.namedChildren.flatMap((one) => uses(one, prefix));
  if (node.type === 'scoped_use_list')
    return uses(node.childForFieldName('list'), `${prefix}${fieldText(node, 'path')}::`);
  const path = (prefix + (node.type === 'use_as_clause' ? fieldText(node, 'path') : node.text))
    .replace(/::self$/, '')
    .split('::');
  const original = path.pop()?.replace('*', '') ?? '';
  return [imported(path.join('::') || original, fieldText(node, 'alias') || original, original)];
}

const isForTests = ({ parts }: Form): boolean => parts.some((part) => part.is('literal') && FOR_TESTS.test(part.text));

function testsWithin(items: Form, path: string): Form {
  if (/(?:^|[/_])tests?\.rs$/.test(path)) return items;
  const kept = items.parts.flatMap((item) => {
    if (item.is('test') || isForTests(item)) return item;
    if (!item.is('group') || !item.all.some((part) => part.is('test'))) return [];
    return item.with([...item.parts.slice(0, -1), testsWithin(item.last, path)]);
  });
  return items.with(kept);
}

export const rustTests: TestSyntax = {
  assertions: /(?:^|\.)(?:(?:debug_|prop_)?assert|check|verify|expect_|unwrap_err)/,
  mocks: /(?:^|\.)(?:catch_unwind|process\.exit|set_hook)$/,
  prints: /^(?:e?print(?:ln)?|dbg)$/,
  builtins:
    /^(?:all|any|len|count|contains|starts_with|ends_with|is_ok|is_err|first|last|trim(?:_start|_end)?|min|max|Ok|Err|Some|None|matches|clear|take|other|next|unwrap_or_default|is_some_and|MAX|MIN|BITS|[dD]efault|[iuf]\d+|[iu]size)$/,
  libraries: /^(?:std|core|alloc|pretty_assertions|tempfile|tokio|rand)\b/,
  excuses: ({ text }) => /^(?:ignore\b|cfg\((?!test\)))/.test(text),
  impliedBy,
  testsWithin,
  rewrites,
  rules: {
    ...each('source_file block declaration_list', statements),
    ...each(
      'type_arguments type_parameters type_item struct_item enum_item mutable_specifier lifetime self_parameter empty_statement extern_crate_declaration',
      dropped,
    ),
    ...each(
      'expression_statement parenthesized_expression arguments else_clause reference_expression reference_pattern ref_pattern mut_pattern unsafe_block const_block',
      unwrapped,
    ),
    ...each('identifier type_identifier primitive_type self crate super', (node) =>
      name(node.text === 'Self' ? ownTypeOf(node) : node.text),
    ),
    ...each('integer_literal float_literal', ({ text }) =>
      number(text.replace(/_?(?:[iu](?:\d+|size)|(?<!x.*)f\d+)$/, '')),
    ),
    ...each('return_expression break_expression continue_expression', exit),
    ...each('assignment_expression compound_assignment_expr', assignment),
    tuple_expression: as('list'),
    // Nothing else has the type of `()`.
    tuple_pattern: (node, read) => (node.text === '()' ? name('_') : form('list', ...patternsIn(node, read))),
    ...each('tuple_struct_pattern slice_pattern or_pattern', (node, read) =>
      form(node.type, ...patternsIn(node, read)),
    ),
    ...each('try_expression await_expression', as('awaited')),
    ...each('const_item static_item', as('define', 'name', 'value')),
    ...each('scoped_identifier scoped_type_identifier', (node, read) =>
      member(read.field(node, 'path'), fieldText(node, 'name')),
    ),
    _: leaf('name'),
    boolean_literal: verbatim,
    field_identifier: leaf('property'),
    char_literal: ({ text }) => string(unescaped(text.slice(1, -1))),
    string_literal: ({ text }) => string(unescaped(text.slice(text.indexOf('"') + 1, -1))),
    raw_string_literal: ({ text }) => string(text.slice(text.indexOf('"') + 1, text.lastIndexOf('"'))),
    // An item's attributes are read with it. A statement can be left out by one too.
    attribute_item: (node) =>
      node.text.startsWith('#[cfg') && !/_item$|^use_|^extern_/.test(node.nextNamedSibling?.type ?? '')
        ? new Form('hook', [literal(node.text.replace(/\s/g, ''))], 'cfg')
        : [],
    inner_attribute_item: ({ text }) =>
      /^#!\[cfg\((?!test\))/.test(text) ? new Form('hook', [literal(text.replace(/\s/g, ''))], 'cfg') : [],
    use_declaration: (node) => uses(node.childForFieldName('argument'), ''),
    mod_item: (node, read) => {
      const marks = attributesOf(node).map(literal);
      const body = node.childForFieldName('body');
      return body
        ? new Form('group', [...marks, read.body(body)], fieldText(node, 'name'))
        : form('module', read.field(node, 'name'), ...marks);
    },
    function_item: (node, read) => functionOf(node, read),
    macro_definition: (node) =>
      form('define', name(fieldText(node, 'name')), form('assert', name(node.text.replace(/\s+/g, '')))),
    impl_item: (node, read) =>
      form(
        'define',
        literal(`${fieldText(node, 'trait')} ${fieldText(node, 'type')}`.replace(/<.*?>/g, '')),
        form('class', read.field(node, 'body')),
      ),
    parameter: (node, read) => read.field(node, 'pattern'),
    let_declaration: (node, read) =>
      form(
        'define',
        read.field(node, 'pattern'),
        ...read.many(node.childForFieldName('alternative')),
        ...read.many(node.childForFieldName('value')),
      ),
    closure_expression: (node, read) =>
      closure(read.children(node.childForFieldName('parameters')), read.body(node.childForFieldName('body'))),
    type_cast_expression: (node, read) => cast(read.field(node, 'value'), read.field(node, 'type')),
    generic_function: (node, read) => read.field(node, 'function'),
    field_expression: (node, read) => form('member', read.field(node, 'value'), property(fieldText(node, 'field'))),
    index_expression: (node, read) => {
      const [object = NO_FORM, ...index] = read.children(node);
      return node.lastNamedChild?.text === '..' ? object : form('member', object, form('index', ...index));
    },
    call_expression: (node, read) => call(read.field(node, 'function'), read.many(node.childForFieldName('arguments'))),
    macro_invocation: macroInvocation,
    array_expression: (node, read) =>
      node.childForFieldName('length')
        ? form('list', form('tokens', ...read.children(node).toSpliced(1, 0, new Form('token', [], ';'))))
        : form('list', ...read.children(node)),
    struct_expression: as('typed'),
    field_initializer_list: as('object'),
    field_initializer: as('pair'),
    // Without it the code compiles only if every field is listed.
    base_field_initializer: (node, read) => (node.text === '..Default::default()' ? [] : read.plain(node)),
    shorthand_field_initializer: ({ text }) => form('pair', property(text), name(text)),
    unary_expression: (node, read) => {
      const operand = read.one(node.firstNamedChild);
      if (node.text.startsWith('*')) return operand;
      return node.text.startsWith('!') ? negated(operand) : operation('-', operand);
    },
    binary_expression: (node, read) => {
      const made = binary(node, read);
      return made.is('operation') ? compared(made.text, made.first, made.last) : made;
    },
    if_expression: (node, read) => {
      const [condition = NO_FORM, then = NO_FORM, otherwise = NO_FORM] = conditional(node, read).parts;
      return branch(condition, then, otherwise);
    },
    range_pattern: (node, read) => {
      const { kind, parts, text } = read.plain(node);
      return new Form(kind, parts, text.replace('...', '..='));
    },
    let_condition: (node, read) => fits(read.field(node, 'pattern'), read.field(node, 'value')),
    match_expression: matchExpression,
    // `async { f().await }` is `f()`.
    async_block: (node, read) => {
      const [only, ...rest] = partsOf(node.lastNamedChild);
      return only?.type === 'await_expression' && rest.length === 0 ? read.one(only.firstNamedChild) : read.plain(node);
    },
    for_expression: as('loop', 'pattern', 'value', 'body'),
  },
};

/** In an assertion, a type can be what is asked about: `size_of::<A>()`. */
const ASSERTED: TestSyntax['rules'] = {
  ...rustTests.rules,
  generic_function: (node, read) => {
    const called = read.field(node, 'function');
    return called.path.endsWith('.collect') ? called : form('member', called, typesIn(node));
  },
  generic_type: (node, read) => form('member', read.field(node, 'type'), typesIn(node)),
  generic_type_with_turbofish: (node, read) => form('member', read.field(node, 'type'), typesIn(node)),
};
