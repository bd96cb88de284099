import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createExec, newMark } from '../../host/exec.js';
import { Git } from '../../workspace/git/git-command.js';

/** Contents by path. Content that starts with `#!` is made executable. */
export type ProjectFiles = Readonly<Record<string, string | Uint8Array>>;

export interface TemporaryProject {
  readonly root: string;
  /** The absolute path. */
  path(path: string): string;
  read(path: string): string;
  exists(path: string): boolean;
  write(files: ProjectFiles): void;
  remove(): void;
}

/** Makes a folder with these files, in the system's temporary folder or in `within`. */
export function temporaryProject(files: ProjectFiles = {}, within = tmpdir()): TemporaryProject {
  const root = fs.realpathSync(fs.mkdtempSync(join(within, 'fixbook-test-')));
  const project: TemporaryProject = {
    root,
    path: (path) => join(root, path),
    read: (path) => fs.readFileSync(join(root, path), 'utf8'),
    exists: (path) => fs.lstatSync(join(root, path), { throwIfNoEntry: false }) !== undefined,
    write(more) {
      for (const [path, content] of Object.entries(more)) {
        fs.mkdirSync(dirname(join(root, path)), { recursive: true });
        fs.writeFileSync(join(root, path), content);
        if (String(content).startsWith('#!')) fs.chmodSync(join(root, path), 0o755);
      }
    },
    remove: () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }),
  };
  project.write(files);
  return project;
}

/** Makes a git repository with these files in its first commit. */
export async function temporaryRepository(files: ProjectFiles = {}): Promise<TemporaryProject> {
  const project = temporaryProject(files);
  const git = Git.forUser(createExec(project.root, newMark()), project.root);
  await git.run(['init', '--quiet']);
  await git.run(['config', 'user.name', 'Test']);
  await git.run(['config', 'user.email', 'test@example.invalid']);
  await git.run(['add', '--all']);
  await git.run(['commit', '--allow-empty', '--no-gpg-sign', '--no-verify', '--message', 'Start']);
  return project;
}
