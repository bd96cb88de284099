// Types are dropped from a test's normal form, except where a type is what the test expects.
import type { Node } from 'web-tree-sitter';
import { Form, forms, nodes } from '../../../sdk/index.js';

const { form, literal, name } = forms;
const { ancestorsOf, field, nodesIn, partsOf } = nodes;

export const TYPE_ASSERTION =
  /\b(?:expect\w*Type\w*|expect(?:Not)?Assignable|assert(?:Type|Equal)|Expect(?:True|False|Extends)?|Assert\w*|Is(?:Equal|Exact))\b/;
const DECLARATIONS = ['type_alias_declaration', 'interface_declaration'];

/** A type's words and marks, whatever its layout. Its names are names, so that they can follow a rename. */
function spelling(type: string): Form[] {
  const plain = type
    .replace(/("[^"\n]*"|'[^'\n]*')|\/\/.*|\/\*[\s\S]*?\*\//g, '$1')
    .replace(/\(\s*(typeof\s+[\w$.]+)\s*\)/g, ' $1 ')
    .replace(/(?<=(?:^|[<,:(=])\s*)\||[;,]/g, ' ')
    .replaceAll('"', "'");
  const pieces = plain.match(/'[^'\n]*'|[\w$]+|\S/g) ?? [];
  return pieces.map((piece) => (/^[A-Z]/.test(piece) ? name(piece) : literal(piece)));
}

function isAsserting(node: Node): boolean {
  if (node.type === 'generic_type') return TYPE_ASSERTION.test(field(node, 'name')?.text ?? '');
  const callee = node.type === 'type_arguments' ? field(node.parent, 'function') : undefined;
  return TYPE_ASSERTION.test(callee?.text.replace(/\(.*\)/s, '') ?? '');
}

/** The file's own types that nothing but assertions uses, each with what it stands for. */
function findExpectations(root: Node): ReadonlyMap<string, string> {
  const found = new Map<string, string>();
  const nameOf = (declaration: Node): string => field(declaration, 'name')?.text ?? '';
  for (const declaration of nodesIn(root, DECLARATIONS)) {
    const definition = declaration.text.slice((field(declaration, 'name')?.endIndex ?? 0) - declaration.startIndex);
    found.set(nameOf(declaration), `${found.get(nameOf(declaration)) ?? ''} ${definition}`);
  }
  const uses = nodesIn(root, ['type_identifier'])
    .filter(({ text }) => found.has(text))
    .map((use) => ({ word: use.text, around: ancestorsOf(use) }))
    .filter(({ around }) => !around.some(isAsserting))
    .map(({ word, around }) => ({ word, owner: around.find(({ type }) => DECLARATIONS.includes(type)) }));
  for (let size = -1; size !== found.size; ) {
    size = found.size;
    for (const { word, owner } of uses) if (!owner || !found.has(nameOf(owner))) found.delete(word);
  }
  return found;
}

const expectations = new WeakMap<Node['tree'], ReadonlyMap<string, string>>();

/** An expected type, followed by the definitions from which it takes its meaning. */
export function expectedType({ text, tree }: Node): Form {
  const known = expectations.get(tree) ?? findExpectations(tree.rootNode);
  expectations.set(tree, known);
  const texts = new Set([text]);
  for (const one of texts) for (const word of one.match(/[\w$]+/g) ?? []) texts.add(known.get(word) ?? '');
  return new Form('type', [...texts].flatMap(spelling));
}

/** What an alias or a variable's annotation asserts. Each element of a tuple is an assertion by itself. */
export function assertionsBy(type: Node | undefined): Form[] {
  if (!type || !TYPE_ASSERTION.test(type.text)) return [];
  if (type.type === 'tuple_type') return partsOf(type).flatMap(assertionsBy);
  return [form('assert', expectedType(type)).at(type.startPosition.row)];
}

/** An annotation can name a type of an assertion library without asserting anything. */
export function assertionsByAnnotation(declarator: Node): Form[] {
  const [type] = partsOf(field(declarator, 'type'));
  return type && isAsserting(type) ? assertionsBy(type) : [];
}
