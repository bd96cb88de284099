import { createHash } from 'node:crypto';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type ActionContext, Files } from '../../sdk/index.js';

export const FOLDER = '.claude-harness';

/** Where fixes, loops and memories are kept: the project's harness, or a folder of fixbook's own in the same layout. */
export class HarnessFolder {
  private constructor(
    readonly files: Files,
    private readonly base: string,
  ) {}

  static of(files: Files): HarnessFolder {
    return new HarnessFolder(files, FOLDER);
  }

  /** For the fixes that have no feature. One store serves all the projects of a work tree. */
  static inStore(storeDirectory: string, project: string): HarnessFolder {
    const key = createHash('sha1')
      .update(relative(storeDirectory, realpathSync(project)))
      .digest('hex')
      .slice(0, 12);
    return new HarnessFolder(new Files(storeDirectory), `fixes/${key}`);
  }

  static both({ files, storeDirectory, git }: ActionContext): Folders {
    return { harness: HarnessFolder.of(files), own: HarnessFolder.inStore(storeDirectory, git.origin) };
  }

  get isOwn(): boolean {
    return this.base !== FOLDER;
  }

  get hasMarkdownMemory(): boolean {
    return ['index.md', '.okf-migrated', 'failures', 'successes'].some((name) => this.has(`memory/${name}`));
  }

  /** Git ignores `sessions/`, so a fresh clone shows it only by the memory, whose Markdown came later. */
  get hasSessions(): boolean {
    return this.isOwn || this.has('sessions') || this.hasMarkdownMemory;
  }

  pathOf(name: string): string {
    return `${this.base}/${name}`;
  }

  has(name: string): boolean {
    return existsSync(join(this.files.root, this.pathOf(name)));
  }

  /** Null when there is no such file. */
  read(name: string): string | null {
    return existsSync(this.files.root) ? (this.files.read(this.pathOf(name))?.text ?? null) : null;
  }

  namesIn(name: string): string[] {
    const isFolder = this.has(name) && this.files.stat(this.pathOf(name))?.isDirectory();
    return isFolder ? readdirSync(this.files.resolve(this.pathOf(name))).sort() : [];
  }

  /** What an action says of the files that it wrote. Only those in the project can be committed. */
  report(path: string, ...others: string[]): { path: string; paths: string[] } {
    return this.isOwn ? { path: join(this.files.root, path), paths: [] } : { path, paths: [path, ...others] };
  }
}

export interface Folders {
  readonly harness: HarnessFolder;
  readonly own: HarnessFolder;
}
