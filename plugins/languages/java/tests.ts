import type { Node } from 'web-tree-sitter';
import { Form, forms, type Reader, type Rule, rules, type TestSyntax } from '../../../sdk/index.js';
import { impliedBy, isSubject } from './fluent-assertions.js';

const { form, lambda, literal, method, NO_FORM, name, number, operation, property, string, stringIn, unescaped } =
  forms;
const { as, assignment, binary, block, braced, conditional, dropped, each } = rules;
const { exit, fieldText, imported, increment, unary, unwrapped, verbatim } = rules;

const TEST = /^(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Property)$/;
const HOOK = /^(?:Before|After|(?:Class)?Rule$|RegisterExtension$)/;
const NO_EFFECT = /^(?:Override|SuppressWarnings|Deprecated|SafeVarargs|DisplayName|Nullable|NonNull|Nonnull|NotNull)$/;
/** JUnit 4's names, and JUnit 5's. */
const ALIASES = new Map(
  Object.entries({ Before: 'BeforeEach', After: 'AfterEach', BeforeClass: 'BeforeAll', AfterClass: 'AfterAll' }),
);
const NULL = literal('null');
const FUNCTIONAL = /^(?:Runnable|Callable|Comparator|Executable|Supplier|(?:Bi)?(?:Function|Consumer|Predicate))$/;
const BOX = /^(?:Integer|Long|Short|Byte|Double|Float|Boolean|Character)$/;

const classOf = (type: Form): Form => form('member', type, property('class'));

function asserted(condition: Form): Form {
  const isEquals = condition.is('call') && condition.parts.length === 2 && condition.first.last.text === 'equals';
  return form('assert', isEquals ? operation('==', condition.first.first, condition.last) : condition);
}

function invoked(object: Form, called: string, args: Form[]): Form {
  if (called === 'isEmpty' && !isSubject(object)) return operation('==', method(object, 'size'), literal('0'));
  const isLocalised = /^to(?:Lower|Upper)Case$/.test(called) && args[0]?.root.text === 'Locale';
  return method(object, called, ...(isLocalised ? [] : args));
}

/** `try { f(); fail(); } catch (E e) { ... }` is `E e = assertThrows(E.class, () -> f()); ...`. */
const tryStatement: Rule = (node, read) => {
  const made = form('try', ...read.children(node));
  const [{ parts: steps } = NO_FORM, handler = NO_FORM, ...others] = made.parts;
  const [[action = NO_FORM, failure], [type = NO_FORM, { first: caught } = NO_FORM]] = [steps, handler.parts];
  const expectsOne = steps.length === 2 && failure?.key === form('fail').key && others.length === 0;
  // An `Error` could be the failure itself.
  if (!expectsOne || !handler.is('catch') || !type.first.text.endsWith('Exception') || type.parts.length > 1)
    return made;
  const expected = classOf(type.first);
  const thrown = form('call', name('assertThrows'), expected, lambda([], form('block', action)));
  const isRead = handler.last.all.some(({ key }) => key === caught.key);
  return form(
    'block',
    (isRead ? form('define', caught, thrown) : thrown).at(node.startPosition.row),
    ...handler.last.parts,
  );
};

/** With nothing to catch, a `try` opens its resources, runs its block and closes them. */
const tryWithResources: Rule = (node, read) => {
  if (node.namedChildren.some(({ type }) => type.endsWith('_clause'))) return as('try')(node, read);
  const opened = node.childForFieldName('resources')?.namedChildren.flatMap((one) => read.steps(one)) ?? [];
  const closed = opened.toReversed().map((one) => method(one.is('define') ? one.first : one, 'close').at(one.line));
  return form('block', ...opened, ...read.body(node.childForFieldName('body')).parts, ...closed);
};

const modifiersOf = (node: Node): Node | undefined => node.namedChildren.find(({ type }) => type === 'modifiers');

function annotationsOf(node: Node, read: Reader): Form[] {
  const annotations = modifiersOf(node)?.namedChildren.filter(({ type }) => type.endsWith('annotation')) ?? [];
  return annotations.flatMap((annotation) => {
    const written = fieldText(annotation, 'name').split('.').at(-1) ?? '';
    const args = read.children(annotation.childForFieldName('arguments'));
    return NO_EFFECT.test(written) ? [] : new Form('annotation', args, ALIASES.get(written) ?? written);
  });
}

const methodDeclaration: Rule = (node, read) => {
  const title = fieldText(node, 'name');
  const annotations = annotationsOf(node, read);
  const code = lambda(read.children(node.childForFieldName('parameters')), read.body(node.childForFieldName('body')));
  const hook = annotations.find(({ text }) => HOOK.test(text));
  if (hook || /^(?:setUp|tearDown)$/.test(title)) return new Form('hook', [code], hook?.text ?? title);
  const isJunit3 = title.startsWith('test') && /TestCase\b/.test(fieldText(node.parent?.parent, 'superclass'));
  const runs = !/\b(?:private|static)\b/.test(
    modifiersOf(node)
      ?.children.filter(({ isNamed }) => !isNamed)
      .map(({ text }) => text)
      .join(' ') ?? '',
  );
  if (runs && (isJunit3 || annotations.some(({ text }) => TEST.test(text))))
    return new Form('test', [...annotations, code], title);
  return form('define', name(title), ...annotations, code);
};

const classDeclaration: Rule = (node, read) => {
  const parts = [
    ...annotationsOf(node, read),
    ...read.many(node.childForFieldName('superclass')),
    read.field(node, 'body'),
  ];
  const marks = /\babstract\b/.test(modifiersOf(node)?.text ?? '') ? [literal('abstract')] : [];
  if (parts.at(-1)?.all.some((part) => part.is('test')))
    return new Form('group', [...marks, ...parts], fieldText(node, 'name'));
  return form('define', read.field(node, 'name'), form('class', ...parts));
};

const invocation: Rule = (node, read) => {
  const [object, called] = [read.field(node, 'object'), fieldText(node, 'name')];
  const args = read.many(node.childForFieldName('arguments'));
  if (!object.is('nothing') && !/^Assert(?:ions)?$/.test(object.text)) return invoked(object, called, args);
  // A message comes first in JUnit 4, and last in JUnit 5.
  const message = args.findIndex((arg) => arg.is('template') || stringIn(arg) !== undefined);
  if (/^assert(?:True|False|(?:Not)?Null)$/.test(called) && args.length === 2 && message !== -1)
    args.splice(message, 1);
  const [a = NO_FORM, b = NO_FORM] = args;
  if (called === 'fail') return form('fail');
  if (args.length === 1 && called === 'assertTrue') return asserted(a);
  if (args.length === 1 && called === 'assertFalse') return form('assert', operation('!', a));
  if (args.length === 1 && /^assert(?:Not)?Null$/.test(called))
    return form('assert', operation(called === 'assertNull' ? '==' : '!=', a, NULL));
  if (args.length === 2 && called === 'assertEquals') {
    const { first, last } = operation('==', a, b);
    if (/^(?:true|false)$/.test(last.text)) return form('assert', last.text === 'true' ? first : operation('!', first));
    return form('assert', operation('==', first, last));
  }
  return form('call', name(called), ...args);
};

const variables: Rule = (node, read) => {
  const annotations = annotationsOf(node, read);
  return node.childrenForFieldName('declarator').map((declarator) => {
    const parts = [read.field(declarator, 'name'), ...annotations, ...read.many(declarator.childForFieldName('value'))];
    return annotations.some(({ text }) => HOOK.test(text))
      ? new Form('hook', parts, 'rule')
      : new Form('define', parts);
  });
};

export const javaTests: TestSyntax = {
  assertions: /(?:^|\.)(?:assert|verify|expect|check|andExpect|then(?=\.|$))(?![a-z])/,
  mocks:
    /(?:^|\.)(?:when|given|mockStatic|mockConstruction|spy|do(?:Return|Nothing|Answer|Throw)|System\.exit)(?:\.|$)/,
  rewrites: {
    // The default charset, since Java 18.
    'A.getBytes("UTF-8")': 'A.getBytes()',
    'new String(A, "UTF-8")': 'new String(A)',
    'Charset.forName(A)': 'A',
    'A.getDeclaredConstructor().newInstance()': 'A.newInstance()',
    'URI.create(A).toURL()': 'new URL(A)',
    'A.length()': 'A.size()',
  },
  prints: /^System\.(?:out|err)\./,
  builtins:
    /^(?:equals|equalsIgnoreCase|contains|containsAll|startsWith|endsWith|isEmpty|isPresent|size|length|allMatch|anyMatch|noneMatch|toString)$/,
  libraries: /^(?:javax?|jakarta|junit|org\.(?:junit|assertj|hamcrest|mockito|testng))\b/,
  impliedBy,
  rules: {
    ...each('program block class_body constructor_body', block),
    ...each('package_declaration modifiers type_arguments type_parameters interface_declaration', dropped),
    ...each(
      'expression_statement parenthesized_expression argument_list generic_type formal_parameters inferred_parameters',
      unwrapped,
    ),
    identifier: ({ text }) => (text === 'UTF_8' ? string('UTF-8') : name(text)),
    type_identifier: ({ text }) => name(text === 'StringBuffer' ? 'StringBuilder' : text),
    ...each('true false null_literal character_literal', verbatim),
    ...each('decimal_integer_literal decimal_floating_point_literal', ({ text }) =>
      number(text.replace(/[lLdD]$/, '')),
    ),
    ...each('return_statement break_statement continue_statement', exit),
    ...each('method_declaration constructor_declaration', methodDeclaration),
    ...each('field_declaration local_variable_declaration', variables),
    ...each('formal_parameter catch_formal_parameter', (node, read) => [
      ...(node.type === 'formal_parameter'
        ? []
        : read.many(node.namedChildren.find(({ type }) => type === 'catch_type'))),
      node.type === 'formal_parameter' ? read.field(node, 'name') : form('params', read.field(node, 'name')),
    ]),
    ...each('for_statement while_statement do_statement', braced),
    try_statement: tryStatement,
    try_with_resources_statement: tryWithResources,
    import_declaration: (node) => {
      const path = node.firstNamedChild?.text.split('.') ?? [];
      const local = node.text.includes('*') ? '' : (path.pop() ?? '');
      return imported(path.join('.'), local);
    },
    class_declaration: classDeclaration,
    static_initializer: (node, read) => new Form('hook', read.children(node), 'static'),
    string_literal: ({ text }) => string(unescaped(text.slice(1, -1))),
    method_invocation: invocation,
    field_access: (node, read) => {
      const [object, field] = [fieldText(node, 'object'), fieldText(node, 'field')];
      if (object === 'StandardCharsets') return string(field.replaceAll('_', '-'));
      return object === 'this' ? name(field) : form('member', read.field(node, 'object'), property(field));
    },
    array_access: (node, read) => form('member', read.field(node, 'array'), form('index', read.field(node, 'index'))),
    object_creation_expression: (node, read) => {
      const [type = NO_FORM, ...args] = read.children(node);
      // An anonymous class with one method is a lambda.
      const [{ parts: members } = NO_FORM] = args;
      if (FUNCTIONAL.test(type.text) && members.length === 1 && members[0]?.last.is('function')) return members[0].last;
      return BOX.test(type.text) ? method(type, 'valueOf', ...args) : form('call', type, ...args);
    },
    class_literal: (node, read) => classOf(read.one(node.firstNamedChild)),
    array_initializer: as('list'),
    element_value_array_initializer: as('list'),
    cast_expression: (node, read) =>
      /^(?:integral|floating_point)_type$/.test(node.childForFieldName('type')?.type ?? '')
        ? read.plain(node)
        : read.field(node, 'value'),
    lambda_expression: (node, read) =>
      lambda(read.many(node.childForFieldName('parameters')), read.field(node, 'body').at(node.startPosition.row)),
    assignment_expression: assignment,
    update_expression: increment,
    binary_expression: binary,
    unary_expression: unary,
    assert_statement: (node, read) => form('assert', read.one(node.firstNamedChild)),
    throw_statement: as('fail'),
    if_statement: conditional,
    enhanced_for_statement: (node, read) =>
      form('loop', read.field(node, 'name'), read.field(node, 'value'), read.body(node.childForFieldName('body'))),
    resource: (node, read) =>
      node.childForFieldName('value')
        ? form('define', read.field(node, 'name'), read.field(node, 'value'))
        : read.children(node),
    catch_clause: as('catch'),
  },
};
