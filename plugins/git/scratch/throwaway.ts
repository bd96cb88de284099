import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { toText } from '../byte-path.js';
import { Git } from '../git-command.js';
import { takeSnapshot } from '../snapshots.js';
import { withStore } from '../store/store.js';

const DEPENDENCIES = ['node_modules', '.venv', 'venv'];
const MANIFEST = /(^|\/)(package\.json|pyproject\.toml)$/;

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
    // A pattern such as `node_modules/` does not match a link.
    fs.mkdirSync(join(copy, '.git', 'info'));
    fs.writeFileSync(join(copy, '.git', 'info', 'exclude'), `${DEPENDENCIES.join('\n')}\n`);

    const project = relative(top, fs.realpathSync(place.root));
    const packages = (await files.list(['ls-files', '-z']))
      .map(toText)
      .filter((path) => MANIFEST.test(path))
      .map(dirname);
    for (const path of [...new Set(['.', project, ...packages])].flatMap((folder) =>
      DEPENDENCIES.map((name) => join(folder, name)),
    )) {
      if (fs.existsSync(join(top, path)) && !fs.existsSync(join(copy, path)))
        fs.symlinkSync(join(top, path), join(copy, path));
    }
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
