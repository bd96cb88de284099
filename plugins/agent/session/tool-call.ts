import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { type AgentToolCall, disk } from '../../../sdk/index.js';
import type { ToolCall } from '../schemas.js';

const ON_A_FILE = ['read', 'edit', 'delete', 'move'];

/**
 * Two commands or two searches are not the same call, so their operation ends in a digest of what was run. The text
 * itself may hold a token, and must stay out of the journal.
 */
export function toolCallOf({ tool, path, operation, input }: AgentToolCall, root: string): ToolCall {
  if (ON_A_FILE.includes(operation)) return { tool, path: fromProject(root, path), operation };
  const digest = createHash('sha256')
    .update(JSON.stringify(input ?? null))
    .digest('hex');
  return { tool, path: fromProject(root, path), operation: `${operation} ${digest.slice(0, 6)}` };
}

/** A path outside the project is left as it is. */
export function fromProject(root: string, path: string): string {
  if (!path) return '';
  const full = resolve(root, path);
  // A program knows its folder by the real path.
  const base = [root, realpathSync.native(root)].find((folder) => disk.contains(folder, full));
  return base ? relative(base, full) || '.' : path;
}
