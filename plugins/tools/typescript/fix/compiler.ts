import { createRequire } from 'node:module';
import type TypeScript from 'typescript';
import type { repairs } from '../../../../sdk/index.js';

/** The project's own compiler or ours, whichever `loadCompiler` was given. */
export let ts: typeof TypeScript;

/** Returns the path of the file that was loaded. */
export function loadCompiler(library: string): string {
  const load = createRequire(import.meta.url);
  ts = load(library);
  return load.resolve(library);
}

/** A draft as the compiler sees it now. */
export interface OpenFile {
  readonly draft: repairs.Draft;
  readonly source: TypeScript.SourceFile;
  readonly program: TypeScript.Program;
  readonly service: TypeScript.LanguageService;
}

/** With no edits, it means that the fix does not suit these findings. */
export type Proposal = Omit<repairs.Fix, 'name'>;

/** What may be proposed, and where to say what was not. */
export interface Terms {
  readonly allowed: readonly string[];
  readonly tests: repairs.TestCode;
  readonly skipped: string[];
}

/** The innermost node of a kind around an offset. */
export function nodeAt<Kind extends TypeScript.Node>(
  source: TypeScript.SourceFile,
  offset: number,
  isKind: (node: TypeScript.Node) => node is Kind,
): Kind | undefined {
  const visit = (node: TypeScript.Node): Kind | undefined => {
    if (offset < node.pos || offset >= node.end) return undefined;
    return ts.forEachChild(node, visit) ?? (isKind(node) ? node : undefined);
  };
  return ts.forEachChild(source, visit);
}

export function insertBefore(node: TypeScript.Node, text: string): repairs.Edit {
  return { start: node.getStart(), end: node.getStart(), text };
}
