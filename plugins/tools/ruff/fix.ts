import { resolve } from 'node:path';
import { applyPass, type Draft } from '../../../sdk/drafts/draft.js';
import { attachedFixes, type Finding, findingAt, type Inspector } from '../../../sdk/drafts/inspector.js';
import { type DraftJob, type DraftReport, emptyReport, type Target } from '../../../sdk/drafts/job.js';
import { pythonPositions } from '../../../sdk/drafts/positions.js';
import { settle } from '../../../sdk/drafts/settle.js';
import { type ExecResult, FixbookError } from '../../../sdk/index.js';

interface Position {
  readonly row: number;
  readonly column: number;
}

interface Violation {
  readonly filename: string;
  readonly code: string | null;
  readonly message: string;
  readonly location: Position;
  readonly fix: {
    readonly applicability: string;
    readonly edits: readonly { content: string; location: Position; end_location: Position }[];
  } | null;
}

/** Runs ruff with these arguments. */
export type Ruff = (args: readonly string[], stdin?: string) => Promise<ExecResult>;

// Flags outrank the project's config, which may turn on `fix`, `fix-only` and `unsafe-fixes`.
const CHECK = ['check', '--no-cache', '--no-unsafe-fixes', '--exit-zero'];
const LIST = [...CHECK, '--no-fix', '--no-fix-only', '--output-format=json'];
const FILES_PER_COMMAND = 200;

export async function fixWithRuff({ root, targets }: DraftJob, ruff: Ruff): Promise<DraftReport> {
  const report = emptyReport();
  for (let first = 0; first < targets.length; first += FILES_PER_COMMAND) {
    const batch = targets.slice(first, first + FILES_PER_COMMAND);
    const fixable = (await list(ruff, ['--', ...batch.map(({ draft }) => resolve(root, draft.file))])).filter(isSafe);
    for (const target of batch) {
      const path = resolve(root, target.draft.file);
      const violations = fixable.filter(({ filename }) => filename === path);
      await fixFile(target, violations, (args, text) => ruff([...args, `--stdin-filename=${path}`, '-'], text), report);
    }
  }
  return report;
}

/** Here `ruff` takes its input for the target's file. */
async function fixFile(target: Target, fixable: readonly Violation[], ruff: Ruff, report: DraftReport): Promise<void> {
  const { draft, diagnostics } = target;
  const asked = new Set(diagnostics.map(({ code, line, column }) => `${code} ${line} ${column}`));
  const isAsked = ({ code, location }: Violation): boolean => asked.has(`${code} ${location.row} ${location.column}`);
  if (!fixable.some(isAsked)) return;
  const spared = new Set(fixable.filter((violation) => !isAsked(violation)).map(({ code }) => code));
  // A notebook's positions are within its cells, so there a rule is fixed everywhere or nowhere.
  const isNotebook = draft.file.endsWith('.ipynb');

  if (spared.size === 0 || isNotebook) {
    const unfixable = [...spared].map((code) => `--unfixable=${code}`);
    const { ok, stdout } = await ruff([...CHECK, '--fix-only', ...unfixable], draft.text);
    if (ok && stdout !== draft.text) {
      applyPass(draft, [{ start: 0, end: draft.text.length, text: stdout }]);
      report.drafts.push(draft);
      const fixed = fixable.filter(({ code }) => !spared.has(code));
      report.applied.push(...fixed.map(({ code }) => ({ file: draft.file, fix: code ?? '', count: 1 })));
      return;
    }
    if (isNotebook) return;
  }
  // Ruff cannot pick among one rule's findings, and gives up a whole file over one bad fix.
  const locate = pythonPositions(draft.original);
  const selected = diagnostics.map(({ code, line, column }) => ({ code, start: locate(line, column) }));
  await settle([{ draft, selected }], fixByFix(ruff), report);
}

function fixByFix(ruff: Ruff): Inspector {
  const inspect = async (draft: Draft): Promise<Finding[]> => {
    const locate = pythonPositions(draft.text);
    const offset = ({ row, column }: Position): number => locate(row, column);
    return (await list(ruff, [], draft.text)).map((violation) => {
      const { code, message, location, fix } = violation;
      const edits = fix?.edits.map((edit) => ({
        start: offset(edit.location),
        end: offset(edit.end_location),
        text: edit.content,
      }));
      return findingAt(draft, offset(location), {
        code: code ?? '',
        message,
        fatal: code === null || code === 'invalid-syntax' || code === 'E999',
        edits: isSafe(violation) ? edits : undefined,
      });
    });
  };
  return {
    ...attachedFixes,
    inspect,
    inspectOriginal: (draft) => inspect({ ...draft, text: draft.original, passes: [] }),
  };
}

async function list(ruff: Ruff, args: readonly string[], stdin?: string): Promise<Violation[]> {
  const { ok, stdout, stderr } = await ruff([...LIST, ...args], stdin);
  if (!ok) throw new FixbookError('fixer-failed', `It failed: ${stderr.trim().replace(/\s+/g, ' ').slice(0, 300)}`);
  return stdout.trim() === '' ? [] : JSON.parse(stdout);
}

function isSafe({ fix }: Violation): boolean {
  return fix?.applicability === 'safe';
}
