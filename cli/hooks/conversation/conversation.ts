import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { JsonMap } from '../../../engine/data/json.js';
import { textAt } from '../../../engine/data/json-path.js';
import { unlessItFails } from '../../../engine/errors/unless-it-fails.js';
import { MARKS_VARIABLE } from '../../../host/descendants.js';
import { execBlocking } from '../../../host/exec-blocking.js';
import { Git } from '../../../workspace/git/git-command.js';
import { commonDirectoryOf, locateProject } from '../../../workspace/git/locate-project.js';
import type { Tree } from './dirty-state.js';
import type { Start } from './start.js';

const FORMAT = 1;
const LONGEST_ID = 200;
/** As long as git keeps the objects that a note names. */
const KEPT_MS = 14 * 24 * 3600_000;

/** What one hook leaves for the next. */
export interface Note {
  readonly start: Start;
  /** The agent may have made changes that were not yet let through, so the start must stay where it is. */
  readonly isOpen: boolean;
  /** How often it has been sent back since the person last spoke. */
  readonly refusals: number;
  /** The signature of the files when it was last let go, and when it was last sent back. */
  readonly settled?: string;
  readonly refused?: string;
  /** The playbook's own, from its outputs. */
  readonly memory?: JsonMap;
}

/** One conversation of a coding agent, in the work tree where it now is. */
export class Conversation {
  private constructor(
    readonly tree: Tree,
    private readonly folder: string,
    private readonly hasId: boolean,
  ) {}

  /** There is none outside git, nor for an agent that a run has started: that run judges the edit itself. */
  static of(event: JsonMap, root: string): Conversation | undefined {
    if (process.env[MARKS_VARIABLE]) return undefined;
    const { top, gitDirectory } = locateProject(root);
    if (!gitDirectory) return undefined;
    const id = textAt(event, 'session_id').replace(/[^\w-]/g, '_');
    const folder = join(commonDirectoryOf(gitDirectory), 'fixbook', 'conversations', id.slice(0, LONGEST_ID) || '_');
    return new Conversation({ top, gitDirectory, git: Git.forUser(execBlocking, top) }, folder, id !== '');
  }

  /** A git index of the files as they were at the start. */
  get index(): string {
    return join(this.folder, 'start.index');
  }

  read(): Note | undefined {
    const stored = unlessItFails(() => JSON.parse(readFileSync(join(this.folder, 'note.json'), 'utf8')));
    return stored?.format === FORMAT && stored.start?.files && Number.isInteger(stored.refusals) ? stored : undefined;
  }

  /** Whether it could be stored. It is not flushed, as `replaceFile` would, since a hook does without a lost note. */
  write(note: Note): boolean {
    const store = (): boolean => {
      const staged = join(this.folder, `${process.pid}.tmp`);
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(staged, JSON.stringify({ ...note, format: FORMAT }));
      renameSync(staged, join(this.folder, 'note.json'));
      return true;
    };
    return this.hasId && unlessItFails(store) === true;
  }

  forgetOldOnes(): void {
    const all = dirname(this.folder);
    for (const name of unlessItFails(() => readdirSync(all)) ?? []) {
      const folder = join(all, name);
      unlessItFails(() => Date.now() - statSync(folder).mtimeMs > KEPT_MS && rmSync(folder, { recursive: true }));
    }
  }
}
