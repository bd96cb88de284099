import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { ActionContext } from '../../engine/actions/action-context.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { hasIdentity } from '../git/commit/identity.js';
import { Brain, notVersioned } from './brain.js';

export async function locateBrain(given: string | undefined, context: ActionContext): Promise<string> {
  const named = given || process.env.FORGE_BRAIN || process.env.FORGE_BRAIN_PATH;
  const places = (named ? [named] : ['brain', '~/forge/brain']).map((path) =>
    resolve(context.root, path.replace(/^~(?=\/|$)/, homedir)),
  );
  const folder = places.find((place) => statSync(place, { throwIfNoEntry: false })?.isDirectory());
  if (!folder) {
    throw new FixbookError('missing-brain', `There is no brain at ${places.join(' or ')}.`, {
      hint: 'Name its folder with --brain, or in FORGE_BRAIN.',
    });
  }
  const brain = new Brain(folder, context);
  const isIgnored =
    (await brain.repository.git.optional(['check-ignore', '--', brain.fromTop('decisions/D0.md')])) !== null;
  if (isIgnored) throw notVersioned(folder);
  if (!context.dryRun && !(await hasIdentity(brain.repository))) {
    throw new FixbookError('no-identity', `Git does not know who you are in ${folder}, so it cannot commit there.`, {
      hint: 'Set user.name and user.email with `git config`.',
    });
  }
  return brain.folder;
}
