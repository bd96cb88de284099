import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type ActionContext, FixbookError } from '../../sdk/index.js';
import { Brain, notVersioned } from './brain.js';

interface Search {
  readonly path?: string;
  readonly variables: readonly string[];
  readonly places: readonly string[];
  readonly must_track: readonly string[];
}

export async function locateBrain(search: Search, context: ActionContext): Promise<string> {
  const named = search.path || search.variables.map((name) => process.env[name]).find(Boolean);
  const places = (named ? [named] : search.places).map((path) =>
    resolve(context.root, path.replace(/^~(?=\/|$)/, homedir)),
  );
  const folder = places.find((place) => statSync(place, { throwIfNoEntry: false })?.isDirectory());
  if (!folder) {
    const [variable] = search.variables;
    const message = `There is no brain${places.length > 0 ? ` at ${places.join(' or ')}` : ''}.`;
    throw new FixbookError('missing-brain', message, {
      hint: `Name its folder with --brain${variable ? `, or in ${variable}` : ''}.`,
    });
  }
  const brain = new Brain(folder, context);
  for (const path of search.must_track) {
    if ((await brain.context.git.run(['check-ignore', '--', brain.named(path)])).ok) throw notVersioned(folder);
  }
  if (!context.dryRun && !(await brain.context.git.status()).has_identity) {
    throw new FixbookError('no-identity', `Git does not know who you are in ${folder}, so it cannot commit there.`, {
      hint: 'Set user.name and user.email with `git config`.',
    });
  }
  return brain.folder;
}
