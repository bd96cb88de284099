import type { Node } from 'web-tree-sitter';
import { Form, forms, type Reader, type Rule, rules, type TestSyntax } from '../../../sdk/index.js';
import { plainSum, rewrites, withoutKeys } from './rewrites.js';
import { withoutTypeDefinitions } from './type-definitions.js';

const { form, formatted, lambda, literal, method, NO_FORM, name } = forms;
const { number, operation, property, shown, string, stringIn, template, unescaped } = forms;
const { as, assignment, binary, block, conditional, dropped, each } = rules;
const { exit, fieldText, imported, leaf, unary, unwrapped, verbatim } = rules;

const HOOK =
  /^(?:(?:async)?(?:[sS]et_?[uU]p|[tT]ear_?[dD]own)(?:_?(?:[cC]lass|[mM]odule|method|function|TestData))?|pytest_\w+|pytestmark|collect_ignore\w*|load_tests|__test__)$/;
/** In a class of tests, these decide whether and how the tests run. */
const CLASS_HOOK = /^(?:__init__|__new__|__call__|run|failureException)$/;
const NO_EFFECT = /(?:^|\.)(?:staticmethod|override|final|no_type_check)$/;
const NONE = literal('None');

const compared =
  (operator: string) =>
  (a: Form, b: Form): Form =>
    operation(operator, a, b);
/** The condition that each of unittest's assertions stands for. */
const CONDITIONS: readonly [RegExp, (a: Form, b: Form) => Form][] = [
  [/^(?:assertEquals?|failUnlessEqual|assertMultiLineEqual)$/, compared('==')],
  [/^(?:assertNotEquals?|failIfEqual)$/, compared('!=')],
  [/^(?:assertTrue|assert_|failUnless)$/, (a) => a],
  [/^(?:assertFalse|failIf)$/, (a) => operation('!', a)],
  [/^assertIs$/, (a, b) => comparison('is', a, b)],
  [/^assertIsNot$/, (a, b) => comparison('is not', a, b)],
  [/^assertIsNone$/, (a) => operation('==', a, NONE)],
  [/^assertIsNotNone$/, (a) => operation('!=', a, NONE)],
  [/^assertIn$/, compared('in')],
  [/^assertNotIn$/, compared('not in')],
  [/^assertGreater$/, compared('>')],
  [/^assertGreaterEqual$/, compared('>=')],
  [/^assertLess$/, compared('<')],
  [/^assertLessEqual$/, compared('<=')],
  [/^assertIsInstance$/, (a, b) => instanceTest(name('isinstance'), a, b)],
];

/** `is` and `==` are one where linters exchange them: with a constant, and between types. */
function comparison(operator: string, left: Form, right: Form): Form {
  const isSame = right.is('literal') || left.path === 'type';
  const equality = operator === 'is' ? '==' : operator === 'is not' ? '!=' : undefined;
  if (/in$/.test(operator) && right.is('call') && right.path.endsWith('.keys'))
    return operation(operator, left, right.first.first);
  if (/in$/.test(operator) && right.is('list', 'set')) return operation(operator, left, form('list', ...right.parts));
  return operation(isSame && equality ? equality : operator, left, right);
}

function asserted(condition: Form): Form[] {
  if (condition.is('operation') && condition.text === 'and') return condition.parts.flatMap(asserted);
  return [condition.text === 'False' ? form('fail') : form('assert', condition)];
}

const alternativesIn = (types: Form): Form[] =>
  types.is('list', 'operation') && /^(?:tuple|\|)$/.test(types.text) ? types.parts.flatMap(alternativesIn) : [types];

/** `A | B` is `(A, B)`. */
function instanceTest(callee: Form, subject: Form, types: Form): Form {
  const alternatives = alternativesIn(types);
  return form('call', callee, subject, alternatives.length > 1 ? form('alternatives', ...alternatives) : types);
}

const call: Rule = (node, read) => {
  const callee = read.field(node, 'function');
  const args = read.many(node.childForFieldName('arguments'));
  const [a = NO_FORM, b = NO_FORM] = args;
  const { path } = callee;
  const condition = path.startsWith('self.') && CONDITIONS.find(([names]) => names.test(path.slice(5)))?.[1];
  if (condition) return asserted(condition(a, b));
  if (path === 'pytest.fail' || path === 'self.fail') return form('fail');
  const format = callee.is('member') && callee.last.text === 'format' ? stringIn(callee.first) : undefined;
  if (format !== undefined && !args.some(({ kind }) => kind.endsWith('splat'))) return formatted(format, args);
  if (/^(?:\w+\.)?cast$/.test(path) && args.length === 2) return b;
  if (path === 'zip')
    return form('call', callee, ...args.filter((arg) => !(arg.is('pair') && arg.last.text === 'False')));
  if (
    callee.is('member') &&
    /^(?:en|de)code$/.test(callee.last.text) &&
    args.every((arg) => /^"utf-?8$/i.test(arg.text))
  )
    return callee.last.text === 'encode' && callee.first.is('literal')
      ? form('bytes', callee.first)
      : form('call', callee);
  if (/^is(?:instance|subclass)$/.test(path) && args.length === 2) return instanceTest(callee, a, b);
  if (callee.is('name') && /^(?:str|repr)$/.test(path) && args.length === 1)
    return template([shown(a, path === 'repr' ? '!r' : '')]);
  if (callee.is('name') && path === 'dict' && args.every((arg) => arg.is('pair')))
    return form('object', ...args.map((pair) => form('pair', string(pair.first.text), pair.last)));
  if (callee.is('name') && args.length === 1 && /^(?:list|set)$/.test(path) && a.is('list', 'comprehension'))
    return new Form(a.is('list') ? path : a.kind, a.parts, a.is('list') || path === 'list' ? '' : path);
  if (path.endsWith('.parametrize')) {
    const names =
      stringIn(a)
        ?.split(',')
        .map((one) => string(one.trim())) ?? a.parts;
    const rows = b.is('list')
      ? form('list', ...b.parts.map((row) => (names.length > 1 && row.is('list') ? form('list', ...row.parts) : row)))
      : b;
    return form('call', callee, form('names', ...names), rows, ...args.slice(2));
  }
  return form('call', callee, ...args);
};

const text: Rule = (node, read) => {
  const prefix = node.firstChild?.text.toLowerCase() ?? '';
  const pieces = node.namedChildren.slice(1, -1).map((piece) => {
    if (piece.type === 'interpolation') {
      const how = fieldText(piece, 'type_conversion') + fieldText(piece, 'format_specifier');
      return shown(read.field(piece, 'expression'), how === '!s' ? '' : how);
    }
    const content = prefix.includes('f') ? piece.text.replace(/([{}])\1/g, '$1') : piece.text;
    return string(prefix.includes('r') ? content : unescaped(content));
  });
  return prefix.includes('b') ? form('bytes', template(pieces)) : template(pieces);
};

const operator: Rule = (node, read) => {
  const made = binary(node, read);
  const format = made.text === '%' ? stringIn(made.first) : undefined;
  if (format === undefined || /%[^sdr]/.test(format)) return plainSum(made);
  const braced = format.replace(/[{}]/g, '$&$&').replace(/%[sd]/g, '{}').replaceAll('%r', '{!r}');
  return formatted(braced, made.last.text === 'tuple' ? made.last.parts : [made.last]);
};

/** Whether pytest or unittest looks for tests in it. */
const isCollected = (owner: Node): boolean =>
  /^Test/.test(fieldText(owner, 'name')) || !/^(?:\(\s*(?:object)?\s*\))?$/.test(fieldText(owner, 'superclasses'));

function ownerOf(node: Node): Node | null {
  let owner = node.parent;
  while (owner && !/^(?:class|function)_definition$/.test(owner.type)) owner = owner.parent;
  return owner;
}

/** One that has no test of its own may inherit some, unless the file has a use for it. */
function holdsTests(owner: Node): boolean {
  if (owner.type !== 'class_definition' || !isCollected(owner)) return false;
  if (/\bdef test/.test(owner.text) || /Test/.test(fieldText(owner, 'superclasses'))) return true;
  const title = fieldText(owner, 'name');
  return /Test/.test(title) && !new RegExp(`(?<!class \\w*[ (]?)\\b${title}\\b`).test(owner.tree.rootNode.text);
}

function definition(node: Node, read: Reader, decorators: Form[] = []): Form {
  const title = fieldText(node, 'name');
  const line = node.startPosition.row;
  const body = read.body(node.childForFieldName('body'));
  if (node.type === 'class_definition') {
    const bases = read
      .many(node.childForFieldName('superclasses'))
      .filter(({ path }) => !/^object$|(?:^|\.)Generic\.$/.test(path));
    if (holdsTests(node)) return new Form('group', [...decorators, ...bases, body], title, line);
    return form('define', name(title), ...decorators, form('class', ...bases, body));
  }
  const owner = ownerOf(node);
  const params = read
    .children(node.childForFieldName('parameters'))
    .filter((param) => !owner || !/^(?:self|cls)$/.test(param.text));
  const isFixture = decorators.some(({ path }) => path.endsWith('fixture'));
  if (title.startsWith('test') && !isFixture && (!owner || holdsTests(owner))) {
    // Its parameters name fixtures. One that it never reads is there for its effects.
    const effects = params.filter((param) => !body.all.some(({ key }) => key === param.key));
    // Calling a generator or a coroutine does not run its body.
    const isLazy =
      (node.firstChild?.type === 'async' && !/\b(?:await|async (?:with|for))\b/.test(node.text)) ||
      body.parts.some((step) => step.is('yield'));
    return new Form(
      'test',
      [...decorators, ...(isLazy ? [literal('lazy')] : []), form('fixtures', ...effects), lambda([], body)],
      title,
      line,
    );
  }
  const isAutomatic = decorators.some(({ all }) => all.some((part) => part.text === 'autouse'));
  if (HOOK.test(title) || isAutomatic || (owner && CLASS_HOOK.test(title) && holdsTests(owner)))
    return new Form('hook', [...decorators, lambda(params, body)], isAutomatic ? 'autouse' : title, line);
  return form(
    'define',
    owner?.type === 'class_definition' ? property(title) : name(title),
    ...decorators,
    lambda(params, body),
  );
}

const assigned: Rule = (node, read) => {
  const [target, value] = [read.field(node, 'left'), read.field(node, 'right')];
  if (value.is('nothing')) return [];
  if (HOOK.test(target.text)) return new Form('hook', [value], target.text);
  if (target.is('name') && ownerOf(node)?.type === 'class_definition')
    return form('define', property(target.text), value);
  return form(target.all.some((part) => part.is('member')) ? 'assign' : 'define', target, value);
};

const importStatement: Rule = (node) => {
  const from = fieldText(node, 'module_name');
  const names = node.childrenForFieldName('name').map((one) => {
    const [original, alias] = [fieldText(one, 'name') || one.text, fieldText(one, 'alias')];
    return from
      ? imported(from, alias || original, original)
      : imported(original, alias || (original.split('.')[0] ?? ''), '');
  });
  return names.length > 0 ? names : imported(from, '');
};

function isExplicit({ path }: Form, { kind, first: keyword, last: value }: Form): boolean {
  const written = kind === 'pair' ? `${path} ${keyword.text}=${value.text}` : '';
  return /^(?:zip strict=True|subprocess\.run check=False|(?:.*\.)?(?:open|(?:read|write)_text) encoding="utf-?8)$/i.test(
    written,
  );
}

/** `raises` is stricter for a `match`, and for any error but the most general. Linters ask for some keywords. */
function impliedBy(call: Form): Form[] {
  const [callee = NO_FORM, error = NO_FORM, ...rest] = call.parts;
  if (call.is('call') && isExplicit(callee, call.last)) return [call.with(call.parts.slice(0, -1))];
  if (!call.is('call') || !/^pytest\.(?:raises|warns)$/.test(callee.path)) return [];
  const unmatched = rest.filter((arg) => !(arg.is('pair') && arg.first.text === 'match'));
  if (unmatched.length < rest.length) return [call.with([callee, error, ...unmatched])];
  return /Error$/.test(error.path) ? [call.with([callee, name('Exception'), ...rest])] : [];
}

/** `with open() as f` opens, runs its block and closes, and `with suppress(E)` is a `try`. */
function managed(item: Form, body: Form, line: number): Form {
  if (/^(?:contextlib\.)?suppress$/.test(item.path) && item.parts.length === 2)
    return form('block', form('try', body, form('catch', item.last, form('block'))).at(line));
  if (!item.is('define') || !item.last.is('call') || !/(?:^|\.)open$/.test(item.last.path))
    return form('block', new Form('with', [item, body], '', line));
  return form('block', item.at(line), ...body.parts, method(item.first, 'close').at(line));
}

/** A statement that only chooses where to import from is its imports. */
function importsOrWhole(statement: Form): Form | Form[] {
  const blocks = statement.all.filter((part) => part.is('block'));
  const onlyImports = blocks.every(({ parts }) => parts.every((step) => step.is('import')));
  const isForEffect = statement.is('try') && blocks.some(({ parts }) => parts.length === 0);
  const imports = blocks.flatMap(({ parts }) => parts);
  return onlyImports && imports.length > 0 && !isForEffect ? imports : statement;
}

/** What is there for the type checker alone never runs, so only its imports and its assertions on types count. */
const branching: Rule = (node, read) => {
  const whole = conditional(node, read);
  if (!/^(?:\w+\.)?TYPE_CHECKING$/.test(fieldText(node, 'condition'))) return importsOrWhole(whole);
  const {
    first: condition,
    parts: [, checked = NO_FORM],
    last: otherwise,
  } = whole;
  const imports = checked.parts.filter((step) => step.is('import'));
  const assertions = checked.parts.filter(({ all }) => all.some(({ text }) => text === 'assert_type'));
  const rest = otherwise.parts.length === 0 ? [] : importsOrWhole(form('if', condition, form('block'), otherwise));
  return [imports, assertions, rest].flat();
};

const comprehension =
  (shape: string): Rule =>
  (node, read) =>
    new Form('comprehension', read.children(node), shape);

export const pythonTests: TestSyntax = {
  assertions:
    /(?:^|\.)_?(?:assert|expect(?![a-z])|verify|check(?:_(?!output|call)|$))|(?:^|\.)(?:raises|warns|deprecated_call|fnmatch_lines)$/,
  mocks:
    /(?:^|\.)patch(?:\.(?:object|dict|multiple))?$(?<!(?:client|requests|session|app)\.patch)|^monkeypatch\.(?:set|del)(?:attr|item)|^(?:setattr|exit|exec|sys\.exit|os\._exit)$|(?:^|\.)suppress$/,
  prints: /^(?:print|pprint|logg(?:ing|er)\.\w+)$/,
  builtins:
    /^(?:all|any|len|bool|int|float|str|repr|list|set|tuple|sorted|min|max|sum|abs|round|type|isinstance|issubclass|hasattr|startswith|endswith|keys|values|items|count|strip|lower|upper|match|fullmatch|search|(?:Base)?Exception|(?:Assertion|Attribute|Import|Index|Key|Lookup|OS|Runtime|Type|Value|FileNotFound|NotImplemented|Timeout)Error)$/,
  libraries:
    /^(?:__future__|abc|asyncio|collections|contextlib|copy|datetime|functools|importlib|io|itertools|json|logging|math|mock|numpy|os|pandas|pathlib|pkg_resources|pytest|random|re|shutil|six|subprocess|sys|tempfile|time|typing|typing_extensions|unittest|urllib|warnings)(?:\.|$)/,
  excuses: ({ path, parts }) =>
    /^(?:pytest\.mark|unittest)\.skip(?:[iI]f|Unless)?$/.test(path) ||
    (path === 'pytest.mark.filterwarnings' && parts.slice(1).every((filter) => stringIn(filter)?.startsWith('ignore'))),
  impliedBy,
  rewrites,
  rebinds: true,
  rules: {
    block,
    module: (node, read) => withoutTypeDefinitions([block(node, read)].flat()[0] ?? NO_FORM, node),
    ...each(
      'type type_parameter type_alias_statement pass_statement future_import_statement line_continuation keyword_separator positional_separator',
      dropped,
    ),
    ...each(
      'parenthesized_expression argument_list typed_parameter else_clause with_item as_pattern_target',
      unwrapped,
    ),
    ...each('true false none ellipsis', verbatim),
    ...each('integer float', (node) => number(node.text)),
    ...each('return_statement break_statement continue_statement', exit),
    ...each('import_statement import_from_statement', importStatement),
    ...each('function_definition class_definition', (node, read) => definition(node, read)),
    ...each('default_parameter typed_default_parameter', as('default', 'name', 'value')),
    ...each('list pattern_list tuple_pattern list_pattern', as('list')),
    ...each('tuple expression_list', (node, read) => new Form('list', read.children(node), 'tuple')),
    ...each('list_comprehension generator_expression', comprehension('')),
    ...each('if_statement elif_clause', branching),
    ...each('binary_operator boolean_operator', operator),
    set_comprehension: comprehension('set'),
    identifier: leaf('name'),
    string: text,
    concatenated_string: (node, read) => {
      const pieces = read.children(node);
      return pieces[0]?.is('bytes') ? form('bytes', template(pieces.map(({ first }) => first))) : template(pieces);
    },
    // A string by itself is a comment, unless doctest runs it.
    expression_statement: (node, read) =>
      read
        .children(node)
        .flatMap((step) =>
          !step.is('literal')
            ? step
            : step.text.includes('>>> ')
              ? form('assert', name(step.text.replace(/\s+/g, ' ')))
              : [],
        ),
    decorated_definition: (node, read) => {
      const decorators = node.namedChildren
        .filter(({ type }) => type === 'decorator')
        .map((one) => read.one(one.firstNamedChild));
      if (decorators.some(({ path }) => /^(?:\w+\.)?overload$/.test(path)) && /\.\.\.$/.test(node.text)) return [];
      const effective = decorators
        .filter(({ path }) => !NO_EFFECT.test(path))
        .map((one) => (one.is('call') ? one : form('call', one)));
      return definition(node.childForFieldName('definition') ?? node, read, effective);
    },
    lambda: (node, read) =>
      lambda(read.children(node.childForFieldName('parameters')), read.field(node, 'body').at(node.startPosition.row)),
    call,
    attribute: (node, read) => form('member', read.field(node, 'object'), property(fieldText(node, 'attribute'))),
    subscript: (node, read) =>
      form(
        'member',
        read.field(node, 'value'),
        form('index', ...node.childrenForFieldName('subscript').flatMap((one) => read.many(one))),
      ),
    slice: (node, read) =>
      new Form('slice', read.children(node), node.children.map(({ isNamed }) => (isNamed ? '_' : ':')).join('')),
    keyword_argument: (node, read) => form('pair', property(fieldText(node, 'name')), read.field(node, 'value')),
    list_splat: as('splat'),
    dictionary: as('object'),
    assignment: assigned,
    augmented_assignment: assignment,
    named_expression: as('define', 'name', 'value'),
    delete_statement: (node, read) => form('assign', read.one(node.firstNamedChild), NO_FORM),
    await: (node, read) => (node.isNamed ? form('awaited', ...read.children(node)) : []),
    unary_operator: unary,
    not_operator: (node, read) => operation('!', read.field(node, 'argument')),
    comparison_operator: (node, read) => {
      const operands = read.children(node);
      const operators = node
        .childrenForFieldName('operators')
        .map(({ type }) => type)
        .join();
      const [left = NO_FORM, right = NO_FORM] = operands;
      return operands.length === 2 ? comparison(operators, left, right) : operation(operators, ...operands);
    },
    assert_statement: (node, read) => asserted(read.children(node)[0] ?? NO_FORM),
    raise_statement: (node, read) => {
      const [error = NO_FORM] = read.children(node);
      return error.path === 'AssertionError'
        ? form('fail')
        : form('fail', error.is('name') ? form('call', error) : error);
    },
    for_statement: (node, read) =>
      form(
        'loop',
        read.field(node, 'left'),
        withoutKeys(read.field(node, 'right')),
        read.body(node.childForFieldName('body')),
        ...read.many(node.childForFieldName('alternative')),
      ),
    for_in_clause: (node, read) => form('loop', read.field(node, 'left'), withoutKeys(read.field(node, 'right'))),
    as_pattern: (node, read) => form('define', ...read.children(node).toReversed()),
    // `with a, b:` is one inside the other.
    with_statement: (node, read) =>
      read
        .children(node.namedChildren.find(({ type }) => type === 'with_clause'))
        .reduceRight(
          (inner, item) => managed(item, inner, node.startPosition.row),
          read.body(node.childForFieldName('body')),
        ),
    try_statement: (node, read) => importsOrWhole(form('try', ...read.children(node))),
    except_clause: (node, read) => {
      const parts = read.children(node);
      return form('catch', ...(parts.length === 1 ? [name('Exception')] : []), ...parts);
    },
  },
};
