import type TypeScript from 'typescript';
import type { repairs } from '../../../../sdk/index.js';
import { ts } from './compiler.js';
import type { Project } from './projects.js';

let registry: TypeScript.DocumentRegistry | undefined;

/** A language service that sees the drafts in place of their files. */
export function createService(
  { config, paths }: Project,
  root: string,
  drafts: ReadonlyMap<string, repairs.Draft>,
  textOf: (draft: repairs.Draft | undefined) => string | undefined,
): TypeScript.LanguageService {
  const draftText = (path: string): string | undefined => textOf(drafts.get(path));
  let shown: (string | undefined)[] = [];
  let version = 0;
  const readFile = (path: string): string | undefined => draftText(path) ?? ts.sys.readFile(path);
  const fileNames = [...new Set([...config.fileNames, ...paths])];
  const host: TypeScript.LanguageServiceHost & { useSourceOfProjectReferenceRedirect(): boolean } = {
    ...ts.sys,
    readFile,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getCurrentDirectory: () => root,
    getCompilationSettings: () => config.options,
    getProjectReferences: () => config.projectReferences,
    // As in an editor, so that a referenced project need not have been built.
    useSourceOfProjectReferenceRedirect: () => true,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    jsDocParsingMode: ts.JSDocParsingMode?.ParseForTypeErrors,
    // Spares the service a look at every file on every call.
    getProjectVersion() {
      const texts = Array.from(drafts.values(), textOf);
      if (texts.some((text, index) => text !== shown[index])) version++;
      shown = texts;
      return String(version);
    },
    getScriptFileNames: () => fileNames,
    // A text is its own version, which stays true when a pass is undone.
    getScriptVersion: (path) => draftText(path) ?? '',
    getScriptSnapshot(path) {
      const text = readFile(path);
      return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
    },
  };
  // Shared, so that the standard library is parsed once for all projects.
  registry ??= ts.createDocumentRegistry(ts.sys.useCaseSensitiveFileNames, root, host.jsDocParsingMode);
  return ts.createLanguageService(host, registry);
}
