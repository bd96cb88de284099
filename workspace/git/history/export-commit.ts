import type { BytePath } from '../byte-path.js';
import type { Git } from '../git-command.js';

/** Writes a commit's files, or some of them, under a folder, as a checkout would. `index` is a path to use and throw away. */
export async function exportCommit(
  user: Git,
  commit: string,
  { folder, index, paths }: { folder: string; index: string; paths?: readonly BytePath[] },
): Promise<void> {
  const git = user.withIndex(index).withConfig('core.sparseCheckout=false', 'core.splitIndex=false');
  await git.run(['read-tree', '--no-recurse-submodules', commit]);
  const write = ['checkout-index', '--force', `--prefix=${folder}/`];
  await (paths ? git.feed([...write, '-z', '--stdin'], paths) : git.run([...write, '--all']));
}
