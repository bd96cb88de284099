// Built on its own, since bin/run.js asks before it loads anything that could explain a failure.
import { homedir } from 'node:os';
import { unlessItFails } from '../engine/errors/unless-it-fails.js';

// An `import` would load all of the module, as runtime/bundle/core.ts explains.
const { readFileSync } = process.getBuiltinModule('node:fs');

/** In the KiB of `ulimit -v`. With less, V8 may die where that cannot be caught. */
const LEAST_ADDRESSES = 1_500_000;

/** Why fixbook cannot run here, if it cannot. */
export function unfitness(): { code: string; message: string; hint: string } | undefined {
  const limits = unlessItFails(() => readFileSync('/proc/self/limits', 'latin1')) ?? '';
  const cap = Number(/^Max address space +(\d+)/m.exec(limits)?.[1]) / 1024;
  if (cap < LEAST_ADDRESSES) {
    const message = `There is not enough memory: \`ulimit -v\` is ${cap}.`;
    return { code: 'out-of-memory', message, hint: `Raise it to ${LEAST_ADDRESSES} or more.` };
  }
  // oclif asks for it as it is loaded.
  if (unlessItFails(homedir) !== undefined) return undefined;
  const message = 'There is no home folder: HOME is not set, and this user id has no account.';
  return { code: 'no-home', message, hint: 'Set HOME to a folder that can be written.' };
}
