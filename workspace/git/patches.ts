import type { StepContext } from '../../engine/actions/action-context.js';
import { NOTHING } from '../../engine/actions/ownership.js';
import { hasRedaction } from '../../engine/data/secrets.js';
import { toText } from './byte-path.js';
import { endOfOutput, joinFields, splitFields } from './git-command.js';
import { changedPaths, claimedSnapshot, restoreSnapshot } from './snapshots.js';
import { withStore } from './store/store.js';

export interface Applied {
  applied: boolean;
  detail: string;
  files: string[];
}

export async function applyPatch(patch: string, context: StepContext): Promise<Applied> {
  const refusal = (detail: string): Applied => ({ applied: false, detail, files: [] });
  if (hasRedaction(patch)) return refusal('A secret was taken out of the patch.');
  if (/^\+.*\uFFFD/m.test(patch)) return refusal('The patch adds text that is not UTF-8, which it cannot carry.');
  // Git writes the files one by one, so a crash can leave half of them patched.
  if (typeof context.remembered === 'string') await restoreSnapshot(context, context.remembered);
  const before = await claimedSnapshot(context, NOTHING);
  context.remember(before);

  const fault = await withStore(context, async ({ git: storeGit, tree }) => {
    // The private repository has every conversion turned off, so the bytes go in as they are.
    const git = storeGit.in(context.root).withEnvironment({ GIT_WORK_TREE: context.root });
    const listing = await git.attempt(['apply', '--numstat', '-z', '--check'], { stdin: patch });
    if (!listing.ok) return endOfOutput(listing);
    const paths = splitFields(listing.stdoutBytes)
      .map((record) => record.replace(/^[\d-]+\t[\d-]+\t/, ''))
      .filter(Boolean);
    const ignored = await tree.repository?.git
      .in(context.root)
      .attempt(['check-ignore', '-z', '--stdin'], { stdin: joinFields(paths) });
    const [unseen] = ignored?.ok ? splitFields(ignored.stdoutBytes) : [];
    if (unseen) return `It changes ${toText(unseen)}, which git ignores, so it could not be taken back.`;
    context.ownership?.revise(context.root, { paths: [...paths.map(toText), ...renamedFrom(patch)] });
    const result = await git.attempt(['apply', '--whitespace=nowarn'], { stdin: patch, interruptible: false });
    return result.ok ? undefined : endOfOutput(result);
  });
  if (fault === undefined) {
    await context.ownership?.release();
    return { applied: true, detail: '', files: await changedPaths(context, { since: before, whose: 'own' }) };
  }
  await restoreSnapshot(context, before);
  return refusal(fault.replace(/^error: /gm, ''));
}

/** Git's listing has only the new name of a file that is moved. */
function renamedFrom(patch: string): string[] {
  return [...patch.matchAll(/^rename from (.+?)\r?$/gm)].map(([, path = '']) => path);
}
