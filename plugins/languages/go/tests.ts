import type { Node } from 'web-tree-sitter';
import {
  Form,
  form,
  lambda,
  literal,
  NOTHING,
  name,
  number,
  operation,
  property,
  string,
  stringIn,
  titleOf,
  unescaped,
} from '../form.js';
import { ancestorsOf, calleeOf } from '../nodes.js';
import {
  assignment,
  binary,
  block,
  conditional,
  each,
  exit,
  imported,
  increment,
  leaf,
  type Reader,
  type Rule,
  type TestSyntax,
  textOf,
  unary,
  unwrapped,
  verbatim,
} from '../test-syntax.js';
import { compared, negated, testifyAssertion } from './conditions.js';
import { libraryCall, libraryValue } from './library.js';

const TEST = /^(?:Test|Benchmark|Fuzz|Example)(?![a-z])/;
const HOOK = /^(?:TestMain|init|(?:Setup|TearDown)(?:Sub)?(?:Test|Suite)|(?:Before|After)Test)$/;
const FAILURE = /^(?:[tbf]|tb|tt|\w+\.T)\.(?:Errorf?|Fatalf?|Fail|FailNow)$|^panic$|^log\.Fatal/;
/** Calls that change nothing that a test finds. */
const NO_EFFECT = /^(?:[tb]|tb)\.(?:Helper|Parallel|Logf?)$/;

function closure(node: Node, read: Reader): Form {
  const lists = ['receiver', 'parameters'].flatMap((field) => node.childForFieldName(field)?.namedChildren ?? []);
  const params = lists.flatMap((param) => {
    const names = param.childrenForFieldName('name').map(({ text }) => name(text));
    return names.length > 0 ? names : name('_');
  });
  return lambda(params, read.body(node.childForFieldName('body')));
}

const declaration: Rule = (node, read) => {
  const title = textOf(node, 'name');
  const code = closure(node, read);
  if (HOOK.test(title)) return new Form('hook', [code], title);
  const receiver = node.childForFieldName('receiver')?.descendantsOfType('type_identifier')[0]?.text;
  if (TEST.test(title)) return new Form('test', [literal(/^[A-Z][a-z]+/.exec(title)?.[0] ?? ''), code], title);
  return form('define', receiver ? form('member', name(receiver), property(title)) : name(title), code);
};

const call: Rule = (node, read) => {
  const callee = read.field(node, 'function');
  const args = read.many(node.childForFieldName('arguments'));
  const [first = NOTHING, a = NOTHING] = args;
  const { path } = callee;
  if (FAILURE.test(path)) return form('fail');
  if (NO_EFFECT.test(path)) return [];
  if (/^(?:[tbs]|suite)\.Run$/.test(path) && a.is('function')) return new Form('test', [a], titleOf(first));
  return testifyAssertion(callee, args) ?? libraryCall(callee, args);
};

/** `if bad { t.Error(...) }` is an assertion. */
const ifStatement: Rule = (node, read) => {
  const made = conditional(node, read);
  const [condition = NOTHING, then = NOTHING] = made.parts;
  const fails =
    then.first.is('fail') && then.parts.slice(1).every((step) => step.is('exit')) && made.last.parts.length === 0;
  return [...read.many(node.childForFieldName('initializer')), fails ? form('assert', negated(condition)) : made];
};

const forStatement: Rule = (node, read) => {
  const [clause = NOTHING, body = NOTHING] = read.children(node);
  if (clause.is('range')) return form('loop', ...clause.parts, body);
  // `for i := 0; i < n; i++` is `for i := range n`.
  const [start = NOTHING, limit = NOTHING, step = NOTHING] = clause.parts;
  const counts =
    start.is('define') &&
    start.last.text === '0' &&
    limit.text === '<' &&
    limit.first.key === start.first.key &&
    step.is('assign') &&
    step.last.key === operation('+', start.first, literal('1')).key;
  return counts ? form('loop', start.first, limit.last, body) : read.plain(node);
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
  const titles = new Set(uses.filter(isTitle).map((use) => textOf(use, 'field')));
  for (const use of uses) if (!isTitle(use)) titles.delete(textOf(use, 'field'));
  const blanked = (pair: Form): Form =>
    pair.is('pair') && titles.has(pair.first.text) && stringIn(pair.last) !== undefined
      ? pair.with([pair.first])
      : pair;
  return table.with(table.parts.map((row) => row.with(row.parts.map(blanked))));
}

/** `tc := tc` was needed in loops before Go 1.22. */
const defined = (target: Form, value: Form): Form[] =>
  target.key === value.key ? [] : [value.is('nothing') ? form('define', target) : form('define', target, value)];

export const goTests: TestSyntax = {
  assertions:
    /^(?:assert|require|is|qt|Expect|Eventually|So)(?:\.|$)|(?:^|\.)(?:[aA]ssert|[cC]heck|[vV]erify|[eE]xpect|EXPECT|Require)(?![a-z])|^(?:s|suite)\.(?:(?:Not|No)?(?:Equal|Nil|Error|Contains|Empty)\w*|True|False|Len)$/,
  mocks: /^(?:recover|os\.Exit|runtime\.Goexit|(?:go)?monkey\.\w+)$/,
  prints: /^(?:fmt|log)\.Print/,
  builtins: /^(?:len|cap|min|max|string|int|Error|String|Contains|Equal|Is|As)$/,
  libraries:
    /^(?:bufio|bytes|context|crypto|encoding|errors|fmt|io|log|maps|math|net|os|path|reflect|regexp|slices|sort|strconv|strings|sync|testing|time)(?:\/|$)|^golang\.org\/|^github\.com\/(?:stretchr|pkg\/errors)/,
  rules: {
    ...each('source_file block statement_list', block),
    ...each('package_clause type_declaration type_arguments empty_statement', () => []),
    ...each(
      'parenthesized_expression expression_statement expression_list argument_list literal_element import_declaration import_spec_list var_declaration var_spec_list const_declaration',
      unwrapped,
    ),
    ...each('identifier type_identifier package_identifier blank_identifier', leaf('name')),
    ...each('true false nil rune_literal iota', verbatim),
    ...each('int_literal float_literal', ({ text }) => number(text)),
    ...each('return_statement break_statement continue_statement goto_statement', exit),
    ...each('function_declaration method_declaration', declaration),
    ...each('var_spec const_spec', (node, read) => {
      const names = node
        .childrenForFieldName('name')
        .filter(({ isNamed }) => isNamed)
        .map(({ text }) => name(text));
      return defined(names.length > 1 ? form('list', ...names) : (names[0] ?? NOTHING), read.field(node, 'value'));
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
      const module = textOf(node, 'path').slice(1, -1);
      const local =
        textOf(node, 'name') ||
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
    qualified_type: (node) => form('member', name(textOf(node, 'package')), property(textOf(node, 'name'))),
    selector_expression: (node, read) =>
      libraryValue(form('member', read.field(node, 'operand'), read.field(node, 'field'))),
    index_expression: (node, read) =>
      form('member', read.field(node, 'operand'), form('index', read.field(node, 'index'))),
    slice_expression: (node, read) =>
      form('slice', ...['operand', 'start', 'end'].map((field) => read.field(node, field))),
    composite_literal: (node, read) => {
      const [type, body] = [read.field(node, 'type'), read.field(node, 'body')];
      // The type of an element can be left out.
      if (type.is('name', 'member') && node.parent?.type !== 'literal_element') return form('typed', type, body);
      return type.is('slice_type') && type.first.is('struct') ? withoutTitles(body, node) : body;
    },
    literal_value: (node, read) => {
      const parts = read.children(node);
      return new Form(parts.every((part) => part.is('pair')) ? 'object' : 'list', parts);
    },
    keyed_element: (node, read) => {
      const [key = NOTHING, value = NOTHING] = read.children(node);
      return form('pair', key.is('name') ? property(key.text) : key, value);
    },
    func_literal: closure,
    call_expression: call,
    short_var_declaration: (node, read) => defined(read.field(node, 'left'), read.field(node, 'right')),
    assignment_statement: (node, read) => {
      const made = assignment(node, read);
      return made.first.all.every((part) => part.is('list') || /^(?:_|err)$/.test(part.text))
        ? form('define', ...made.parts)
        : made;
    },
    binary_expression: (node, read) => {
      const made = binary(node, read);
      return made.is('operation') ? compared(made.text, made.first, made.last) : made;
    },
    unary_expression: (node, read) =>
      node.text.startsWith('!') ? negated(read.field(node, 'operand')) : unary(node, read),
    if_statement: ifStatement,
    for_statement: forStatement,
    range_clause: (node, read) => {
      const [index = name('_'), value = name('_')] = read.many(node.childForFieldName('left'));
      return form('range', value.text === '_' ? index : form('list', index, value), read.field(node, 'right'));
    },
    ...each('inc_statement dec_statement', increment),
    ...each('defer_statement go_statement', (node, read) => new Form('defer', read.children(node), node.type)),
  },
};
