import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { toText } from '../byte-path.js';
import { Git } from '../git-command.js';
import { takeSnapshot } from '../snapshots.js';
import { withStore } from '../store/store.js';
import { INSTALLS, linkDependencies } from './link-dependencies.js';

/** The run's copies are listed in its own folder, so that no path from a playbook is ever deleted. */
const listOf = ({ runDirectory }: Pick<Workplace, 'runDirectory'>): string => join(runDirectory, 'throwaways');

/**
 * Not a linked work tree, which would share the user's branches with whoever works in it, and not under the git
 * directory, where agents refuse to edit.
 */
export async function makeThrowaway(place: Workplace): Promise<string> {
  const copy = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'fixbook-throwaway-')));
  fs.appendFileSync(listOf(place), `${copy}\n`);
  const id = await takeSnapshot(place);
  return withStore(place, async (store) => {
    const { top } = store.tree;
    const index = store.scratchPath();
    fs.copyFileSync(store.load(id).filesIndex, index);
    const files = store.git.withIndex(index);
    await files.run(['checkout-index', '--all', `--prefix=${copy}/`]);

    const git = Git.isolated(place.exec, copy).withConfig('user.name=fixbook', 'user.email=');
    await git.run(['init', '--quiet', '--template=']);
    await git.run(['add', '--all', '--force']);
    await git.run(['commit', '--quiet', '--allow-empty', '--message', 'A throwaway copy']);
    fs.mkdirSync(join(copy, '.git', 'info'));
    fs.writeFileSync(join(copy, '.git', 'info', 'exclude'), `${INSTALLS.join('\n')}\n`);

    const project = relative(top, fs.realpathSync(place.root));
    linkDependencies(top, copy, project, (await files.list(['ls-files', '-z'])).map(toText));
    return join(copy, project);
  });
}

export function discardThrowaways(place: Pick<Workplace, 'runDirectory'>): void {
  const list = listOf(place);
  const copies = fs.existsSync(list) ? fs.readFileSync(list, 'utf8').split('\n') : [];
  for (const copy of copies.filter((path) => /\/fixbook-throwaway-\w+$/.test(path)))
    fs.rmSync(copy, { recursive: true, force: true });
  fs.rmSync(list, { force: true });
}
