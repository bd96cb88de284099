import { applyPass, type Draft, type Edit, type Span, undoPass } from './draft.js';
import { type DraftFinding, type Fix, type Inspector, isExact, isSame } from './inspector.js';
import type { DraftReport } from './job.js';

export interface Subject {
  readonly draft: Draft;
  /** What the caller wants fixed: a code and an offset in the original text. */
  readonly selected: readonly Pick<DraftFinding, 'code' | 'start'>[];
  /** Findings to start from, where a first inspection would be costly. */
  readonly assumed?: readonly DraftFinding[];
}

// Reached only by rules whose fixes feed each other for ever.
const MOST_PASSES = 100;

const attachedFix = (one: DraftFinding): Fix => ({ name: one.code, findings: [one], edits: one.edits ?? [] });

/** One file's way through the passes: plan, apply, then confirm or undo. */
export class FileRepair {
  readonly #draft: Draft;
  readonly #tool: Inspector;
  readonly #report: DraftReport;
  readonly #selected: ReadonlySet<string>;
  readonly #texts: Set<string>;
  readonly #dropped: DraftFinding[] = [];
  #findings: readonly DraftFinding[] | undefined;
  #assumed: boolean;
  #original: readonly DraftFinding[] | undefined;
  #planned: readonly Fix[] | undefined;
  #applied: readonly Fix[] = [];
  #fixesPerPass = Infinity;

  constructor({ draft, selected, assumed }: Subject, tool: Inspector, report: DraftReport) {
    this.#draft = draft;
    this.#tool = tool;
    this.#report = report;
    this.#selected = new Set(selected.map(({ code, start }) => `${code} ${start}`));
    this.#texts = new Set([draft.text]);
    this.#findings = assumed;
    this.#assumed = assumed !== undefined;
  }

  get reveals(): boolean {
    return this.#planned?.some((fix) => fix.reveals) ?? false;
  }

  async plan(): Promise<void> {
    if (this.#planned?.length === 0) return;
    this.#findings ??= await this.#inspect();
    const wanted: DraftFinding[] = [];
    for (const finding of this.#findings) {
      const mayFix = this.#tool.mayFix?.(finding) ?? finding.edits !== undefined;
      if (mayFix && (await this.#isWanted(finding))) wanted.push(finding);
    }
    const hasWork = wanted.length > 0 && this.#texts.size <= MOST_PASSES;
    this.#planned = hasWork ? (this.#tool.propose?.(this.#draft, wanted) ?? wanted.map(attachedFix)) : [];
  }

  apply(revealing: boolean): boolean {
    const fixes = (this.#planned ?? []).filter((fix) => Boolean(fix.reveals) === revealing);
    const pass = compatible(fixes, this.#fixesPerPass);
    this.#applied = pass.fixes;
    if (pass.fixes.length > 0) applyPass(this.#draft, pass.edits);
    return pass.fixes.length > 0;
  }

  /** Another file's fix may have changed what is wrong with this one. */
  forget(): void {
    this.#planned = undefined;
    if (this.#applied.length === 0) this.#findings = undefined;
  }

  async confirm(): Promise<boolean> {
    if (this.#texts.has(this.#draft.text)) return false;
    const assumed = this.#assumed;
    const after = await this.#inspect();
    const fatal = (findings: readonly DraftFinding[]): number => findings.filter((finding) => finding.fatal).length;
    const isWorseThan = (before: readonly DraftFinding[]): boolean =>
      fatal(after) > fatal(before) || (this.#tool.harmed?.(this.#draft, this.#applied, before, after) ?? false);
    // Assumed findings may be only some of those that there were, but they usually spare us a look at the original.
    if (isWorseThan(this.#findings ?? []) && (!assumed || isWorseThan(await this.#originalFindings()))) return false;
    this.#findings = after;
    this.#texts.add(this.#draft.text);
    for (const { name, findings } of this.#applied) {
      this.#report.applied.push({ file: this.#draft.file, fix: name, count: findings.length });
    }
    return true;
  }

  undo(): void {
    undoPass(this.#draft);
    this.#planned = undefined;
  }

  /** After an undo, halves the next pass, until the fix at fault is alone in it and can be dropped. */
  async blame(): Promise<void> {
    const known = this.#findings ?? [];
    this.#findings = await this.#inspect();
    // What went wrong may be the doing of a fix in another file, so these deserve a second try.
    if (this.#findings.some((finding) => !known.some((old) => isSame(old, finding)))) return;
    const [fix, another] = this.#applied;
    this.#fixesPerPass = another ? Math.ceil(this.#applied.length / 2) : Infinity;
    if (!fix || another) return;
    this.#dropped.push(...fix.findings);
    const line = this.#draft.original.slice(0, fix.findings[0]?.origin.start).split('\n').length;
    this.#report.skipped.push(`${this.#draft.file}:${line}: ${fix.name} was dropped, as it did not mend the file.`);
  }

  async #inspect(): Promise<readonly DraftFinding[]> {
    const findings = await this.#tool.inspect(this.#draft);
    this.#assumed = false;
    return findings;
  }

  async #originalFindings(): Promise<readonly DraftFinding[]> {
    const [tool, draft] = [this.#tool, this.#draft];
    this.#original ??= await (tool.inspectOriginal?.(draft) ??
      tool.inspect({ ...draft, text: draft.original, passes: [] }));
    return this.#original;
  }

  async #isWanted(finding: DraftFinding): Promise<boolean> {
    const isSelected = (one: DraftFinding): boolean =>
      isExact(one) && this.#selected.has(`${one.code} ${one.origin.start}`);
    if (this.#dropped.some((dropped) => isSame(dropped, finding))) return false;
    if (isSelected(finding)) return true;
    return !(await this.#originalFindings()).some((old) => isSame(old, finding) && !isSelected(old));
  }
}

/** The first fixes that do not overlap. An edit that several of them share, such as a new import, is made once. */
function compatible(candidates: readonly Fix[], limit: number): { fixes: Fix[]; edits: Edit[] } {
  const fixes: Fix[] = [];
  const edits = new Map<string, Edit>();
  const taken: Span[] = [];
  const keyOf = ({ start, end, text }: Edit): string => `${start} ${end} ${text}`;
  const collides = (a: Span, b: Span): boolean => a.start === b.start || (a.start < b.end && b.start < a.end);
  for (const fix of candidates) {
    if (fixes.length >= limit) break;
    const fresh = fix.edits.filter((edit) => !edits.has(keyOf(edit)));
    const spans = fix.claims ? [fix.claims, ...fresh] : fresh;
    if (spans.some((span) => taken.some((other) => collides(span, other)))) continue;
    fixes.push(fix);
    taken.push(...spans);
    for (const edit of fresh) edits.set(keyOf(edit), edit);
  }
  return { fixes, edits: [...edits.values()] };
}
