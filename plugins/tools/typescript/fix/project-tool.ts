import { resolve } from 'node:path';
import type TypeScript from 'typescript';
import { repairs } from '../../../../sdk/index.js';
import { answers, mayFix } from './catalogue.js';
import type { Terms } from './compiler.js';
import { nodeAt, type OpenFile, ts } from './compiler.js';
import { createService } from './create-service.js';
import { bindingsOf } from './declarations.js';
import type { Project } from './projects.js';
import { propose } from './propose.js';

export interface Workspace extends Terms {
  readonly root: string;
  /** By absolute path. */
  readonly drafts: Map<string, repairs.Draft>;
}

export interface ProjectTool extends Required<repairs.Inspector> {
  /** A caller's diagnostic, as a finding in the original text. */
  adopt(draft: repairs.Draft, code: string, start: number, message: string): repairs.Finding;
}

/** Checks and fixes one project's drafts. Nothing is type-checked until its errors are asked for. */
export function projectTool(project: Project, { root, drafts, ...terms }: Workspace): ProjectTool {
  let showsOriginals = true;
  const textOf = (draft: repairs.Draft | undefined): string | undefined =>
    showsOriginals ? draft?.original : draft?.text;
  const service = createService(project, root, drafts, textOf);
  const original = service.getProgram() as TypeScript.Program;
  showsOriginals = false;
  const current = (): TypeScript.Program => service.getProgram() as TypeScript.Program;

  const inspect = (program: TypeScript.Program, draft: repairs.Draft): repairs.Finding[] => {
    const source = program.getSourceFile(resolve(root, draft.file));
    if (!source) return [];
    const syntactic = program.getSyntacticDiagnostics(source);
    return [...syntactic, ...program.getSemanticDiagnostics(source)].map((error, index) => {
      const { code, start } = normalised(source, `TS${error.code}`, error.start ?? 0);
      const message = ts.flattenDiagnosticMessageText(error.messageText, '\n');
      return repairs.findingAt(draft, start, { code, message, length: error.length, fatal: index < syntactic.length });
    });
  };
  const fixesFor: ProjectTool['propose'] = (draft, findings) => {
    const program = current();
    const source = program.getSourceFile(resolve(root, draft.file));
    if (!source) return [];
    const file: OpenFile = { draft, source, program, service };
    return propose(file, findings, terms);
  };

  return {
    inspect: (draft) => inspect(current(), draft),
    inspectOriginal: (draft) => inspect(original, { ...draft, passes: [] }),
    mayFix: ({ code }) => mayFix(terms.allowed, code),
    propose: fixesFor,
    harmed(draft, fixes, before, after) {
      const fixed = fixes.flatMap((fix) => fix.findings);
      if (after.some((error) => fixed.some((one) => repairs.isSame(one, error) && one.message === error.message)))
        return true;
      // The errors that a resolved import brings to light were there all along.
      if (fixes.some((fix) => fix.reveals)) return false;
      const fresh = after.filter(
        ({ origin: at }) => !before.some(({ origin }) => origin.start <= at.end && at.start <= origin.end),
      );
      const fixable = new Set(fixesFor(draft, fresh).flatMap((fix) => fix.findings));
      return fresh.some((error) => !fixable.has(error));
    },
    adopt(draft, reportedCode, reportedStart, message) {
      const source = original.getSourceFile(resolve(root, draft.file));
      const reported = { code: reportedCode, start: reportedStart };
      const { code, start } = source ? normalised(source, reportedCode, reportedStart) : reported;
      return { code, message, start, origin: { start, end: start } };
    },
  };
}

/** TypeScript 7 reports an unused import at another place than 6 does, and for a type under another code. */
function normalised(source: TypeScript.SourceFile, code: string, start: number): { code: string; start: number } {
  const declaration = answers('unused-import', code) && nodeAt(source, start, ts.isImportDeclaration);
  if (!declaration) return { code, start };
  const isSole = bindingsOf(declaration).length === 1;
  return { code: code === 'TS6196' ? 'TS6133' : code, start: isSole ? declaration.getStart(source) : start };
}
