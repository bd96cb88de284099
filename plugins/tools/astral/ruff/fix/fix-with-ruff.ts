import { resolve } from 'node:path';
import { type ExecResult, fixerFailed, parserFor, repairs } from '../../../../../sdk/index.js';
import { importFixes, wronglyRemoved } from './import-fixes.js';
import { NeededImports } from './needed-imports.js';
import { PythonProject } from './python-project.js';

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
    readonly message: string | null;
    readonly edits: readonly { content: string; location: Position; end_location: Position }[];
  } | null;
}

/** Runs ruff with these arguments. */
export type Ruff = (args: readonly string[], stdin?: string) => Promise<ExecResult>;

// Flags outrank the project's config, which may turn on `fix`, `fix-only` and `unsafe-fixes`.
const CHECK = ['check', '--no-cache', '--no-unsafe-fixes', '--exit-zero'];
const LIST = [...CHECK, '--no-fix', '--no-fix-only', '--output-format=json'];
const REMOVING_IMPORTS = ['F401', 'F811'];
const FILES_PER_COMMAND = 200;

export async function fixWithRuff({ root, targets, python }: repairs.Job, ruff: Ruff): Promise<repairs.Report> {
  const report = repairs.emptyReport();
  const needed = new NeededImports(new PythonProject(root, await parserFor('python')), python);
  for (let first = 0; first < targets.length; first += FILES_PER_COMMAND) {
    const batch = targets.slice(first, first + FILES_PER_COMMAND);
    const fixable = (await list(ruff, ['--', ...batch.map(({ draft }) => resolve(root, draft.file))])).filter(isSafe);
    for (const target of batch) {
      const path = resolve(root, target.draft.file);
      const violations = fixable.filter(({ filename }) => filename === path);
      const onStdin: Ruff = (args, text) => ruff([...args, `--stdin-filename=${path}`, '-'], text);
      await fixFile(target, violations, onStdin, needed, report);
    }
  }
  return report;
}

/** Here `ruff` takes its input for the target's file. */
async function fixFile(
  target: repairs.Target,
  fixable: readonly Violation[],
  ruff: Ruff,
  needed: NeededImports,
  report: repairs.Report,
): Promise<void> {
  const { draft, diagnostics } = target;
  const asked = new Set(diagnostics.map(({ code, line, column }) => `${code} ${line} ${column}`));
  const isAsked = ({ code, location }: Violation): boolean => asked.has(`${code} ${location.row} ${location.column}`);
  if (!fixable.some(isAsked)) return;
  const spared = new Set(fixable.filter((violation) => !isAsked(violation)).map(({ code }) => code));
  // A notebook's positions are within its cells, so there a rule is fixed everywhere or nowhere.
  const isNotebook = draft.file.endsWith('.ipynb');

  if (spared.size === 0 || isNotebook) {
    const fixAll = async (): Promise<string> => {
      const unfixable = [...spared].map((code) => `--unfixable=${code}`);
      const { ok, stdout } = await ruff([...CHECK, '--fix-only', ...unfixable], draft.text);
      return ok ? stdout : draft.text;
    };
    let text = await fixAll();
    const losses = wronglyRemoved(draft.file, draft.text, text, needed);
    if (losses.length > 0 && isNotebook) {
      report.skipped.push(...losses);
      for (const code of REMOVING_IMPORTS) spared.add(code);
      text = await fixAll();
    }
    if (text !== draft.text && (losses.length === 0 || isNotebook)) {
      repairs.applyPass(draft, [{ start: 0, end: draft.text.length, text }]);
      report.drafts.push(draft);
      const fixed = fixable.filter(({ code }) => !spared.has(code));
      report.applied.push(...fixed.map(({ code }) => ({ file: draft.file, fix: code ?? '', count: 1 })));
      return;
    }
    if (isNotebook) return;
  }
  // Ruff cannot pick among one rule's findings, and gives up a whole file over one bad fix.
  const locate = repairs.positionsIn(draft.original, 'python');
  const selected = diagnostics.map(({ code, line, column }) => ({ code, start: locate(line, column) }));
  await repairs.settle([{ draft, selected }], fixByFix(ruff, needed, report.skipped), report);
}

function fixByFix(ruff: Ruff, needed: NeededImports, skipped: string[]): repairs.Inspector {
  const removals = new WeakSet<repairs.Finding>();
  const inspect = async (draft: repairs.Draft): Promise<repairs.Finding[]> => {
    const locate = repairs.positionsIn(draft.text, 'python');
    const offset = ({ row, column }: Position): number => locate(row, column);
    return (await list(ruff, [], draft.text)).map((violation) => {
      const { code, message, location, fix } = violation;
      const edits = fix?.edits.map((edit) => ({
        start: offset(edit.location),
        end: offset(edit.end_location),
        text: edit.content,
      }));
      const finding = repairs.findingAt(draft, offset(location), {
        code: code ?? '',
        message,
        fatal: code === null || code === 'invalid-syntax' || code === 'E999',
        edits: isSafe(violation) ? edits : undefined,
      });
      // In an `__init__.py`, the fix may be to export the name.
      if (REMOVING_IMPORTS.includes(finding.code) && fix?.message?.startsWith('Remove')) removals.add(finding);
      return finding;
    });
  };
  return {
    inspect,
    propose(draft, findings) {
      const removing = findings.filter((one) => removals.has(one));
      const others = findings.filter((one) => !removals.has(one));
      const attached = others.map((one) => ({ name: one.code, findings: [one], edits: one.edits ?? [] }));
      return [...importFixes(draft, removing, needed, skipped), ...attached];
    },
  };
}

async function list(ruff: Ruff, args: readonly string[], stdin?: string): Promise<Violation[]> {
  const { ok, stdout, stderr } = await ruff([...LIST, ...args], stdin);
  if (!ok) throw fixerFailed(stderr);
  return stdout.trim() === '' ? [] : JSON.parse(stdout);
}

function isSafe({ fix }: Violation): boolean {
  return fix?.applicability === 'safe';
}
