import type TypeScript from 'typescript';
import { ts } from './compiler.js';

/** The quote that most of a file's strings have. */
export function quoteOf(source: TypeScript.SourceFile): string {
  let lead = 0;
  const visit = (node: TypeScript.Node): void => {
    if (ts.isStringLiteral(node) && !ts.isJsxAttribute(node.parent)) lead += node.getText()[0] === "'" ? 1 : -1;
    ts.forEachChild(node, visit);
  };
  visit(source);
  return lead > 0 ? "'" : '"';
}

export function lineEndOf({ text }: TypeScript.SourceFile): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function semicolonOf(statement: TypeScript.Node): string {
  // In code without semicolons, one that guards the next line's bracket is parsed as this statement's.
  return /\S;$/.test(statement.getText()) ? ';' : '';
}

/** Settings under which the language service writes as the file is written. */
export function formatOf(source: TypeScript.SourceFile): TypeScript.FormatCodeSettings {
  const indent = /[{([]\r?\n(\t| +)[^\s*]/.exec(source.text)?.[1] ?? '  ';
  const statements = source.statements.filter(
    (node) => ts.isImportDeclaration(node) || ts.isVariableStatement(node) || ts.isExpressionStatement(node),
  );
  const { Ignore, Insert, Remove } = ts.SemicolonPreference;
  const usual = statements.filter(semicolonOf).length * 2 >= statements.length ? Insert : Remove;
  return {
    ...ts.getDefaultFormatCodeSettings(lineEndOf(source)),
    convertTabsToSpaces: indent !== '\t',
    indentSize: indent === '\t' ? 4 : indent.length,
    insertSpaceAfterOpeningAndBeforeClosingNonemptyBraces: !/^import (type )?\{\S/m.test(source.text),
    semicolons: statements.length === 0 ? Ignore : usual,
  };
}
