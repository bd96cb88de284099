import type { Node } from 'web-tree-sitter';
import { Form, forms, type Reader, type Rule, rules, type TestSyntax } from '../../../sdk/index.js';
import { impliedBy, matcher } from './matchers.js';
import { rewrites } from './rewrites.js';
import { scoped } from './scopes.js';
import { assertionsBy, assertionsByAnnotation, expectedType, TYPE_ASSERTION } from './type-assertions.js';

const { form, lambda, literal, name, number, operation } = forms;
const { property, string, stringIn, template, titleOf, unescaped, withoutResult } = forms;
const { as, assignment, binary, block, braced, conditional, dropped, each } = rules;
const { exit, fieldText, imported, increment, leaf, unwrapped, verbatim } = rules;

const HOOK = /^(?:test\.|t\.)?(?:before|after)(?:Each|All)?$|^(?:suite)?(?:[sS]etup|[tT]eardown)$/;
const GROUP = /^(?:test\.)?[fx]?(?:describe|suite|context)(?:\.|$)/;
const TEST = /^(?:[fx]?it|x?test|specify|(?:t|Deno|QUnit|tap)\.test|\w*[tT]ester\.run)(?:\.(?!extend|use|step|set)|$)/;

const IMPORTS_ACT = /^import [^'"]*(?<!as )\bact\s*[,}][^'"]*['"](?:@testing-library\/|p?react\b)/m;

const IMPORTS_REACT = /^import (?:\* as )?(\w+)[^'"]*['"](?:@testing-library\/|p?react\b)/gm;

const optional = (node: Node): string =>
  node.children.some(({ type }) => type === '?.' || type === 'optional_chain') ? '?' : '';
const keyOf = (key: Form): Form => (stringIn(key) === undefined ? key : property(stringIn(key) ?? ''));
const first: Rule = (node, read) => read.many(node.firstNamedChild);

function closure(node: Node, read: Reader): Form {
  const params = node.childForFieldName('parameters');
  const body = node.childForFieldName('body');
  const line = body?.startPosition.row ?? -1;
  const made = lambda(
    params ? read.children(params) : read.many(node.childForFieldName('parameter')),
    read.one(body).at(line),
  );
  // A generator's body does not run when it is called.
  return node.type.startsWith('generator') ? form('generator', made) : made;
}

/** `forEach` is a `for` loop, unless its callback waits for something or leaves early. */
function loop(callee: Form, callback: Form): Form | undefined {
  if (!callee.is('member') || callee.text !== '' || callee.last.text !== 'forEach' || !callback.is('function'))
    return undefined;
  const { first: params, last: body } = callback;
  if (params.parts.length !== 1 || body.all.some((part) => part.is('awaited', 'exit'))) return undefined;
  return form('loop', params.first, callee.first, withoutResult(body));
}

const call: Rule = (node, read) => {
  const callee = read.field(node, 'function');
  const args = read.many(node.childForFieldName('arguments'));
  const types = node.childForFieldName('type_arguments');
  if (types && TYPE_ASSERTION.test(callee.path)) args.push(expectedType(types));
  const [title = literal(''), ...rest] = args;
  const line = node.startPosition.row;
  if (HOOK.test(callee.path) && args.some((arg) => arg.is('function', 'name')))
    return new Form('hook', args, callee.path, line);
  const kind = GROUP.test(callee.path) ? 'group' : TEST.test(callee.path) ? 'test' : undefined;
  if (kind && (rest.length > 0 || stringIn(title) !== undefined) && node.parent?.type !== 'call_expression') {
    const modifiers = callee.all.filter((part) => part.is('call')).flatMap(({ parts }) => parts.slice(1));
    const marks = callee.path.split('.').filter((word) => !/^(?:it|test|describe|concurrent)$/.test(word));
    const code = rest.toSorted((a, b) => Number(a.is('function')) - Number(b.is('function')));
    return new Form(kind, [...marks.map(literal), ...modifiers, ...code], titleOf(title), line);
  }
  return matcher(callee, args) ?? loop(callee, title) ?? new Form('call', [callee, ...args], optional(node));
};

function isReactAct({ kind, first: owner }: Form, file: string): boolean {
  if (/\bact\s*=|\bfunction\s+act\b/.test(file)) return false;
  if (kind === 'name') return IMPORTS_ACT.test(file);
  return owner.is('name') && Array.from(file.matchAll(IMPORTS_REACT)).some(([, local]) => local === owner.text);
}

/** `act` runs its callback at once and hands on its failure. One that is async has to be awaited. */
function acted(step: Form, statement: Node): Form | undefined {
  const { path, parts, first: callee, last: callback } = step.bare;
  if (!/^(?:\w+\.)?act$/.test(path) || parts.length !== 2 || !callback.is('function')) return undefined;
  const body = callback.last;
  if (body.all.some((part) => part.is('exit')) || !isReactAct(callee, statement.tree.rootNode.text)) return undefined;
  if (!step.is('awaited')) return /^[\w.]*act\(\s*async\b/.test(statement.text) ? undefined : withoutResult(body);
  const awaited = (last: Form): Form => form('awaited', last.bare).at(last.line);
  return body.with(body.parts.map((inner) => (inner.is('result') ? awaited(inner) : inner)));
}

const importStatement: Rule = (node) => {
  const module = node.descendantsOfType('string_fragment')[0]?.text ?? '';
  const names = node.descendantsOfType('identifier').flatMap((local) => {
    const { parent } = local;
    if (parent?.type !== 'import_specifier') return imported(module, local.text, '');
    return parent.lastNamedChild?.id === local.id ? imported(module, local.text, fieldText(parent, 'name')) : [];
  });
  return names.length > 0 ? names : imported(module, '');
};

/** `await import()` is any other import, unless the file has mocks that depend on when it happens. */
function isLoad(value: Form, node: Node): boolean {
  if (value.is('call')) return value.path === 'require';
  const isDynamic = value.is('awaited') && /^await import\(/.test(fieldText(node, 'value'));
  return isDynamic && !/\.(?:doMock|resetModules|\w*[mM]ockModule|module|stub\w+)\(/.test(node.tree.rootNode.text);
}

const declarator: Rule = (node, read) => {
  const [target, value] = [read.field(node, 'name'), read.field(node, 'value')];
  const module = isLoad(value, node) ? stringIn(value.bare.last) : undefined;
  if (module === undefined)
    return form('define', target, ...(value.is('nothing') || value.text === 'undefined' ? [] : [value]));
  if (target.is('name')) return imported(module, target.text, '');
  return target.parts.map((pair) => imported(module, pair.last.text, pair.first.text));
};

const member: Rule = (node, read) => {
  const key = keyOf(read.one(node.childForFieldName('property') ?? node.childForFieldName('index')));
  return new Form('member', [read.field(node, 'object'), key], optional(node));
};

const methodDefinition: Rule = (node, read) =>
  form(node.parent?.type === 'object' ? 'pair' : 'define', keyOf(read.field(node, 'name')), closure(node, read));

export const javascriptTests: TestSyntax = {
  assertions:
    /^(?:\w+\.)?(?:expect|assert|should|verify|check|fail)(?![a-z])|\.(?:should|expect|verify)\b|^t\.(?!context|mock|log|diagnostic)/,
  mocks:
    /^(?:vi|jest|(?:t\.)?mock|sinon|sandbox|td)\.(?:\w*[mM]ock(?:Module)?|module|method|spyOn|stub\w*|replace\w*|setSystemTime)\b|\.mock(?:Return|Resolved|Rejected|Implementation)|^(?:spyOn|proxyquire|expect\.(?:extend|add\w+)|process\.(?:exit|on)|Object\.definePropert\w+|Reflect\.set)\b/,
  prints: /^console\./,
  builtins:
    /^(?:every|some|includes|startsWith|endsWith|indexOf|length|size|has|test|match|filter|map|find|slice|sort|keys|values|entries|trim|toString|toLowerCase|toUpperCase|floor|ceil|round|min|max|abs|all|allSettled|then|catch|message|stringify|Number|String|Boolean)$/,
  libraries: /^(?![.~#/$]|@\/|(?:src|lib|app|tests?)\/)/,
  excuses: ({ kind, text }) => kind === 'literal' && /^(?:skip|only|[fx](?:it|test|describe))$/.test(text),
  typeTests: /\.(?:(?:test|spec)-d|tst)\.[cm]?tsx?$/,
  plans: /^(?:\w+\.plan|expect\.assertions)$/,
  impliedBy,
  rewrites,
  rules: {
    ...each('program class_body', block),
    statement_block: scoped,
    ...each(
      'type_annotation type_arguments type_parameters interface_declaration ambient_declaration function_signature method_signature index_signature abstract_method_signature implements_clause accessibility_modifier override_modifier empty_statement hash_bang_line debugger_statement',
      dropped,
    ),
    ...each(
      'parenthesized_expression lexical_declaration variable_declaration arguments else_clause template_substitution type_assertion jsx_expression',
      unwrapped,
    ),
    ...each('as_expression satisfies_expression non_null_expression instantiation_expression', first),
    ...each('for_statement while_statement do_statement switch_case switch_default', braced),
    ...each('true false null undefined', verbatim),
    ...each('property_identifier private_property_identifier', leaf('property')),
    ...each('return_statement break_statement continue_statement', exit),
    ...each('arrow_function function_expression generator_function', closure),
    ...each('member_expression subscript_expression', member),
    ...each('assignment_expression augmented_assignment_expression', assignment),
    ...each('array array_pattern', (node, read) => {
      const isHole = (comma: Node): boolean => comma.type === ',' && /^[,[]$/.test(comma.previousSibling?.type ?? '');
      return new Form(
        'list',
        node.children.flatMap((child) => (isHole(child) ? name('_') : child.isNamed ? read.many(child) : [])),
      );
    }),
    ...each('object object_pattern', as('object')),
    ...each('identifier type_identifier', leaf('name')),
    ...each('shorthand_property_identifier shorthand_property_identifier_pattern', (node) =>
      form('pair', property(node.text), name(node.text)),
    ),
    ...each('pair pair_pattern', (node, read) =>
      form('pair', keyOf(read.field(node, 'key')), read.field(node, 'value')),
    ),
    ...each('function_declaration generator_function_declaration', (node, read) =>
      form('define', read.field(node, 'name'), closure(node, read)),
    ),
    ...each('class_declaration abstract_class_declaration', (node, read) => {
      const parts = read.children(node);
      const own = read.field(node, 'name');
      return form('define', own, form('class', ...parts.filter(({ key }) => key !== own.key)));
    }),
    ...each('field_definition public_field_definition', (node, read) => {
      const parts = read.children(node);
      return parts.length > 1 ? form('define', ...parts) : [];
    }),
    ...each('required_parameter optional_parameter', (node, read) => {
      const [pattern, value] = [read.field(node, 'pattern'), read.field(node, 'value')];
      return pattern.is('this') ? [] : value.is('nothing') ? pattern : form('default', pattern, value);
    }),
    ...each('string template_string', (node, read) => template(read.children(node))),
    ...each('jsx_opening_element jsx_self_closing_element', (node, read) =>
      form(
        'call',
        read.field(node, 'name'),
        form('object', ...node.childrenForFieldName('attribute').flatMap((one) => read.many(one))),
      ),
    ),
    jsx_element: (node, read) => {
      const parts = read.children(node);
      return parts.length > 1 ? form('element', ...parts) : parts;
    },
    jsx_closing_element: dropped,
    jsx_attribute: (node, read) => {
      const [key = property(''), value = literal('true')] = read.children(node);
      return form('pair', key, value);
    },
    jsx_text: ({ text }) => (text.trim() === '' ? [] : string(text.trim().replace(/\s+/g, ' '))),
    string_fragment: ({ text }) => string(text),
    escape_sequence: ({ text }) => string(unescaped(text).replace(/^\\(?=[^\w])/, '')),
    // An escape of these characters never meant anything.
    regex: ({ text }) =>
      literal(
        text.replace(/\\(.)/g, (whole, escaped: string) => (/[/"'`:;=!@#%&<>,_ ~]/.test(escaped) ? escaped : whole)),
      ),
    number: ({ text }) => number(text),
    type_alias_declaration: (node) => assertionsBy(node.childForFieldName('value') ?? undefined),
    expression_statement: (node, read) =>
      read.children(node).flatMap((step) => {
        if (step.is('operation') && step.text === '&&')
          return form('if', step.first, form('block', step.last.at(node.startPosition.row)), form('block'));
        const module = step.is('call') && step.path === 'require' ? stringIn(step.last) : undefined;
        return module !== undefined ? imported(module, '') : step.is('literal') ? [] : (acted(step, node) ?? step);
      }),
    export_statement: (node, read) =>
      read.many(node.childForFieldName('declaration') ?? node.childForFieldName('value')),
    import_statement: importStatement,
    variable_declarator: (node, read) => [assertionsByAnnotation(node), declarator(node, read)].flat(),
    method_definition: methodDefinition,
    call_expression: call,
    new_expression: (node, read) =>
      form('call', read.field(node, 'constructor'), ...read.many(node.childForFieldName('arguments'))),
    await_expression: as('awaited'),
    assignment_pattern: as('default'),
    binary_expression: (node, read) => {
      const made = binary(node, read);
      const { first: guard, last: access } = made;
      // `typeof` gives a string, so nothing is coerced.
      if (/^[=!]=$/.test(made.text) && guard.text === 'typeof') return operation(`${made.text}=`, ...made.parts);
      // `a && a.b` is `a?.b`.
      const isGuarded = made.text === '&&' && access.is('member', 'call') && access.first.key === guard.key;
      return isGuarded ? new Form(access.kind, access.parts, '?') : made;
    },
    unary_expression: (node, read) => {
      const [operator, operand] = [fieldText(node, 'operator'), read.field(node, 'argument')];
      if (operator !== 'void') return operation(operator, operand);
      return operand.is('literal')
        ? literal('undefined')
        : node.parent?.type === 'expression_statement'
          ? operand
          : operation(operator, operand);
    },
    update_expression: increment,
    if_statement: conditional,
    for_in_statement: (node, read) => {
      const source = read.field(node, 'right');
      return form(
        'loop',
        read.field(node, 'left'),
        fieldText(node, 'operator') === 'in' ? form('keys', source) : source,
        read.body(node.childForFieldName('body')),
      );
    },
    throw_statement: as('fail'),
    try_statement: as('try'),
    catch_clause: (node, read) =>
      form('catch', form('params', ...read.many(node.childForFieldName('parameter'))), read.field(node, 'body')),
  },
};
