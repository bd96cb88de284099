import type TypeScript from 'typescript';
import type { repairs } from '../../../../sdk/index.js';
import type { Proposal } from './compiler.js';
import { type OpenFile, ts } from './compiler.js';
import { type Binding, bindingsOf, byDeclaration, isReported } from './declarations.js';
import { isValue, mustStayLoaded } from './side-effects.js';
import { semicolonOf } from './style.js';

export function unusedImports(file: OpenFile, all: readonly repairs.Finding[]): Proposal[] {
  const groups = byDeclaration(file.source, all, ts.isImportDeclaration).map(([declaration, findings]) => {
    const bindings = bindingsOf(declaration);
    const isWhole = findings.some(({ start }) => start === declaration.getStart());
    const unused = bindings.filter((binding) => isWhole || isReported(binding, findings));
    const isEmptied = unused.length === bindings.length;
    const namedValues = (): boolean => bindings.some((binding) => isValue(file.program, nameOf(binding)));
    const vanishes = isEmptied && !mustStayLoaded(file, declaration, namedValues());
    return { declaration, findings, unused, isEmptied, vanishes };
  });
  const vanishing = groups.filter(({ vanishes }) => vanishes).map(({ declaration }) => declaration);
  // Without any import or export the file would become a script, with global names and no strict mode.
  const marker = staysModule(file, vanishing) ? undefined : vanishing.at(-1);

  return groups.map(({ declaration, findings, unused, isEmptied, vanishes }) => {
    const whole = { start: declaration.getStart(), end: declaration.end };
    const proposal = (...edits: repairs.Edit[]): Proposal => ({ findings, edits, claims: whole });
    if (unused.length === 0) return proposal();
    if (declaration === marker) return proposal({ ...whole, text: `export {}${semicolonOf(declaration)}` });
    if (vanishes) return proposal(removeStatement(declaration));
    if (isEmptied)
      return proposal({ start: whole.start, end: declaration.moduleSpecifier.getStart(), text: 'import ' });
    return proposal(...removeBindings(declaration, unused));
  });
}

function nameOf(binding: Binding): TypeScript.Identifier {
  return ts.isIdentifier(binding) ? binding : binding.name;
}

function staysModule({ source, program }: OpenFile, vanishing: readonly TypeScript.Node[]): boolean {
  const { moduleDetection, module = 0 } = program.getCompilerOptions();
  const goesByPackage = module >= ts.ModuleKind.Node16 && module <= ts.ModuleKind.NodeNext;
  if (!source.isDeclarationFile && (goesByPackage || moduleDetection === ts.ModuleDetectionKind.Force)) return true;
  return source.statements.some((node) => !vanishing.includes(node) && /^(import|export)\b(?!\()/.test(node.getText()));
}

function removeStatement(declaration: TypeScript.ImportDeclaration): repairs.Edit {
  const { text } = declaration.getSourceFile();
  const guardsNextLine = text[declaration.end - 1] === ';' && semicolonOf(declaration) === '';
  const end = guardsNextLine ? (declaration.attributes ?? declaration.moduleSpecifier).end : declaration.end;
  return remove(text, declaration.getStart(), end);
}

function removeBindings(declaration: TypeScript.ImportDeclaration, unused: readonly Binding[]): repairs.Edit[] {
  const { text } = declaration.getSourceFile();
  const { name, namedBindings } = declaration.importClause ?? {};
  if (!namedBindings) return [];
  const named = bindingsOf(declaration).filter((binding) => binding !== name);
  const lastKept = named.findLast((binding) => !unused.includes(binding));
  if (!lastKept) return name ? [{ start: name.end, end: namedBindings.end, text: '' }] : [];

  const edits = name && unused.includes(name) ? [remove(text, name.getStart(), namedBindings.pos)] : [];
  if (!ts.isNamedImports(namedBindings)) return edits;
  const commas = namedBindings
    .getChildAt(1)
    .getChildren()
    .filter((token) => token.kind === ts.SyntaxKind.CommaToken);
  const runs: { start: number; end: number }[] = [];
  for (const [index, specifier] of namedBindings.elements.entries()) {
    const comma = commas[index];
    if (specifier === lastKept && comma && !namedBindings.elements.hasTrailingComma) {
      edits.push({ start: comma.getStart(), end: comma.end, text: '' });
    }
    if (!unused.includes(specifier)) continue;
    const span = { start: specifier.getStart(), end: (comma ?? specifier).end };
    const previous = runs.at(-1);
    if (previous && /^[ \t]*$/.test(text.slice(previous.end, span.start))) previous.end = span.end;
    else runs.push(span);
  }
  for (const { start, end } of runs) {
    // At the end of a list or a line, it is the space before a name that goes with it.
    const afterComma = text.slice(0, start).trimEnd().length;
    const endsLine = start > lastKept.end || /[\r\n]/.test(text.charAt(end));
    const followsName = endsLine && !text.slice(afterComma, start).includes('\n');
    edits.push(followsName ? { start: afterComma, end, text: '' } : remove(text, start, end));
  }
  return edits;
}

/** Removes a stretch and the spaces after it, or its whole line when nothing else is on it. Comments stay. */
function remove(text: string, start: number, end: number): repairs.Edit {
  const lineStart = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  const [rest = '', spaces = '', lineEnd] = /^([ \t]*)(\r?\n)?/.exec(text.slice(end)) ?? [];
  const isAlone = lineEnd !== undefined && text.slice(lineStart, start).trim() === '';
  return isAlone
    ? { start: lineStart, end: end + rest.length, text: '' }
    : { start, end: end + spaces.length, text: '' };
}
