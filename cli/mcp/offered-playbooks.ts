import type { Playbook } from '../../engine/playbook/playbook.js';

/** Named here, since one procedure may call another and still be for users. */
const PROCEDURES = ['health-fix', 'diagnostic-review', 'fix', 'resolve-finding', 'dream-resolve-inline'];

/** The built-in procedures, and those of the project's own playbooks that no other calls. One that is broken counts. */
export function offeredPlaybooks(
  playbooks: ReadonlyMap<string, Playbook | undefined>,
  builtIn: readonly string[],
): string[] {
  const called = new Set([...playbooks.values()].flatMap((playbook) => [...(playbook?.callees.values() ?? [])]));
  return [...playbooks].flatMap(([name, playbook]) => {
    const isOffered = builtIn.includes(name) ? PROCEDURES.includes(name) : !playbook || !called.has(playbook);
    return isOffered ? name : [];
  });
}
