import { realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Workplace } from '../../engine/actions/action-context.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { type BytePath, foldersOf, toBytes, toText } from './byte-path.js';
import { Git } from './git-command.js';
import { commonDirectoryOf, locateProject } from './locate-project.js';

/** The user's repository, as one of its work trees sees it. */
export interface Repository {
  readonly top: string;
  readonly gitDirectory: string;
  /** The part of the git directory that linked work trees share. */
  readonly commonDirectory: string;
  readonly git: Git;
}

/** The files around a project: its repository's whole work tree, or just its folder. */
export class WorkTree {
  readonly top: string;
  readonly repository: Repository | null;
  readonly #root: string;

  constructor({ root, exec }: Pick<Workplace, 'root' | 'exec'>) {
    const { top, gitDirectory } = locateProject(root);
    this.#root = realpathSync(root);
    this.top = top;
    this.repository = gitDirectory
      ? { top, gitDirectory, commonDirectory: commonDirectoryOf(gitDirectory), git: Git.forUser(exec, top) }
      : null;
  }

  /** A path as callers see it: text, relative to the project's root. */
  shown(path: BytePath): string {
    return relative(this.#root, join(this.top, toText(path))) || '.';
  }

  allShown(paths: Iterable<BytePath>): string[] {
    return Array.from(paths, (path) => this.shown(path));
  }

  /** The reverse of `shown`. */
  located(path: string): BytePath {
    const fromTop = relative(this.top, resolve(this.#root, path));
    if (fromTop === '..' || fromTop.startsWith('../')) {
      throw new FixbookError('outside-project', `${JSON.stringify(path)} is outside ${this.top}.`, {
        hint: "Give a path inside the work tree, relative to the project's root.",
      });
    }
    return toBytes(fromTop);
  }

  /** Tests for these files and what is in these folders; for everything when none are given. They are not globs. */
  selector(paths: readonly string[] | undefined): (path: BytePath) => boolean {
    const chosen = new Set(paths?.map((path) => this.located(path)) ?? ['']);
    return (path) => chosen.has('') || chosen.has(path) || foldersOf(path).some((folder) => chosen.has(folder));
  }
}

/** The same place, where Ctrl-C cannot stop a command: putting files back must finish. */
export function uninterruptible<Place extends Workplace>(place: Place): Place {
  const exec: Workplace['exec'] = (argv, options) => place.exec(argv, { ...options, interruptible: false });
  return { ...place, exec };
}
