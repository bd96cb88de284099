import type { Workplace } from '../../../engine/actions/action-context.js';
import { hasIdentity } from '../commit/identity.js';
import { WorkTree } from '../work-tree.js';
import { dirtyPaths } from './dirty-paths.js';
import { operationIn, readHistory, shortName } from './read-history.js';

export async function readStatus(place: Workplace) {
  const tree = new WorkTree(place);
  const { repository } = tree;
  if (!repository)
    return { repository: false, branch: null, head: null, operation: null, has_identity: false, dirty: [] };
  const [{ branch, head }, identity, dirty] = await Promise.all([
    readHistory(repository),
    hasIdentity(repository),
    dirtyPaths(repository),
  ]);
  return {
    repository: true,
    branch: branch && shortName(branch),
    head,
    operation: await operationIn(repository),
    has_identity: identity,
    dirty: dirty.map((path) => tree.shown(path)),
  };
}
