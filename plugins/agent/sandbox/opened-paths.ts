import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { contains, followLinks } from '../../../sdk/index.js';
import { type BytePath, toBytes } from '../../../workspace/git/byte-path.js';
import type { AgentSettings } from '../settings.js';

const folderIn = (variable: string, otherwise: string, name = ''): string =>
  `${join(process.env[variable] || otherwise, name)}/`;

/** Where each agent keeps its settings and its login. */
const OWN_SETTINGS: Record<string, () => string[]> = {
  claude: () => [
    folderIn('CLAUDE_CONFIG_DIR', '~/.claude'),
    ...(process.env.CLAUDE_CONFIG_DIR ? [] : ['~/.claude.json']),
  ],
  // Its own sandbox does not start without the second, wherever TMPDIR is.
  codex: () => [folderIn('CODEX_HOME', '~/.codex'), `/tmp/codex-daemon-${process.getuid?.()}/`],
  pi: () => [folderIn('PI_CODING_AGENT_DIR', '~/.pi/agent')],
  gemini: () => [folderIn('GEMINI_CLI_HOME', '~', '.gemini')],
};

/** The agent's own settings and `agent.writable`, as real paths. One that ends in a slash is made if it is missing. */
export function openedPaths(settings: AgentSettings, root: string, top: string): BytePath[] {
  return [...ownSettingsOf(settings), ...settings.writable].flatMap((written) => {
    const path = resolve(realpathSync(root), written.replace(/^~(?=\/|$)/, homedir));
    const real = followLinks(path, written);
    // A link in the work tree may be an earlier call's, and one in /tmp another user's.
    if ((contains(top, path) || dirname(path) === '/tmp') && real !== path) return [];
    if (written.endsWith('/') && !existsSync(real)) mkdirSync(real, { recursive: true, mode: 0o700 });
    return existsSync(real) ? [toBytes(real)] : [];
  });
}

/** An `acp` or `command` agent is known by a name in its command, as in `npx @google/gemini-cli` or `codex-acp`. */
function ownSettingsOf({ use, command = [] }: AgentSettings): string[] {
  const isAnyProgram = use === 'acp' || use === 'command';
  const names = isAnyProgram ? command.map((word) => basename(String(word)).split(/[-@.]/)[0]) : [use];
  return Object.entries(OWN_SETTINGS).flatMap(([name, paths]) => (names.includes(name) ? paths() : []));
}
