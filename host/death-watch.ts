import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { SYSTEM_SHELL } from './shell.js';

// Shell built-ins only, so that the moment is noted within a millisecond or two.
const SCRIPT = `
groups=
while read -r line; do
  [ "$line" = stop ] && exit
  groups=$line
done
for group in $groups; do kill -TERM "-$group"; done 2>/dev/null
: > "$1"
`;

/**
 * A tiny process that outlives a `kill -9` of this one. When its pipe closes, it stops the programs that were running
 * and creates `file`, whose time then tells the dead run's edits from those that a person made afterwards.
 */
export class DeathWatch {
  readonly #pipe: Socket;
  readonly #groups = new Set<number>();

  constructor(file: string) {
    const watcher = spawn(SYSTEM_SHELL, ['-c', SCRIPT, 'fixbook-watch', file], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      env: {},
      cwd: '/',
    });
    // Without the watcher, `resume` just asks before it overwrites anything.
    watcher.on('error', () => {});
    watcher.stdin.on('error', () => {});
    watcher.unref();
    this.#pipe = watcher.stdin as Socket;
    this.#pipe.unref();
  }

  /** Called as a program starts and ends, so the watcher only ever knows live process groups. */
  track(group: number, running: boolean): void {
    if (running) this.#groups.add(group);
    else this.#groups.delete(group);
    this.#pipe.write(`${[...this.#groups].join(' ')}\n`);
  }

  /** `isCutShort`: the run is left as a crash would leave it, so the moment is noted. */
  stop(isCutShort = false): void {
    this.#pipe.end(isCutShort ? '' : 'stop\n');
  }
}
