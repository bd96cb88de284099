import * as fs from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../engine/errors/fixbook-error.js';
import { unlessItFails } from '../engine/errors/unless-it-fails.js';
import { birthOf, thisMachine } from './process-table.js';

export interface Owner {
  readonly run: string;
  readonly playbook: string;
  /** On every process that the run starts. */
  readonly mark: string;
  readonly pid: number;
  readonly born: string;
  readonly machine: string;
}

export interface HeldLock {
  /** The owner that died holding it, if one did. */
  readonly takenFrom: Owner | undefined;
  release(): void;
}

const HEARTBEAT_MS = 5000;
/** Another machine's or container's processes cannot be looked up, so there the heartbeat decides. */
const SILENT_FOR_MS = 30_000;

/**
 * A lock that a killed owner gives up at once. Each taking creates the next numbered file, which only one process can
 * do, so two that both find the owner dead cannot both succeed it.
 */
export class Lock {
  constructor(private readonly directory: string) {}

  get liveOwner(): Owner | undefined {
    const { owner, alive } = this.#newest();
    return alive ? owner : undefined;
  }

  /** The owner that died holding it, if one did. */
  get deadOwner(): Owner | undefined {
    const { owner, alive } = this.#newest();
    return alive ? undefined : owner;
  }

  /** Takes the lock, or says who has it. */
  take(claim: Pick<Owner, 'run' | 'playbook' | 'mark'>): HeldLock | { readonly heldBy: Owner } {
    fs.mkdirSync(this.directory, { recursive: true });
    const me: Owner = { ...claim, pid: process.pid, born: birthOf(process.pid), machine: thisMachine() };
    for (;;) {
      const { number, owner, alive } = this.#newest();
      if (owner && alive) return { heldBy: owner };
      const file = join(this.directory, String(number + 1));
      if (!this.#create(file, me) || this.#newest().number !== number + 1) continue;

      for (const older of this.#numbers())
        if (older <= number) fs.rmSync(join(this.directory, String(older)), { force: true });
      const beat = (): void => unlessItFails(() => fs.utimesSync(file, new Date(), new Date()));
      const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
      return {
        takenFrom: owner,
        release() {
          clearInterval(heartbeat);
          unlessItFails(() => fs.truncateSync(file));
        },
      };
    }
  }

  /** Linked into place, so that no one reads it half written. */
  #create(file: string, owner: Owner): boolean {
    const draft = `${file}.${owner.pid}.draft`;
    fs.writeFileSync(draft, JSON.stringify(owner));
    try {
      fs.linkSync(draft, file);
      return true;
    } catch (error) {
      if (systemCode(error) === 'EEXIST') return false;
      // Some file systems have no hard links.
      try {
        fs.copyFileSync(draft, file, fs.constants.COPYFILE_EXCL);
        return true;
      } catch (copyError) {
        if (systemCode(copyError) === 'EEXIST') return false;
        throw copyError;
      }
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  #numbers(): number[] {
    return (unlessItFails(() => fs.readdirSync(this.directory)) ?? []).map(Number).filter(Number.isInteger);
  }

  #newest(): { number: number; owner?: Owner; alive: boolean } {
    const number = Math.max(0, ...this.#numbers());
    const file = join(this.directory, String(number));
    const owner = unlessItFails<Owner>(() => JSON.parse(fs.readFileSync(file, 'utf8')));
    if (!owner) return { number, alive: false };
    const isBeating = (): boolean => Date.now() - (unlessItFails(() => fs.statSync(file).mtimeMs) ?? 0) < SILENT_FOR_MS;
    return { number, owner, alive: owner.machine === thisMachine() ? birthOf(owner.pid) === owner.born : isBeating() };
  }
}
