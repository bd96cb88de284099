import type { Node } from 'web-tree-sitter';
import { Form, forms, nodes, type Reader, type Rule, rules, type TestSyntax } from '../../../sdk/index.js';
import { compared, negated, TESTING, testifyAssertion, withoutAssertionObjects } from './conditions.js';
import { libraryCall, rewrites } from './library.js';
import { discarding, impliedBy, postponed, respelled, spelledOut } from './statements.js';

const { dotted, form, lambda, literal, NO_FORM, name, number } = forms;
const { operation, property, string, stringIn, titleOf, unescaped } = forms;
const { ancestorsOf, calleeOf } = nodes;
const { assignment, binary, block, conditional, each, exit, fieldText } = rules;
const { imported, increment, leaf, unary, unwrapped, verbatim } = rules;

const TEST = /^(?:Test|Benchmark|Fuzz|Example)(?![a-z])/;
const HOOK = /^(?:TestMain|init|(?:Setup|TearDown)(?:Sub)?(?:Test|Suite)|(?:Before|After)Test)$/;
const FAILURE = /^(?:[tbf]|tb|tt|\w+\.T)\.(?:Errorf?|Fatalf?|Fail|FailNow)$|^c\.Fatalf?$|^panic$|^log\.Fatal/;
const ASSERTION =
  /^(?:assert|require|is|qt|Expect|Eventually|So)(?:\.|$)|(?:^|\.)(?:[aA]ssert|[cC]heck|[vV]erify|[eE]xpect|EXPECT|Require)(?![a-z])|^(?:s|suite)\.(?:(?:Not|No)?(?:Equal|Nil|Error|Contains|Empty)\w*|True|False|Len)$/;
/** Calls that change nothing that a test finds. */
const NO_EFFECT = /^(?:[tb]|tb)\.(?:Helper|Parallel|Logf?)$/;

function closure(node: Node, read: Reader): Form {
  const lists = ['receiver', 'parameters'].flatMap((field) => node.childForFieldName(field)?.namedChildren ?? []);
  const params = lists.flatMap((param) => {
    const names = param.childrenForFieldName('name').map(orTesting);
    return names.length > 0 ? names : name('_');
  });
  return lambda(params, read.body(node.childForFieldName('body')));
}

const declaration: Rule = (node, read) => {
  const title = fieldText(node, 'name');
  const code = withoutAssertionObjects(closure(node, read));
  if (HOOK.test(title)) return new Form('hook', [code], title);
  const receiver = node.childForFieldName('receiver')?.descendantsOfType('type_identifier')[0]?.text;
  if (TEST.test(title)) return new Form('test', [literal(/^[A-Z][a-z]+/.exec(title)?.[0] ?? ''), code], title);
  return form('define', receiver ? form('member', name(receiver), property(title)) : name(title), code);
};

const testingNames = new WeakMap<Node['tree'], ReadonlySet<string>>();

/** Climbing the tree from every name would be slow. */
function mayBeTesting({ text, tree }: Node): boolean {
  const names = testingNames.get(tree) ?? new Set(tree.rootNode.text.match(/\b\w+(?= \*?testing\.T)/g));
  testingNames.set(tree, names);
  return text !== 't' && names.has(text);
}

/** A parameter of type `*testing.T` is `t`, whatever its name. */
function orTesting(node: Node): Form {
  const value = name(node.text);
  if (!mayBeTesting(node)) return value;
  const parameter = ancestorsOf(node)
    .flatMap((outer) => outer.childForFieldName('parameters')?.namedChildren ?? [])
    .find((one) => fieldText(one, 'name') === value.text);
  return /^\*?testing\.TB?$/.test(fieldText(parameter, 'type')) ? name('t') : value;
}

const call: Rule = (node, read) => {
  const callee = read.field(node, 'function');
  const args = read.many(node.childForFieldName('arguments'));
  const [first = NO_FORM, a = NO_FORM] = args;
  const { path } = callee;
  if (FAILURE.test(path)) return form('fail');
  if (NO_EFFECT.test(path)) return [];
  if (/^(?:[tbs]|suite)\.Run$/.test(path) && a.is('function')) return new Form('test', [a], titleOf(first));
  const steps = node.parent?.type === 'expression_statement' ? spelledOut(callee, args) : undefined;
  // `t` goes last, so that what a helper compares stands where it does in any other assertion.
  const isHelper = ASSERTION.test(path) && first.is('name') && TESTING.test(first.text);
  return (
    steps ?? testifyAssertion(callee, args) ?? libraryCall(callee, isHelper ? [...args.slice(1), name('t')] : args)
  );
};

/** `if bad { t.Error(...) }` is an assertion. Its other branch is all that a passing test runs. */
function assertedIfFailing(branch: Form): Form[] {
  const [condition = NO_FORM, then = NO_FORM, otherwise = NO_FORM] = branch.parts;
  if (then.first.is('fail')) return [form('assert', negated(condition)), ...otherwise.parts];
  return otherwise.first.is('fail') ? [form('assert', condition), ...then.parts] : [branch];
}

const ifStatement: Rule = (node, read) => [
  ...read.many(node.childForFieldName('initializer')),
  ...assertedIfFailing(conditional(node, read)),
];

/** It is a chain of `if` and `else`, unless a case breaks out or falls through. */
const switchStatement: Rule = (node, read) => {
  if (node.descendantsOfType(['break_statement', 'fallthrough_statement']).length > 0) return read.plain(node);
  const [tag] = read.many(node.childForFieldName('value'));
  const bodyOf = (clause: Node | undefined): Form[] =>
    clause?.namedChildren.filter(({ type }) => type !== 'expression_list').flatMap((one) => read.steps(one)) ?? [];
  const chained = (otherwise: Form[], clause: Node): Form[] => {
    const condition = read
      .many(clause.childForFieldName('value'))
      .map((value) => (tag ? compared('==', tag, value) : value))
      .reduce((a, b) => (a.is('nothing') ? b : operation('||', a, b)), NO_FORM);
    const branch = form('if', condition, new Form('block', bodyOf(clause)), new Form('block', otherwise));
    return assertedIfFailing(branch).map((step) => step.at(clause.startPosition.row));
  };
  const cases = node.namedChildren.filter(({ type }) => type === 'expression_case');
  const fallback = bodyOf(node.namedChildren.find(({ type }) => type === 'default_case'));
  return [...read.many(node.childForFieldName('initializer')), ...cases.reduceRight(chained, fallback)];
};

const forStatement: Rule = (node, read) => {
  const [clause = NO_FORM, body = NO_FORM] = read.children(node);
  if (clause.is('range')) return form('loop', ...clause.parts, body);
  if (clause.path === 'b.Loop') return form('loop', form('list', name('_'), name('_')), dotted('b.N'), body);
  // `for i := 0; i < n; i++` is `for i := range n`.
  const [start = NO_FORM, limit = NO_FORM, step = NO_FORM] = clause.parts;
  const counts =
    start.is('define') &&
    start.last.text === '0' &&
    limit.text === '<' &&
    limit.first.key === start.first.key &&
    step.is('assign') &&
    step.last.key === operation('+', start.first, literal('1')).key;
  return counts ? form('loop', form('list', start.first, name('_')), limit.last, body) : read.plain(node);
};

/** gofmt writes `//go:build` above the older `// +build` lines, and the two then say the same. */
function buildConstraint(line: Node): Form[] {
  const comments = line.parent?.children.filter(({ type }) => type === 'comment') ?? [];
  const modern = comments.filter(({ text }) => text.startsWith('//go:build '));
  const lines = modern.length > 0 ? modern : comments.filter(({ text }) => /^\/\/ ?\+build /.test(text));
  if (lines[0]?.id !== line.id) return [];
  const clauses = lines.map(({ text }) => {
    const terms = text.slice(text.indexOf('build ') + 6).trim();
    if (modern.length > 0) return terms.replace(/\s/g, '');
    const options = terms.split(/\s+/);
    const grouped = (clause: string, needsIt: boolean): string => (needsIt ? `(${clause})` : clause);
    const any = options.map((all) => grouped(all.replaceAll(',', '&&'), options.length > 1 && all.includes(',')));
    return grouped(any.join('||'), lines.length > 1 && options.length > 1);
  });
  return [new Form('hook', [literal(clauses.join('&&'))], 'build')];
}

/** A table of cases, in which a field that only names the subtests has no value that matters. */
function withoutTitles(table: Form, node: Node): Form {
  const scope = ancestorsOf(node).find(({ type }) => type === 'function_declaration');
  const isTitle = ({ parent }: Node): boolean => calleeOf(parent?.parent ?? undefined).endsWith('.Run');
  const uses = scope?.descendantsOfType('selector_expression') ?? [];
  const titles = new Set(uses.filter(isTitle).map((use) => fieldText(use, 'field')));
  for (const use of uses) if (!isTitle(use)) titles.delete(fieldText(use, 'field'));
  const blanked = (pair: Form): Form =>
    pair.is('pair') && titles.has(pair.first.text) && stringIn(pair.last) !== undefined
      ? pair.with([pair.first])
      : pair;
  return table.with(table.parts.map((row) => row.with(row.parts.map(blanked))));
}

/** The type of an element can be left out, if it is the one that the collection declares. */
function withoutElementTypes(body: Form, type: Form): Form {
  const bare = (element: Form, declared: Form): Form => {
    if (element.is('pair')) return element.with([element.first, bare(element.last, declared)]);
    const isPointer = declared.is('pointer_type') && element.is('operation') && element.text === '&';
    const [value, { key }] = isPointer ? [element.first, declared.first] : [element, declared];
    return value.is('typed') && value.first.key === key ? value.last : element;
  };
  return body.with(body.parts.map((element) => bare(element, type.last)));
}

/** Whether `err` is one variable throughout a block, and ends with it. */
function ownsError(list: Node): boolean {
  const hasError = (text: string): boolean => /\berr\b/.test(text);
  const isShadowed = (one: Node): boolean => hasError(one.type === 'block' ? one.text : fieldText(one, 'initializer'));
  return (
    list.namedChildren.some((one) => one.type === 'short_var_declaration' && hasError(fieldText(one, 'left'))) &&
    !list.namedChildren.some(isShadowed) &&
    !ancestorsOf(list).some((outer) => hasError(fieldText(outer, 'result')))
  );
}

const statements: Rule = (node, read) => {
  const [made = NO_FORM] = [block(node, read)].flat();
  return made.with(respelled(made.parts, ownsError(node)));
};

/** What a variable of a basic type holds until it is given a value. */
function zeroOf(type: string): Form {
  if (type === 'string') return string('');
  if (type === 'bool') return literal('false');
  return /^(?:u?int\d*|float\d+)$/.test(type) ? literal('0') : NO_FORM;
}

const defined = (target: Form, value: Form): Form => form('define', target, ...(value.is('nothing') ? [] : [value]));

export const goTests: TestSyntax = {
  assertions: ASSERTION,
  mocks: /^(?:recover|os\.Exit|runtime\.Goexit|(?:go)?monkey\.\w+)$/,
  prints: /^(?:fmt|log)\.Print/,
  builtins: /^(?:len|cap|min|max|string|int|Error|String|Contains|Equal|Is|As)$/,
  libraries:
    /^(?:bufio|bytes|context|crypto|encoding|errors|fmt|io|log|maps|math|net|os|path|reflect|regexp|slices|sort|strconv|strings|sync|testing|time)(?:\/|$)|^golang\.org\/|^github\.com\/(?:stretchr|pkg\/errors)/,
  impliedBy,
  rewrites,
  rules: {
    source_file: block,
    ...each('block statement_list', statements),
    ...each('package_clause type_declaration type_arguments empty_statement', () => []),
    ...each(
      'parenthesized_expression expression_statement expression_list argument_list literal_element import_declaration import_spec_list var_declaration var_spec_list const_declaration',
      unwrapped,
    ),
    identifier: orTesting,
    ...each('type_identifier package_identifier blank_identifier', leaf('name')),
    ...each('true false nil rune_literal iota', verbatim),
    ...each('int_literal float_literal', ({ text }) => number(text)),
    ...each('return_statement break_statement continue_statement goto_statement', exit),
    ...each('function_declaration method_declaration', declaration),
    ...each('var_spec const_spec', (node, read) => {
      const names = node
        .childrenForFieldName('name')
        .filter(({ isNamed }) => isNamed)
        .map(({ text }) => name(text));
      const value = node.childForFieldName('value') ? read.field(node, 'value') : zeroOf(fieldText(node, 'type'));
      return defined(names.length > 1 ? form('list', ...names) : (names[0] ?? NO_FORM), value);
    }),
    // Two comments have a meaning: what an example prints, and when a file is built.
    comment: (node) => {
      if (/^\/\/(?:go:| ?\+)build /.test(node.text)) return buildConstraint(node);
      if (!/^\/\/\s*(?:unordered )?output:/i.test(node.text)) return [];
      const lines = [node];
      for (let next = node.nextSibling; next?.type === 'comment'; next = next.nextSibling) lines.push(next);
      return form('assert', name(lines.map(({ text }) => text.slice(2).trim()).join('\n')));
    },
    import_spec: (node) => {
      const module = fieldText(node, 'path').slice(1, -1);
      const local =
        fieldText(node, 'name') ||
        (module
          .replace(/[/.]v\d+$/, '')
          .split('/')
          .at(-1) ??
          '');
      return imported(module, /^[._]$/.test(local) ? '' : local, '');
    },
    field_identifier: leaf('property'),
    interpreted_string_literal: ({ text }) => string(unescaped(text.slice(1, -1))),
    raw_string_literal: ({ text }) => string(text.slice(1, -1)),
    interface_type: (node, read) => (node.namedChildCount === 0 ? name('any') : read.plain(node)),
    struct_type: () => form('struct'),
    qualified_type: (node) => form('member', name(fieldText(node, 'package')), property(fieldText(node, 'name'))),
    selector_expression: rules.as('member', 'operand', 'field'),
    index_expression: (node, read) =>
      form('member', read.field(node, 'operand'), form('index', read.field(node, 'index'))),
    slice_expression: (node, read) =>
      form('slice', ...['operand', 'start', 'end'].map((field) => read.field(node, field))),
    composite_literal: (node, read) => {
      const [type, body] = [read.field(node, 'type'), read.field(node, 'body')];
      if (type.is('name', 'member')) return form('typed', type, body);
      return type.is('slice_type') && type.first.is('struct')
        ? withoutTitles(body, node)
        : withoutElementTypes(body, type);
    },
    literal_value: (node, read) => {
      const parts = read.children(node);
      return new Form(parts.every((part) => part.is('pair')) ? 'object' : 'list', parts);
    },
    keyed_element: (node, read) => {
      const [key = NO_FORM, value = NO_FORM] = read.children(node);
      return form('pair', key.is('name') ? property(key.text) : key, value);
    },
    type_assertion_expression: (node, read) => form('awaited', read.plain(node)),
    func_literal: closure,
    call_expression: call,
    short_var_declaration: (node, read) => defined(read.field(node, 'left'), read.field(node, 'right')),
    assignment_statement: (node, read) => {
      const made = assignment(node, read);
      return made.first.all.every((part) => part.is('list') || /^(?:_|err)$/.test(part.text))
        ? form('define', ...made.parts)
        : discarding(made, name('_'));
    },
    binary_expression: (node, read) => {
      const made = binary(node, read);
      return made.is('operation') ? compared(made.text, made.first, made.last) : made;
    },
    unary_expression: (node, read) =>
      node.text.startsWith('!') ? negated(read.field(node, 'operand')) : unary(node, read),
    if_statement: ifStatement,
    expression_switch_statement: switchStatement,
    for_statement: forStatement,
    range_clause: (node, read) => {
      const [index = name('_'), value = name('_')] = read.many(node.childForFieldName('left'));
      return form('range', form('list', index, value), read.field(node, 'right'));
    },
    ...each('inc_statement dec_statement', increment),
    ...each('defer_statement go_statement', (node, read) => postponed(read.one(node.firstNamedChild), node.type)),
  },
};
