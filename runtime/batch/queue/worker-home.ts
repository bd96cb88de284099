import { mkdirSync, mkdtempSync, readdirSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Exec } from '../../../engine/actions/exec.js';
import { endMarked, MARKS_VARIABLE } from '../../../host/descendants.js';
import { createExec, newMark } from '../../../host/exec.js';
import { Lock } from '../../../host/lock.js';
import { dataHome } from '../../../workspace/files/data-home.js';

/** The folder in which a worker clones. The next worker on the machine clears up after one that was killed. */
export class WorkerHome {
  static async create(): Promise<WorkerHome> {
    const homes = join(dataHome(), 'workers');
    const mark = newMark();
    const name = `${hostname().split('.')[0]}-${mark.slice(0, 4)}`;
    const claim = { run: name, playbook: 'worker', mark };
    mkdirSync(join(homes, mark), { recursive: true, mode: 0o700 });
    new Lock(join(homes, mark, 'lock')).take(claim);
    for (const other of readdirSync(homes)) {
      const dead = new Lock(join(homes, other, 'lock')).deadOwner;
      if (!dead) continue;
      await endMarked(dead.mark);
      await rm(join(homes, other), { recursive: true, force: true, maxRetries: 3 });
    }
    return new WorkerHome(name, realpathSync(join(homes, mark)), mark);
  }

  private constructor(
    readonly name: string,
    private readonly directory: string,
    private readonly mark: string,
  ) {
    // On every process of every run, besides that run's own.
    process.env[MARKS_VARIABLE] = `${process.env[MARKS_VARIABLE] ?? ''}${mark};`;
  }

  /** An empty folder for one job. */
  newBench(signal: AbortSignal): { directory: string; exec: Exec } {
    const directory = mkdtempSync(join(this.directory, 'job-'));
    return { directory, exec: createExec(directory, this.mark, signal) };
  }

  remove(): Promise<void> {
    return rm(this.directory, { recursive: true, force: true, maxRetries: 3 });
  }
}
