import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Each event gives the text to print, or nothing. `directory` is the value of `-C`. */
export const EVENTS: Record<string, (directory: string | undefined) => Promise<string>> = {
  'session-start': async (directory) => {
    const root = realpathSync(directory ?? '.');
    return isUnderHarness(root) ? (await import('./session-start.js')).sessionStart(root) : '';
  },
  'post-tool-use': async (directory) => (await import('./post-tool-use.js')).postToolUse(directory),
  statusline: async (directory) => (await import('./statusline.js')).statusLine(directory),
};

/** Most projects have no harness, and need not wait for the code that reads one. */
function isUnderHarness(folder: string): boolean {
  return existsSync(join(folder, '.claude-harness')) || (dirname(folder) !== folder && isUnderHarness(dirname(folder)));
}
