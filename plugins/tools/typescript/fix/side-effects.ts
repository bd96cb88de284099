import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import type TypeScript from 'typescript';
import { type OpenFile, ts } from './compiler.js';

type Link = TypeScript.ImportDeclaration | TypeScript.ExportDeclaration;

const PURE_CALLEE = /^(Symbol(\.for)?|(Weak)?(Map|Set)|RegExp|BigInt|Object\.(freeze|create|keys)|Math\.\w+)$/;

/**
 * Whether a declaration must go on loading its module when it no longer names a value. Unless the compiler keeps
 * imports as written, it was not loading the module before either.
 */
export function mustStayLoaded({ program, source }: OpenFile, link: Link, namedValues: boolean): boolean {
  const { verbatimModuleSyntax, preserveValueImports } = program.getCompilerOptions();
  if (!(verbatimModuleSyntax || preserveValueImports) || source.isDeclarationFile || !loads(link)) return false;
  const specifier = link.moduleSpecifier?.getText().slice(1, -1);
  if (specifier === undefined || isBuiltin(specifier)) return false;
  const target = targetOf(program, link);
  if (target && declaresNoEffects(target)) return false;
  // We cannot see into it, and what offers only types may not exist at run time.
  if (!target || target.isDeclarationFile) return namedValues;

  const reached = new Set([target]);
  for (const module of reached) {
    for (const next of linksOf(module).map((one) => targetOf(program, one))) {
      if (next && !next.isDeclarationFile) reached.add(next);
    }
  }
  // An import of types alone has never run as written, and closing a cycle with it could break the load order.
  if (!namedValues && reached.has(source)) return false;
  return [...reached].some((module) => module !== source && module.statements.some(hasEffect));
}

/** False for a type, and true for what cannot be resolved. */
export function isValue(program: TypeScript.Program, name: TypeScript.Node): boolean {
  const checker = program.getTypeChecker();
  const alias = checker.getSymbolAtLocation(name);
  const symbol = alias && alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
  return !symbol || (symbol.flags & ts.SymbolFlags.Value) !== 0;
}

function loads(link: Link): boolean {
  return !(ts.isImportDeclaration(link) ? link.importClause?.isTypeOnly : link.isTypeOnly);
}

function linksOf(module: TypeScript.SourceFile): Link[] {
  return module.statements.filter((node) => ts.isImportDeclaration(node) || ts.isExportDeclaration(node)).filter(loads);
}

function targetOf(program: TypeScript.Program, { moduleSpecifier }: Link): TypeScript.SourceFile | undefined {
  const module = moduleSpecifier && program.getTypeChecker().getSymbolAtLocation(moduleSpecifier);
  return module?.declarations?.find(ts.isSourceFile);
}

function declaresNoEffects({ fileName }: TypeScript.SourceFile): boolean {
  const manifest = ts.findConfigFile(dirname(fileName), ts.sys.fileExists, 'package.json');
  if (manifest === undefined) return false;
  return ts.parseConfigFileTextToJson(manifest, readFileSync(manifest, 'utf8')).config?.sideEffects === false;
}

/** Whether running this code might do more than define things. */
function hasEffect(node: TypeScript.Node): boolean {
  if (ts.isImportDeclaration(node)) return node.importClause === undefined;
  if (ts.isFunctionLike(node)) return ts.canHaveDecorators(node) && ts.getDecorators(node) !== undefined;
  if (ts.isExpressionStatement(node)) return !ts.isStringLiteral(node.expression);
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    const isMarkedPure = /[#@]__PURE__/.test(node.getFullText().slice(0, node.getLeadingTriviaWidth()));
    if (!isMarkedPure && !PURE_CALLEE.test(node.expression.getText())) return true;
  }
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    if (kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment) return true;
  }
  const acts = [ts.isDecorator, ts.isAwaitExpression, ts.isThrowStatement, ts.isTaggedTemplateExpression];
  return acts.some((is) => is(node)) || (ts.forEachChild(node, hasEffect) ?? false);
}
