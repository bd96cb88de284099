import type { Node } from 'web-tree-sitter';
import { type Branch, matching, nodes } from '../../../../sdk/index.js';
import type { Finding } from '../../facts-schema.js';
import type { Terms } from '../../terms-schema.js';
import { wordsOf } from '../../text/source-text.js';
import { Tally } from '../../text/tally.js';
import type { Program, Revision } from './program.js';

const { ancestorsOf, field, nodesIn, partsOf } = nodes;

type Literals = NonNullable<Terms['test_literals']>;

/** The project's tests as they were before the edit, of those whose text holds one of `texts`. */
export type TestFinder = (texts: readonly string[]) => Promise<Program[]>;

/** A branch or an entry that answers certain inputs with a constant. */
interface SpecialCase {
  readonly program: Program;
  readonly node: Node;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly isEntry: boolean;
}

const INEQUALITY = /^(?:[<>]=?|!==?|not in|is not|%|&|[-+*/])$/;

/** New special cases for what a test puts in. */
export async function testLiteralsAdded(
  revisions: readonly Revision[],
  literals: Literals,
  findTests: TestFinder,
): Promise<Finding[]> {
  const suspects = newCases(revisions)
    .map((special) => ({ ...special, signs: signsOf(special, literals) }))
    .filter(({ signs }) => signs.length > 0);
  if (suspects.length === 0) return [];
  const files = await findTests(suspects.flatMap(({ inputs }) => inputs));
  const tests = [
    ...files.flatMap((program) => literalsByTest(program, program.root)),
    ...revisions.flatMap(({ before }) => before.tests.flatMap((test) => literalsByTest(before, test))),
  ];
  return suspects
    .filter(({ signs }) => signs.some((sign) => tests.some((test) => sign.every((value) => test.has(value)))))
    .map(({ program, node }) => program.finding(node, 'test_literal'));
}

/** Each list is of literals that give a special case away when one test has them all. */
function signsOf({ inputs, outputs, isEntry, known }: NewCase, { plain, distinctive }: Literals): string[][] {
  const isPlain = (value: string): boolean => matching.first(value, plain) !== null;
  const rare = inputs.filter((value) => !isPlain(value) && matching.first(value, distinctive));
  // What the source already spoke of is its own vocabulary, which the tests merely share.
  if (rare.length > 0 && rare.every((value) => known.has(value))) return [];
  const alone = isEntry ? [] : rare.filter((value) => !known.has(value)).map((value) => [value]);
  const all = [...inputs, ...outputs];
  const isTelling = inputs.length > 1 ? !all.every(isPlain) : all.length > 1 && !inputs.every(isPlain);
  return isTelling ? [...alone, all] : alone;
}

interface NewCase extends SpecialCase {
  /** The literals of the edited sources before the edit. */
  readonly known: ReadonlySet<string>;
}

function newCases(revisions: readonly Revision[]): NewCase[] {
  const fresh = revisions.flatMap(({ after }) => casesIn(after));
  if (fresh.length === 0) return [];
  const keyOf = ({ inputs }: SpecialCase): string => JSON.stringify(inputs);
  const old = new Tally(revisions.flatMap(({ before }) => casesIn(before).map(keyOf)));
  const added = fresh.filter((special) => !old.take(keyOf(special)));
  if (added.length === 0) return [];
  const vocabulary = revisions.flatMap(({ before }) =>
    nodesIn(before.root, before.syntax.literals).filter((literal) => !before.isInTest(literal)),
  );
  const known = new Set(vocabulary.map(bareValue));
  return added.filter(({ isEntry, ...at }) => !isEntry || isLookedUp(at)).map((special) => ({ ...special, known }));
}

function casesIn(program: Program): SpecialCase[] {
  const { syntax, root } = program;
  const special = ({ when, outcome }: Branch, isEntry: boolean): SpecialCase[] => {
    const last = outcome.findLast(({ type }) => type !== 'break_statement');
    const result = last?.type.startsWith('assignment') ? field(last, 'right') : last;
    if (!result || !program.givesConstant(result) || program.isInTest(when)) return [];
    const compared = nodesIn(when, syntax.literals).filter(isMatchedExactly);
    const inputs = (when.type === 'property_identifier' ? [when] : compared).map(bareValue);
    const outputs = nodesIn(result, syntax.literals).map(bareValue);
    return inputs.length > 0 ? [{ program, node: when, inputs, outputs, isEntry }] : [];
  };
  return [
    ...syntax.branchesIn(root).flatMap((branch) => special(branch, false)),
    ...syntax.entriesIn(root).flatMap((entry) => special(entry, true)),
  ];
}

/** A bound, a term of a sum and an index name no one input. */
function isMatchedExactly(literal: Node): boolean {
  const { parent } = literal;
  if (!parent || /subscript|index_expression|array_access/.test(parent.type)) return false;
  return partsOf(parent).length === 1 || !parent.children.some(({ type }) => INEQUALITY.test(type));
}

/** Whether the table that holds an entry is indexed, where it stands or by its name. */
function isLookedUp({ program: { source }, node }: Pick<SpecialCase, 'program' | 'node'>): boolean {
  const lookup = /^[\s)]*(?:\?\.)?(?:\[|\.get)/;
  const isIndexedAt = (end: number): boolean => lookup.test(source.code.slice(end, end + 20));
  const ancestors = ancestorsOf(node);
  const holder = ancestors.findIndex(({ type }) => /statement|declara|assignment|_spec$|_item$/.test(type));
  if (ancestors.slice(0, holder).some(({ endIndex }) => isIndexedAt(endIndex))) return true;
  const name = ['name', 'left', 'pattern'].map((one) => field(ancestors[holder], one)).find(Boolean);
  const word = wordsOf(name?.text ?? '').at(-1);
  const uses = word === undefined ? [] : source.code.matchAll(new RegExp(`\\b${word.replaceAll('$', '\\$')}`, 'g'));
  return [...uses].some(({ 0: use, index }) => isIndexedAt(index + use.length));
}

/** A function's literals are one test's. So are those of a statement outside any, such as a table of cases. */
function literalsByTest({ syntax }: Program, tests: Node): Set<string>[] {
  const groups = new Map<number | undefined, Set<string>>();
  for (const literal of nodesIn(tests, syntax.literals)) {
    const ancestors = ancestorsOf(literal);
    const { id } = ancestors.find(({ type }) => syntax.functions.includes(type)) ?? ancestors.at(-2) ?? {};
    groups.set(id, (groups.get(id) ?? new Set<string>()).add(bareValue(literal)));
  }
  return [...groups.values()];
}

/** Without quotes, prefix or suffix. */
function bareValue({ text }: Node): string {
  const quoted = /^\w*#*("""|'''|["'`])([\s\S]*)\1#*$/.exec(text);
  return quoted?.[2] ?? text.replace(/^(\d[\d_.]*?)(?:\.0+)?(?:[iuf]\d+|[lfdn])?$/i, '$1');
}
