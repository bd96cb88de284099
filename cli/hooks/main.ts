// An entry of its own, which bin/run.js takes in place of the CLI: an agent waits for these after every tool call.
import { EVENTS } from './events.js';

export function isEvent(event: string): boolean {
  return Object.hasOwn(EVENTS, event);
}

/** Prints the answer to an event. Whatever goes wrong, the exit code stays 0. */
export async function main(event: string): Promise<void> {
  try {
    const text = await EVENTS[event]?.(undefined);
    if (text) process.stdout.on('error', () => {}).write(`${text.trimEnd()}\n`);
  } catch (error) {
    const { plain } = await import('../output/terminal.js');
    process.stderr.on('error', () => {}).write(`fixbook hook: ${plain((error as Error).message)}\n`);
  }
}
