import { readFileSync } from 'node:fs';
import type TypeScript from 'typescript';
import { groupBy, parsing, repairs } from '../../../../sdk/index.js';
import type { Proposal, Terms } from './compiler.js';
import { nodeAt, type OpenFile, ts } from './compiler.js';
import { formatOf, quoteOf } from './style.js';
import { resolveImport, specifierOf, testImportOf } from './test-imports.js';

export function missingImports(
  file: OpenFile,
  findings: readonly repairs.Finding[],
  { tests, skipped }: Terms,
): Proposal[] {
  const uses = groupBy(findings, ({ start }) => nodeAt(file.source, start, ts.isIdentifier)?.text);
  return [...uses].flatMap(([name, sameName]) => {
    if (name === undefined) return [];
    // A use as a value needs an import that serves the types as well, so it decides.
    const isType = ({ start }: repairs.Finding): boolean =>
      nodeAt(file.source, start, ts.isTypeReferenceNode) !== undefined;
    const use = sameName.find((finding) => !isType(finding)) ?? sameName[0];
    const all = use ? offered(file, use).filter(({ fixName }) => fixName === 'import') : [];
    const fromTests = all.map((offer) => testImportOf(file, offer, tests, exportOf(file, offer, name)));
    const offers = all.filter((_, index) => fromTests[index] === undefined);
    if (offers.length === 0 && fromTests[0] !== undefined)
      skipped.push(`${file.draft.file}: ${name} was not imported from "${fromTests[0]}", which is for tests.`);
    // A module and those that re-export it are one candidate, and the service lists its best path first.
    const candidates = new Set(offers.map((offer) => exportOf(file, offer, name) ?? offer));
    const [best] = offers;
    return best && candidates.size === 1 && staysInFile(file, best) ? [proposal(file, best, sameName)] : [];
  });
}

/** What an offer would import. */
function exportOf(file: OpenFile, offer: TypeScript.CodeFixAction, name: string): TypeScript.Symbol | undefined {
  const { program } = file;
  const specifier = specifierOf(offer);
  const path = specifier === undefined ? undefined : resolveImport(file, specifier);
  const target = path === undefined ? undefined : program.getSourceFile(path);
  const checker = program.getTypeChecker();
  const module = target && checker.getSymbolAtLocation(target);
  const symbol = module && checker.tryGetMemberInModuleExports(name, module);
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** The first of the language service's own fixes that is allowed, for one finding. */
export function serviceFix(
  file: OpenFile,
  finding: repairs.Finding,
  { allowed, tests, skipped }: Terms,
): (Proposal & { readonly name: string }) | undefined {
  if (!ts.getSupportedCodeFixes().includes(finding.code.slice(2))) return undefined;
  const actions = offered(file, finding).filter(
    (one) => allowed.includes(one.fixName) && testImportOf(file, one, tests) === undefined,
  );
  const action = actions.find((one) => staysInFile(file, one));
  if (action) return { name: action.fixName, ...proposal(file, action, [finding]) };
  if (actions[0]) skipped.push(`${file.draft.file}: ${actions[0].fixName} was left out, as it changes other files.`);
  return undefined;
}

/** The API has no list of `fixName`s, so they are read from the calls that make fixes in the compiler's own text. */
export function serviceFixNames(compilerPath: string): string[] {
  const text = readFileSync(compilerPath, 'utf8');
  const names = new Set<string>();
  for (const call of text.matchAll(/createCodeFixAction\w*\(\s*(?:"(\w+)"|(\w+))/g)) {
    const [, literal, variable] = call;
    const declaration = ` ${variable} = "`;
    const start = text.lastIndexOf(declaration, call.index) + declaration.length;
    if (literal) names.add(literal);
    else if (start >= declaration.length) names.add(text.slice(start, text.indexOf('"', start)));
  }
  return [...names];
}

function offered(
  { service, source }: OpenFile,
  { code, start, length = 0 }: repairs.Finding,
): readonly TypeScript.CodeFixAction[] {
  const end = length > 0 ? start + length : (nodeAt(source, start, ts.isIdentifier)?.end ?? start);
  const codes = [Number(code.slice(2))];
  const preferences = { quotePreference: quoteOf(source) === "'" ? 'single' : 'double' } as const;
  const ask = () => service.getCodeFixesAtPosition(source.fileName, start, end, codes, formatOf(source), preferences);
  // Some providers assert on code that they did not expect, which only means that they have no fix for it.
  return parsing.unlessItFails(ask) ?? [];
}

function staysInFile({ source }: OpenFile, { changes }: TypeScript.CodeFixAction): boolean {
  return changes.length > 0 && changes.every(({ fileName }) => fileName === source.fileName);
}

function proposal(
  { draft }: OpenFile,
  { changes }: TypeScript.CodeFixAction,
  findings: readonly repairs.Finding[],
): Proposal {
  const edits = changes
    .flatMap(({ textChanges }) => textChanges)
    .map(({ span, newText }) => ({ start: span.start, end: span.start + span.length, text: newText }));
  return { findings, edits: edits.map((edit) => repairs.withLineEnds(edit, draft)) };
}
