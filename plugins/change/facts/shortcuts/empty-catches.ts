import type { Node } from 'web-tree-sitter';
import { type Handler, nodes } from '../../../../sdk/index.js';
import type { Finding } from '../../facts-schema.js';
import { Phrases } from '../../text/phrases.js';
import { surplus } from '../../text/tally.js';
import { without } from '../../text/tokens.js';
import type { Program, Revision } from './program.js';

const { nodesIn } = nodes;

/** Handlers that swallow errors which the same code used to let out. */
export function emptyCatchesAdded(revision: Revision): Finding[] {
  const fresh = swallowersIn(revision.after);
  if (fresh.length === 0) return [];
  const old = swallowersIn(revision.before);
  const broad = (handlers: Handler[]): Handler[] => handlers.filter(({ catchesAll }) => catchesAll);
  const added = new Set([...newlyGuarding(revision, old, fresh), ...newlyGuarding(revision, broad(old), broad(fresh))]);
  return [...added].map(({ node }) => revision.after.finding(node, 'empty_catch'));
}

/** To answer one kind of error with a default is to handle it. To answer them all so is not. */
function swallowersIn(program: Program): Handler[] {
  return program.syntax.handlersIn(program.root).filter(({ response, catchesAll }) => {
    const isEvasive = (statement: Node): boolean =>
      program.givesConstant(statement) || statement.type === 'continue_statement';
    return program.effective(response).every((statement) => catchesAll && isEvasive(statement));
  });
}

function newlyGuarding({ before, after }: Revision, old: Handler[], fresh: Handler[]): Handler[] {
  const keysOf = (program: Program, handlers: Handler[]): string[] =>
    handlers.map(({ guarded }) => guarded.map((node) => program.wordsOf(node)).join(' '));
  const changed = surplus(keysOf(after, fresh), keysOf(before, old)).flatMap((at) => fresh[at] ?? []);
  if (changed.length === 0) return [];
  const [was, is] = [exposureOf(before, old), exposureOf(after, fresh)];
  const wasExposed = (node: Node): boolean => {
    const words = after.wordsOf(node);
    const [then, now] = [was(words), is(words)];
    return now.exposed < then.exposed && now.guarded > then.guarded;
  };
  return changed.filter(({ guarded }) =>
    guarded.some((statement) => [statement, ...nodesIn(statement, after.syntax.calls)].some(wasExposed)),
  );
}

/** How often some code occurs under the handlers, and how often outside them. */
function exposureOf(
  { source }: Program,
  handlers: Handler[],
): (words: string) => Record<'guarded' | 'exposed', number> {
  const spans = handlers
    .flatMap(({ guarded }) => guarded)
    .map((node) => ({ start: node.startIndex, end: node.endIndex }));
  const [all, outside] = [new Phrases(source.live), new Phrases(without(source.live, spans))];
  return (words) => {
    const exposed = outside.count(words);
    return { exposed, guarded: all.count(words) - exposed };
  };
}
