import { relative, sep } from 'node:path';
import type TypeScript from 'typescript';
import { repairs } from '../../../../sdk/index.js';
import { type OpenFile, ts } from './compiler.js';

/** The module that an offer imports from. When it adds to an import that is there, only its description names it. */
export function specifierOf({ description }: TypeScript.CodeFixAction): string | undefined {
  return / from "(.+)"$/.exec(description)?.[1];
}

export function resolveImport({ program, source }: OpenFile, specifier: string): string | undefined {
  const { resolvedModule } = ts.resolveModuleName(specifier, source.fileName, program.getCompilerOptions(), ts.sys);
  return resolvedModule?.resolvedFileName;
}

/** The module of the tests that an offer would import into the source, perhaps through one that re-exports `symbol`. */
export function testImportOf(
  file: OpenFile,
  offer: TypeScript.CodeFixAction,
  tests: repairs.TestCode,
  symbol?: TypeScript.Symbol,
): string | undefined {
  if (repairs.isTestFile(file.draft.file, tests)) return undefined;
  const isTest = (path: string | undefined): boolean =>
    path !== undefined &&
    !path.includes('/node_modules/') &&
    repairs.isTestFile(relative(file.program.getCurrentDirectory(), path).split(sep).join('/'), tests);
  const written = offer.changes
    .flatMap(({ textChanges }) => textChanges)
    .flatMap(({ newText }) => ts.preProcessFile(newText, true, true).importedFiles.map(({ fileName }) => fileName));
  const isDeclaredInTests = symbol?.declarations?.every((node) => isTest(node.getSourceFile().fileName)) ?? false;
  return [specifierOf(offer) ?? [], written]
    .flat()
    .find(
      (specifier) =>
        isDeclaredInTests || repairs.isTestPackage(specifier, tests) || isTest(resolveImport(file, specifier)),
    );
}
