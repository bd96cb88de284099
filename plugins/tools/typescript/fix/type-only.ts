import type TypeScript from 'typescript';
import type { repairs } from '../../../../sdk/index.js';
import type { Proposal } from './compiler.js';
import { insertBefore, type OpenFile, ts } from './compiler.js';
import { byDeclaration, isReported } from './declarations.js';
import { mustStayLoaded } from './side-effects.js';
import { lineEndOf, semicolonOf } from './style.js';

type Specifier = TypeScript.ImportSpecifier | TypeScript.ExportSpecifier;

export function typeOnlyImports(file: OpenFile, all: readonly repairs.Finding[]): Proposal[] {
  return byDeclaration(file.source, all, ts.isImportDeclaration).map(([declaration, reported]) => {
    // The default import goes first, and the rest of its declaration in the next pass.
    const name = declaration.importClause?.name;
    const onDefault = reported.filter((finding) => name && isReported(name, [finding]));
    const findings = onDefault.length > 0 ? onDefault : reported;
    const claims = { start: declaration.getStart(), end: declaration.end };
    return { findings, edits: importEdits(file, declaration, findings), claims };
  });
}

export function typeOnlyExports(file: OpenFile, all: readonly repairs.Finding[]): Proposal[] {
  return byDeclaration(file.source, all, ts.isExportDeclaration).map(([declaration, findings]) => {
    const list = declaration.exportClause;
    return { findings, edits: list && ts.isNamedExports(list) ? listEdits(file, declaration, list, findings) : [] };
  });
}

function importEdits(
  file: OpenFile,
  declaration: TypeScript.ImportDeclaration,
  findings: readonly repairs.Finding[],
): repairs.Edit[] {
  if (!declaration.importClause || declaration.importClause.isTypeOnly) return [];
  const { name, namedBindings } = declaration.importClause;
  if (!name || !isReported(name, findings)) {
    if (!namedBindings) return [];
    if (ts.isNamedImports(namedBindings)) return listEdits(file, declaration, namedBindings, findings);
    return name ? [] : [insertBefore(namedBindings, 'type ')];
  }
  // A default import has no inline `type`, so what else the declaration does moves to a second one.
  const from = ` from ${declaration.moduleSpecifier.getText()}${semicolonOf(declaration)}${lineEndOf(file.source)}`;
  const edits = [insertBefore(name, 'type ')];
  if (namedBindings) {
    const comments = file.source.text.slice(namedBindings.pos, namedBindings.getStart());
    edits.push({ start: name.end, end: namedBindings.getStart(), text: `${from}import ${comments.trimStart()}` });
  } else if (mustStayLoaded(file, declaration, false)) {
    edits.push({ start: name.end, end: declaration.moduleSpecifier.getStart(), text: `${from}import ` });
  }
  return edits;
}

function listEdits(
  file: OpenFile,
  declaration: TypeScript.ImportDeclaration | TypeScript.ExportDeclaration,
  list: TypeScript.NamedImports | TypeScript.NamedExports,
  findings: readonly repairs.Finding[],
): repairs.Edit[] {
  const specifiers: readonly Specifier[] = list.elements;
  const marked = specifiers.filter((specifier) => specifier.isTypeOnly);
  const reported = specifiers.filter((specifier) => !specifier.isTypeOnly && isReported(specifier, findings));
  if (reported.length === 0) return [];
  const hasDefault = ts.isImportDeclaration(declaration) && declaration.importClause?.name !== undefined;
  const onlyTypes = !hasDefault && marked.length + reported.length === specifiers.length;
  if (!onlyTypes || mustStayLoaded(file, declaration, false)) return reported.map((one) => insertBefore(one, 'type '));
  return [
    insertBefore(list, /\s/.test(file.source.text.charAt(list.getStart() - 1)) ? 'type ' : ' type'),
    ...marked.map((one) => ({ start: one.getStart(), end: (one.propertyName ?? one.name).getStart(), text: '' })),
  ];
}
