// Puts a clone's fixes before `inspected-edit`, each as a patch on its parent. The clone is only read.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type * as Library from '../../runtime/index.js';
import { type Fix, fixesIn, git } from './inspection-commits.js';
import { checkout, scratch } from './measuring.js';

const VERDICTS = ['accept', 'review', 'reject'] as const;
/** They have no part in the verdict. */
const NO_INSTALLS = { 'sync-installed.install': false };

interface Judgement {
  verdict: (typeof VERDICTS)[number] | 'not applied' | 'error';
  rule: string;
  reason: string;
}

export type Replay = Fix & Judgement;

export async function replayFixes(clone: string): Promise<Replay[]> {
  const { loadPlaybook, runPlaybook }: typeof Library = await import(join(checkout, 'dist/index.js'));
  const cwd = scratch();
  try {
    // With no tag or remote, nothing leads from a commit to those that came after it.
    git(cwd, 'clone', '--shared', '--no-checkout', '--no-tags', '--origin=origin', clone, '.');
    git(cwd, 'remote', 'remove', 'origin');
    // Before any file is checked out, so that a config of the clone's own does not replace the default policy.
    const playbook = await loadPlaybook('inspected-edit', { cwd });
    const replays: Replay[] = [];
    for (const fix of fixesIn(cwd)) {
      const judgement =
        checkOut(cwd, `${fix.hash}^`) ??
        judgementOf(await runPlaybook(playbook, { cwd, inputs: { patch: fix.patch }, policy: NO_INSTALLS }));
      replays.push({ ...fix, ...judgement });
    }
    return replays;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** A partial clone may lack files of an old commit. */
function checkOut(cwd: string, commit: string): Judgement | undefined {
  try {
    git(cwd, 'reset', '--hard', commit);
    git(cwd, 'clean', '-ffdx');
    return undefined;
  } catch (error) {
    return { verdict: 'not applied', rule: 'not_checked_out', reason: (error as Error).message };
  }
}

function judgementOf({ outcome, message, outputs }: Library.RunResult): Judgement {
  const why = { rule: String(outputs.rule ?? ''), reason: String(outputs.reason ?? message) };
  if (why.rule === 'not_applied') return { ...why, verdict: 'not applied' };
  const verdict = VERDICTS.find((known) => known === outputs.verdict);
  return verdict
    ? { ...why, verdict }
    : { ...why, verdict: 'error', reason: `${outcome}, with no verdict. ${message}` };
}
