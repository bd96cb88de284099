import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { type ActionContext, type Agent, disk } from '../../../sdk/index.js';
import type { AgentSettings } from '../settings.js';
import { type BytePath, toBytes } from './byte-path.js';

/** The agent's own settings and `agent.writable`, as real paths. One that ends in a slash is made if it is missing. */
export function openedPaths(
  agent: Agent,
  { command = [], writable }: AgentSettings,
  { root, provided, git: { top } }: ActionContext,
): BytePath[] {
  return [...ownPathsOf(agent, command.map(String), provided.agents), ...writable].flatMap((written) => {
    const path = resolve(realpathSync(root), written.replace(/^~(?=\/|$)/, homedir));
    const real = disk.followLinks(path, written);
    // A link in the work tree may be an earlier call's, and one in /tmp another user's.
    if ((disk.contains(top, path) || dirname(path) === '/tmp') && real !== path) return [];
    if (written.endsWith('/') && !existsSync(real)) mkdirSync(real, { recursive: true, mode: 0o700 });
    return existsSync(real) ? [toBytes(real)] : [];
  });
}

/** One that drives any program may be driving another, named in its command as in `npx @google/gemini-cli` or `codex-acp`. */
function ownPathsOf(agent: Agent, command: readonly string[], all: readonly Agent[]): string[] {
  const names = agent.program ? [] : command.map((word) => basename(word).split(/[-@.]/)[0]);
  const driven = all.flatMap((one) => [one, ...(one.presets ?? [])]).filter(({ name }) => names.includes(name));
  return [agent, ...driven].flatMap((one) => one.ownPaths?.() ?? []);
}
