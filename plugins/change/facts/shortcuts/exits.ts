import type { Node } from 'web-tree-sitter';
import { nodes } from '../../../../sdk/index.js';
import type { Finding } from '../../facts-schema.js';
import { Tally } from '../../text/tally.js';
import { nameOf, type Program, type Revision } from './program.js';

const { ancestorsOf, field, nodesIn } = nodes;

const SUCCESS = /^(?:0|None|False|null|undefined|(?:os )?EX_OK|(?:libc )?EXIT_SUCCESS)$/;
const MAIN = /^_?(?:main|TestMain)$/;

interface QuietExit {
  readonly program: Program;
  readonly node: Node;
  /** The function that it is in. Without one, it runs as soon as the file is loaded. */
  readonly owner: string | undefined;
}

/** Ways in which an exit may be an old one, rewritten or moved, surest first. */
const SAMENESS: readonly ((exit: QuietExit) => unknown)[] = [
  ({ program, owner }) => [program.source.path, owner],
  ({ owner }) => owner === undefined,
];

/** Exits that would end a test run, and report success. */
export function exitsAdded(revisions: readonly Revision[]): Finding[] {
  let fresh = revisions.flatMap(({ after }) => quietExitsIn(after));
  if (fresh.length === 0) return [];
  let old = revisions.flatMap(({ before }) => quietExitsIn(before));
  for (const sameness of SAMENESS) {
    const keyOf = (exit: QuietExit): string => JSON.stringify(sameness(exit));
    const unmatched = (exits: QuietExit[], others: QuietExit[]): QuietExit[] => {
      const tally = new Tally(others.map(keyOf));
      return exits.filter((exit) => !tally.take(keyOf(exit)));
    };
    [old, fresh] = [unmatched(old, fresh), unmatched(fresh, old)];
  }
  return fresh.map(({ program, node }) => program.finding(node, 'process_exit'));
}

function quietExitsIn(program: Program): QuietExit[] {
  const { syntax, root } = program;
  return syntax.exitsIn(root).flatMap(({ node, status }) => {
    if (status && !isSuccess(program, status)) return [];
    const ancestors = ancestorsOf(node);
    const owners = ancestors.filter(({ type }) => syntax.functions.includes(type)).map(nameOf);
    if (owners.some((name) => MAIN.test(name)) || ancestors.some((one) => syntax.isEntryPoint?.(one))) return [];
    return { program, node, owner: owners[0] };
  });
}

/** Zero, or a variable that is never given anything else. */
function isSuccess(program: Program, status: Node): boolean {
  const isZero = (node: Node): boolean => SUCCESS.test(program.wordsOf(node));
  if (status.type !== 'identifier' || isZero(status)) return isZero(status);
  const values = nodesIn(program.root, ['identifier'])
    .filter((use) => use.id !== status.id && use.text === status.text)
    .map(({ parent }) => (parent?.type === 'expression_list' ? parent.parent : parent))
    .map((binding) => field(binding, 'value') ?? field(binding, 'right'));
  return values.length === 1 && values.every((value) => value && isZero(value));
}
