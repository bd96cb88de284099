import { relative, resolve } from 'node:path';
import { repairs, wording } from '../../../../sdk/index.js';
import { isNamed, NAMED_FIXES } from './catalogue.js';
import { loadCompiler, ts } from './compiler.js';
import { projectTool } from './project-tool.js';
import { findProjects } from './projects.js';
import { serviceFixNames } from './service-fixes.js';

await repairs.serve(async ({ root, targets, typescriptFixes, tests }, library) => {
  const report = repairs.emptyReport();
  const allowed = knownFixes(typescriptFixes, loadCompiler(library), report.skipped);
  const unplaced = new Map(targets.map((target) => [resolve(root, target.draft.file), target]));
  const drafts = new Map(targets.map(({ draft }) => [resolve(root, draft.file), draft]));

  for (const project of findProjects(root, [...unplaced.keys()])) {
    // The project's other files are looked at only for errors that a fix uncovers there.
    const subjects: repairs.Subject[] = [];
    for (const path of project.config.fileNames.filter((one) => !drafts.has(one))) {
      const draft = repairs.readDraft(root, relative(root, path));
      if ('refusal' in draft) continue;
      drafts.set(path, draft);
      subjects.push({ draft, selected: [], assumed: [] });
    }
    const tool = projectTool(project, { root, drafts, allowed, tests, skipped: report.skipped });
    for (const path of project.paths) {
      const target = unplaced.get(path);
      if (!target) continue;
      unplaced.delete(path);
      const { draft, diagnostics } = target;
      const locate = repairs.positionsIn(draft.original, 'javascript');
      const given = diagnostics.map((one) => tool.adopt(draft, one.code, locate(one.line, one.column), one.message));
      subjects.push({ draft, selected: given, assumed: given });
    }
    await repairs.settle(subjects, tool, report);
  }
  for (const { draft } of unplaced.values()) report.skipped.push(`No tsconfig.json was found for ${draft.file}.`);
  return report;
});

function knownFixes(names: readonly string[], compilerPath: string, skipped: string[]): readonly string[] {
  if (names.every(isNamed)) return names;
  const ours = Object.keys(NAMED_FIXES);
  const theirs = serviceFixNames(compilerPath);
  if (theirs.length === 0) return names;
  const known = [...ours, ...theirs];
  for (const name of names.filter((one) => !known.includes(one))) {
    const match = wording.closest(name, known);
    const hint = match ? `Did you mean "${match}"?` : `Use one of its fixNames, or ${ours.join(', ')}.`;
    skipped.push(`typescript_fixes: "${name}" is not a fix in TypeScript ${ts.version}. ${hint}`);
  }
  return names.filter((name) => known.includes(name));
}
