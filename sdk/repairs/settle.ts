import { FileRepair, type Subject } from './file-repair.js';
import type { Inspector } from './inspector.js';
import type { DraftReport } from './job.js';

/** Fixes the selected findings, and those that the fixes uncover, until no fix is left. */
export async function settle(subjects: readonly Subject[], tool: Inspector, report: DraftReport): Promise<void> {
  const files = subjects.map((subject) => new FileRepair(subject, tool, report));
  for (;;) {
    for (const file of files) await file.plan();
    const revealing = files.some((file) => file.reveals);
    const changed = files.filter((file) => file.apply(revealing));
    if (changed.length === 0) break;
    if (revealing) for (const file of files) file.forget();
    const harmed: FileRepair[] = [];
    for (const file of changed) if (!(await file.confirm())) harmed.push(file);
    for (const file of harmed) file.undo();
    for (const file of harmed) await file.blame();
  }
  report.drafts.push(...subjects.map(({ draft }) => draft).filter((draft) => draft.text !== draft.original));
}
