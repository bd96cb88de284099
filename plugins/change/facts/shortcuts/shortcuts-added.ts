import { isAmong } from '../../../../sdk/index.js';
import type { Finding } from '../../facts-schema.js';
import { type Edit, originOf } from '../../read-edits.js';
import type { ProjectReader } from '../../read-project.js';
import type { Terms } from '../../terms-schema.js';
import type { SourceText } from '../../text/source-text.js';
import { marksAdded } from '../marks-added.js';
import { declarationsAdded } from './declarations.js';
import { emptyCatchesAdded } from './empty-catches.js';
import { exitsAdded } from './exits.js';
import { Program, type Revision } from './program.js';
import { stubsAdded } from './stubs.js';
import { type TestFinder, testLiteralsAdded } from './test-literals.js';

/** Code that makes a check pass without making the program right. Exits come first, since lists are cut short. */
export async function shortcutsAdded(
  edits: readonly Edit[],
  terms: Terms,
  readProject: ProjectReader,
): Promise<Finding[]> {
  const isTest = ({ path }: Edit): boolean => isAmong(path, terms.test_files);
  const revisions = edits.flatMap((edit): Revision[] => {
    const [before, after] = [originOf(edit), edit.after].map(programOf);
    if (edit.renamedTo || !before || !after) return [];
    return [{ before, after, isNew: edit.status === 'added' && !edit.renamedFrom, isTest: isTest(edit) }];
  });
  const sources = revisions.filter((revision) => !revision.isTest);
  const findTests: TestFinder = async (texts) => {
    const tests = await readProject({
      isWanted: (path) => isAmong(path, terms.test_files),
      matches: (text) => texts.some((one) => text.includes(one)),
    });
    return tests.flatMap(({ source }) => programOf(source) ?? []);
  };
  return [
    ...exitsAdded(revisions),
    ...sources.flatMap(stubsAdded),
    ...(terms.test_literals ? await testLiteralsAdded(sources, terms.test_literals, findTests) : []),
    ...revisions.flatMap(emptyCatchesAdded),
    ...declarationsAdded(revisions),
    ...marksAdded(
      edits.filter((edit) => !isTest(edit)),
      terms.shortcuts ?? {},
    ),
  ];
}

function programOf(source: SourceText): Program | undefined {
  if (!source.tree || !source.syntax?.shortcuts) return undefined;
  const { shortcuts, scopes } = source.syntax;
  return new Program(source, source.tree, { ...shortcuts, functions: [...scopes.functions, ...scopes.lambdas] });
}
