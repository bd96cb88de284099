import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { locateProject } from '../../workspace/git/locate-project.js';
import { readEvent } from './host-event.js';
import { projectOf } from './project-of.js';

/** Each event gives the text to print, or nothing. `directory` is the value of `-C`. */
export const EVENTS: Record<string, (directory: string | undefined) => Promise<string>> = {
  'session-start': async (directory) => {
    const event = await readEvent();
    const root = realpathSync(projectOf(event, directory));
    // Without its note, the stop hook judges the uncommitted work.
    await (await import('./conversation/begin.js')).beginConversation(event, root).catch(() => {});
    const hasFixes = isUnderHarness(root) || existsSync(join(locateProject(root).storeDirectory, 'fixes'));
    return hasFixes ? (await import('./session-start.js')).sessionStart(root) : '';
  },
  'user-prompt-submit': async (directory) => {
    const event = await readEvent();
    await (await import('./conversation/begin.js')).beginTurn(event, projectOf(event, directory));
    return '';
  },
  'post-tool-use': async (directory) => (await import('./post-tool-use.js')).postToolUse(directory),
  stop: async (directory) => (await import('./stop.js')).stop(directory),
  statusline: async (directory) => (await import('./statusline.js')).statusLine(directory),
};

/** Most projects have no harness, and need not wait for the code that reads one. */
function isUnderHarness(folder: string): boolean {
  return existsSync(join(folder, '.claude-harness')) || (dirname(folder) !== folder && isUnderHarness(dirname(folder)));
}
