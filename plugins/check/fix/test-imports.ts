import { posix } from 'node:path';
import { parserFor, repairs } from '../../../sdk/index.js';

const GRAMMARS = Object.entries({ javascript: /\.(?:[cm]?js|jsx)$/i, typescript: /\.[cm]?ts$/i, tsx: /\.tsx$/i });
const QUOTED = /(?<=['"])[^'"\s]+(?=['"])/g;

/** Why a linter's fixes of a file cannot stand, if they make the source import from the tests. */
export async function testImportIn(
  file: string,
  before: string,
  after: string,
  tests: repairs.TestCode,
): Promise<string | undefined> {
  const [grammar] = GRAMMARS.find(([, extension]) => extension.test(file)) ?? [];
  if (!grammar || repairs.isTestFile(file, tests)) return undefined;
  const old = new Set(before.match(QUOTED));
  const suspects = new Set(after.match(QUOTED)?.filter((text) => !old.has(text) && leadsToTests(text, file, tests)));
  if (suspects.size === 0) return undefined;
  // A fix may only have respelled an import that was there, as by adding its extension.
  const [had, has] = [await specifiersIn(before, grammar), await specifiersIn(after, grammar)];
  const count = (specifiers: string[]): number => specifiers.filter((one) => leadsToTests(one, file, tests)).length;
  const added = count(has) > count(had) ? has.find((specifier) => suspects.has(specifier)) : undefined;
  return added && `${file}: its fixes were dropped, as they import "${added}", which is for tests.`;
}

function leadsToTests(specifier: string, importer: string, tests: repairs.TestCode): boolean {
  if (!specifier.startsWith('.')) return repairs.isTestPackage(specifier, tests);
  const path = posix.join(posix.dirname(importer), specifier);
  const extension = posix.extname(importer);
  return [path, path + extension, `${path}/index${extension}`].some((one) => repairs.isTestFile(one, tests));
}

async function specifiersIn(text: string, grammar: string): Promise<string[]> {
  const tree = (await parserFor(grammar)).parse(text);
  try {
    const nodes = tree?.rootNode.descendantsOfType(['import_statement', 'export_statement', 'call_expression']) ?? [];
    return nodes.flatMap((node) => {
      const loads = ['require', 'import'].includes(node.childForFieldName('function')?.text ?? '');
      const source = loads ? node.childForFieldName('arguments')?.firstNamedChild : node.childForFieldName('source');
      return source?.type === 'string' ? source.text.slice(1, -1) : [];
    });
  } finally {
    tree?.delete();
  }
}
