import type { Node } from 'web-tree-sitter';
import { nodes } from '../../../../sdk/index.js';
import type { Finding } from '../../facts-schema.js';
import { surplus, Tally } from '../../text/tally.js';
import { isReturn, nameOf, type Program, type Revision } from './program.js';

const { field, nodesIn, statementsOf } = nodes;

interface Definition {
  readonly node: Node;
  readonly name: string;
  readonly isHollow: boolean;
}

/** Functions that did some work and now do none. Several can have one name, so those of each name are counted. */
export function stubsAdded({ before, after }: Revision): Finding[] {
  const fresh = definitionsIn(after);
  const hollow = fresh.filter(({ isHollow }) => isHollow);
  if (hollow.length === 0) return [];
  const old = definitionsIn(before);
  const namesOf = (definitions: Definition[], hollowness: boolean): string[] =>
    definitions.filter(({ isHollow }) => isHollow === hollowness).map(({ name }) => name);
  const unmatched = (ones: string[], others: string[]): Tally =>
    new Tally(surplus(ones, others).map((at) => ones[at] ?? ''));
  const lost = unmatched(namesOf(old, false), namesOf(fresh, false));
  const gained = unmatched(namesOf(fresh, true), namesOf(old, true));
  const unchanged = new Tally(old.filter(({ isHollow }) => isHollow).map(({ node }) => before.wordsOf(node)));
  return hollow
    .filter(({ node, name }) => !unchanged.take(after.wordsOf(node)) && gained.take(name) && lost.take(name))
    .map(({ node }) => after.finding(node, 'stub'));
}

function definitionsIn(program: Program): Definition[] {
  return nodesIn(program.root, program.syntax.functions).flatMap((node) => {
    const body = field(node, 'body');
    if (!body || program.isInTest(node)) return [];
    return { node, name: nameOf(node), isHollow: !body.hasError && isHollow(program, statementsOf(body)) };
  });
}

function isHollow(program: Program, body: readonly Node[]): boolean {
  const statements = program.effective(body.map((statement) => unconditional(program, statement)));
  const [first] = statements;
  if (!first || program.syntax.throws(first)) return true;
  if (statements.length === 1) return program.givesConstant(first);
  // A function that is declared after the `return` is hoisted, not cut off.
  const running = statements.filter(({ type }) => !program.syntax.functions.includes(type));
  return running.slice(0, -1).some((statement) => isReturn(statement) && program.isConstant(statement));
}

/** `if (true) return 1` is `return 1`, written so that no checker calls the rest unreachable. */
function unconditional(program: Program, statement: Node): Node {
  const condition = statement.type.startsWith('if_') ? field(statement, 'condition') : undefined;
  if (!condition || !/^(?:true|1)$/i.test(program.wordsOf(condition))) return statement;
  return statementsOf(field(statement, 'consequence'))[0] ?? statement;
}
