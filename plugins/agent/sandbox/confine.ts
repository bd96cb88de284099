import { dirname } from 'node:path';
import type { ActionContext, ExecOptions } from '../../../sdk/index.js';
import type { AgentRequest } from '../request.js';
import { type BytePath, toBuffer, toBytes } from './byte-path.js';
import { openedPaths } from './opened-paths.js';
import { readOnlyPaths } from './read-only-paths.js';

/** What the agent may write in one call. */
export async function sandboxFor(
  { agent, chosen, mode, protectedPaths, snapshot }: AgentRequest,
  context: ActionContext,
): Promise<ExecOptions['sandbox']> {
  const top = toBytes(context.git.top);
  const opened = openedPaths(agent, chosen.settings, context);
  const { ignored, locked } = await readOnlyPaths(
    context,
    snapshot,
    [...protectedPaths, ...(context.layerPaths ?? [])],
    opened,
  );
  // The work tree itself may lie in a locked folder, as a batch's does in the git directory.
  const firm = new Set([top, ...locked]);
  const writable = opened.filter((path) => path !== top && !locked.includes(nearest(path, firm) ?? ''));
  const openInside = new Set(writable.filter((path) => path.startsWith(`${top}/`)));
  const readOnly = [...ignored.filter((path) => !nearest(path, openInside)), ...locked];
  (mode === 'edit' ? writable : readOnly).push(top);
  return { writable: writable.map(toBuffer), readOnly: readOnly.map(toBuffer) };
}

/** The path itself or the innermost folder above it, among those given. */
function nearest(path: BytePath, among: ReadonlySet<BytePath>): BytePath | undefined {
  if (among.has(path)) return path;
  return path === dirname(path) ? undefined : nearest(dirname(path), among);
}
