import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { foldersUpToRepository } from '../../sdk/setup/locate-tool.js';
import { writablePathInside } from '../../workspace/files/path-guard.js';
import { replaceFile } from '../../workspace/files/replace-file.js';
import { readTextFile } from '../../workspace/files/text-file.js';
import { rootOf } from '../project/project.js';
import { ClaudeSettings, hasOwnStatusLine, SETTINGS_FILE } from './hooks-settings.js';

/** Longer than a hook allows itself, so that it ends in its own way. */
const TIMEOUT_SECONDS = 30;
/** The stop hook runs the project's checks, and at first those of the base too. */
const CHECKS_TIMEOUT_SECONDS = 600;

const HOOKS = [
  { name: 'SessionStart', event: 'session-start' },
  { name: 'PostToolUse', event: 'post-tool-use' },
  // A checker that finds something exits with 1, and Claude Code reports that as a failure of the tool.
  { name: 'PostToolUseFailure', event: 'post-tool-use' },
  { name: 'UserPromptSubmit', event: 'user-prompt-submit' },
  { name: 'Stop', event: 'stop', timeout: CHECKS_TIMEOUT_SECONDS },
];

export interface HooksPlan {
  readonly settings: string;
  /** Claude Code's names for what the settings lacked. */
  readonly added: readonly string[];
  readonly notes: readonly string[];
  apply(): void;
}

/** Works out the project's Claude Code settings with our hooks in them. Throws if they are broken. */
export function planHooks({ cwd }: { cwd?: string }): HooksPlan {
  const root = rootOf({ cwd });
  const path = writablePathInside(root, SETTINGS_FILE);
  const file = readTextFile(path, SETTINGS_FILE);
  const settings = new ClaudeSettings(file?.text.trim() ? file.text : '{}\n');
  const depth = foldersUpToRepository(root).findIndex((folder) => hasFixbook(join(folder, 'node_modules', '.bin')));
  const entryFor = (event: string) => ({ type: 'command', command: commandFor(event, Math.max(depth, 0)) });

  const missing = HOOKS.filter(({ name, event }) => !settings.hookCommands(name).some(calls(event)));
  for (const { name, event, timeout = TIMEOUT_SECONDS } of missing)
    settings.addHook(name, { ...entryFor(event), timeout });
  const added = missing.map(({ name }) => name);

  const notes: string[] = [];
  const { statusLine } = settings;
  if (statusLine === undefined && !hasOwnStatusLine(root)) {
    settings.setStatusLine(entryFor('statusline'));
    added.push('statusLine');
  } else if (!calls('statusline')(statusLine ?? '')) {
    notes.push('You have a status line, so it was kept. To show the counts in it, call `fixbook hook statusline`.');
  }
  if (depth === -1 && !(process.env.PATH ?? '').split(delimiter).some(hasFixbook))
    notes.push('The hooks do nothing until fixbook is on PATH or among the packages of this project.');

  const apply = (): void => {
    if (added.length > 0) replaceFile(path, file?.restyled(settings.text) ?? settings.text);
  };
  return { settings: join(root, SETTINGS_FILE), added, notes, apply };
}

const hasFixbook = (folder: string): boolean => existsSync(join(folder, 'fixbook'));

/**
 * The settings are shared, so the command holds no path of this machine. It takes the project's fixbook, else the one
 * on PATH, and is silent for a teammate who has neither. npx would take longer to start than the hook does to finish.
 */
function commandFor(event: string, depth: number): string {
  const installed = `\${CLAUDE_PROJECT_DIR:-.}/${'../'.repeat(depth)}node_modules/.bin`;
  return `PATH="${installed}:$PATH"; if command -v fixbook >/dev/null; then fixbook hook ${event}; fi`;
}

/** However the user has chosen to start fixbook. */
function calls(event: string): (command: string) => boolean {
  return (command) => /fixbook|run\.js/.test(command) && command.includes(` hook ${event}`);
}
