import type { Node } from 'web-tree-sitter';
import { guardOf } from './python-imports.js';

/** Something that a module does as it loads. */
export interface Act {
  readonly kind: 'calls' | 'decorates with' | 'subclasses' | 'assigns to';
  /** The dotted name acted with, as it is written. Empty when it is no plain name. */
  readonly name: string;
  readonly line: number;
}

export interface Definition {
  readonly kind: 'function' | 'class' | 'literal' | 'value';
  /** Its decorators, or the function whose result it is. */
  readonly madeBy: readonly string[];
  /** A class's bases and metaclass. */
  readonly bases: readonly string[];
  /** It is a metaclass, or a class that learns of its subclasses. */
  readonly watchesSubclasses?: boolean;
}

export interface Loading {
  readonly acts: Act[];
  /** The names that the module defines. */
  readonly definitions: Map<string, Definition>;
}

const LITERAL = /^(string|concatenated_string|integer|float|(list|dictionary|set|tuple)(_comprehension)?)$/;

/** `a.b` for `a.b`, `a.b[0]` and `a.b(1).c`: the name that an expression starts from. */
export function leadingName(node: Node | null): string {
  if (!node) return '';
  if (node.type === 'identifier') return node.text;
  if (node.type !== 'attribute') {
    return leadingName(node.childForFieldName(node.type === 'call' ? 'function' : 'value'));
  }
  const object = node.childForFieldName('object');
  return isDotted(object) ? `${leadingName(object)}.${node.childForFieldName('attribute')?.text}` : leadingName(object);
}

export function isDotted(node: Node | null | undefined): boolean {
  return node?.type === 'identifier' || (node?.type === 'attribute' && isDotted(node.childForFieldName('object')));
}

/** Reads all that runs when a module is imported: not the bodies of its functions, nor its `__main__` part. */
export function loadingOf(root: Node): Loading {
  const { acts, definitions }: Loading = { acts: [], definitions: new Map() };
  const note = (kind: Act['kind'], node: Node, name = leadingName(node)): string => {
    acts.push({ kind, name, line: node.startPosition.row + 1 });
    return name;
  };
  // A stack, since generated tables nest deeper than calls may.
  const pending: [node: Node, isGlobal: boolean][] = [[root, true]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, isGlobal] = next;
    const field = (name: string): Node | null => node.childForFieldName(name);
    const define = (name: Node | null, definition: Definition): void => {
      if (isGlobal && name?.type === 'identifier') definitions.set(name.text, definition);
    };
    let inner: (Node | null)[] = node.namedChildren;
    switch (node.type) {
      case 'function_definition':
        define(field('name'), { kind: 'function', madeBy: decoratorsOf(node), bases: [] });
        inner = [];
        break;
      case 'class_definition': {
        const bases = basesOf(node).map((base) => note('subclasses', base));
        const watchesSubclasses =
          /\b__(init_subclass|subclasses)__\b/.test(node.text) || basesOf(node).some(makesMetaclass);
        define(field('name'), { kind: 'class', madeBy: decoratorsOf(node), bases, watchesSubclasses });
        inner = [field('body')];
        break;
      }
      case 'decorator':
        // `@size.setter` only completes a property.
        if (!/\.(setter|getter|deleter)$/.test(node.text)) note('decorates with', node.firstNamedChild ?? node);
        inner = [];
        break;
      case 'call':
        if (!isMethodOfLiteral(field('function'))) note('calls', node, calleeOf(node));
        break;
      case 'assignment':
      case 'augmented_assignment':
      case 'delete_statement': {
        const [left, right] = [field('left') ?? node.firstNamedChild, field('right')];
        for (const target of targetsIn(left)) note('assigns to', target);
        const isCopy = right?.childForFieldName('subscript')?.type === 'slice';
        const kind = isCopy || LITERAL.test(right?.type ?? '') ? 'literal' : 'value';
        if (node.type === 'assignment') define(left, { kind, madeBy: [leadingName(right)], bases: [] });
        inner = [right];
        break;
      }
      case 'lambda':
        inner = [];
        break;
      case 'if_statement':
        if (guardOf(node)) inner = node.childrenForFieldName('alternative');
    }
    for (const child of inner.toReversed()) {
      if (child) pending.push([child, isGlobal && node.type !== 'class_definition']);
    }
  }
  return { acts, definitions };
}

export function decoratorsOf({ parent }: Node): string[] {
  const decorators = parent?.type === 'decorated_definition' ? parent.namedChildren : [];
  return decorators.filter(({ type }) => type === 'decorator').map((one) => leadingName(one.firstNamedChild));
}

function basesOf(definition: Node): Node[] {
  return (definition.childForFieldName('superclasses')?.namedChildren ?? []).flatMap((one) => {
    if (one.type !== 'keyword_argument') return one.type === 'comment' ? [] : one;
    return (one.childForFieldName('name')?.text === 'metaclass' && one.childForFieldName('value')) || [];
  });
}

/** A method whose result is thrown away is called for its effect, however inert what gave the object. */
function calleeOf(call: Node): string {
  const callee = call.childForFieldName('function');
  const isForEffect = call.parent?.type === 'expression_statement' && callee?.type === 'attribute' && !isDotted(callee);
  return isForEffect ? `${leadingName(callee)}.${callee.childForFieldName('attribute')?.text}` : leadingName(callee);
}

function makesMetaclass(base: Node): boolean {
  return base.parent?.type !== 'keyword_argument' && /^type$|Meta$/.test(base.text);
}

function isMethodOfLiteral(callee: Node | null): boolean {
  const object = callee?.type === 'attribute' ? callee.childForFieldName('object') : null;
  if (object?.type === 'call') return isMethodOfLiteral(object.childForFieldName('function'));
  return LITERAL.test(object?.type ?? '');
}

/** The attributes and items among the targets of an assignment. */
function targetsIn(node: Node | null): Node[] {
  if (node?.type === 'attribute' || node?.type === 'subscript') return [node];
  return node?.namedChildren.flatMap(targetsIn) ?? [];
}
