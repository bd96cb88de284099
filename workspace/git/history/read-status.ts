import type { Workplace } from '../../../engine/actions/action-context.js';
import { hasIdentity } from '../commit/identity.js';
import { WorkTree } from '../work-tree.js';
import { dirtyPaths } from './dirty-paths.js';
import { type Operation, operationIn } from './operation.js';
import { readHistory, shortName } from './read-history.js';

export interface GitStatus {
  repository: boolean;
  branch: string | null;
  head: string | null;
  operation: Operation | null;
  has_identity: boolean;
  dirty: string[];
}

export async function readStatus(place: Workplace): Promise<GitStatus> {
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
    dirty: tree.allShown(dirty),
  };
}
