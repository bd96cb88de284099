import type { ActionContext, Agent, ExecOptions } from '../../../sdk/index.js';
import { type BytePath, foldersOf, toBytes } from '../../../workspace/git/byte-path.js';
import { withStore } from '../../../workspace/git/store/store.js';
import type { AgentRequest } from '../request.js';
import { openedPaths } from './opened-paths.js';
import { readOnlyPaths } from './read-only-paths.js';

/** What the agent may write in one call. `snapshot` is the tree as the attempt began. */
export function sandboxFor(
  agent: Agent,
  request: AgentRequest,
  snapshot: string,
  context: ActionContext,
): Promise<ExecOptions['sandbox']> {
  return withStore(context, async (store) => {
    const top = toBytes(store.tree.top);
    const opened = openedPaths(agent, context, store.tree.top);
    const { ignored, locked } = await readOnlyPaths(store, snapshot, request.protectedPaths, opened);
    // The work tree itself may lie in a locked folder, as a batch's does in the git directory.
    const firm = new Set([top, ...locked]);
    const open = opened.filter((path) => path !== top && !locked.includes(nearest(path, firm) ?? ''));
    const openInside = new Set(open.filter((path) => path.startsWith(`${top}/`)));
    const [writable, readOnly] = [open, [...ignored.filter((path) => !nearest(path, openInside)), ...locked]];
    (request.mode === 'edit' ? writable : readOnly).push(top);
    const bytesOf = (path: BytePath): Buffer => Buffer.from(path, 'latin1');
    return { writable: writable.map(bytesOf), readOnly: readOnly.map(bytesOf) };
  });
}

/** The path itself or the innermost folder above it, among those given. */
function nearest(path: BytePath, among: ReadonlySet<BytePath>): BytePath | undefined {
  return [...foldersOf(path), path].findLast((one) => among.has(one));
}
