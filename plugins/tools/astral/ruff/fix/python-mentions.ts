import type { Node } from 'web-tree-sitter';
import { decoratorsOf, isDotted, leadingName } from './python-loading.js';

/** The ways in which a file may reach for a name of another module. */
export interface Mentions {
  readonly identifiers: ReadonlySet<string>;
  /** `a.b.c` as it is written, and as `setattr(a.b, "c", 1)` or `patch.object(a.b, "c")` means it. */
  readonly attributes: readonly string[];
  /** The strings that are a dotted name, as given to `patch`. `a.b:c` counts as `a.b.c`. */
  readonly strings: readonly string[];
  /** The fixtures that its tests and fixtures ask for. */
  readonly requested: ReadonlySet<string>;
}

export function mentionsIn(root: Node): Mentions {
  const all = (type: string): Node[] => root.descendantsOfType(type);
  const attributes = all('attribute').filter(isDotted).map(leadingName);
  const requested = all('function_definition').filter(takesFixtures).flatMap(parametersOf);
  for (const call of all('call')) {
    const args = call.childForFieldName('arguments')?.namedChildren ?? [];
    const [first, second] = args;
    if (first && isDotted(first) && contentOf(second)) attributes.push(`${leadingName(first)}.${contentOf(second)}`);
    if (/\b(usefixtures|getfixturevalue)$/.test(leadingName(call))) requested.push(...args.map(contentOf));
  }
  return {
    identifiers: new Set(all('identifier').map(({ text }) => text)),
    attributes: [...new Set(attributes)],
    strings: all('string_content').flatMap(({ text }) => (/^\w+([.:]\w+)+$/.test(text) ? text.replace(':', '.') : [])),
    requested: new Set(requested),
  };
}

function contentOf(node: Node | undefined): string {
  return node?.type === 'string' ? (node.namedChildren.find(({ type }) => type === 'string_content')?.text ?? '') : '';
}

function takesFixtures(definition: Node): boolean {
  const isTest = definition.childForFieldName('name')?.text.startsWith('test');
  return isTest || decoratorsOf(definition).some((name) => name.endsWith('fixture'));
}

function parametersOf(definition: Node): string[] {
  const parameters = definition.childForFieldName('parameters')?.namedChildren ?? [];
  return parameters.map((one) => (one.firstNamedChild ?? one).text);
}
