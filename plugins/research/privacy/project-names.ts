import { readdirSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { basename } from 'node:path';
import type { ActionContext } from '../../../sdk/index.js';
import { packagesIn } from './manifests.js';

export interface ProjectNames {
  /** The project's and its owner's names. No word that holds one is sent. */
  readonly own: readonly string[];
  /** The user's, the machine's and the folder's names. A dependency may share one: `@types/node`, for a user `node`. */
  readonly incidental: readonly string[];
  /** Folders whose paths may hold spaces, and so are more than one word. */
  readonly folders: readonly string[];
  /** What is at the top of the project, and so may start a relative path. */
  readonly entries: ReadonlySet<string>;
  readonly dependencies: ReadonlySet<string>;
}

export async function projectNames({ root, git }: ActionContext, more: readonly string[]): Promise<ProjectNames> {
  const { top } = git;
  const { own, dependencies } = await packagesIn(top);
  const config = await git.run(['config', '--get-regexp', '^(user\\.name|user\\.email|remote\\..*\\.url)$']);
  const values = (key: string): string[] =>
    [...config.stdout.matchAll(new RegExp(`^\\S*\\.${key} (.+)$`, 'gm'))].map((match) => match[1] ?? '');
  const { USER = '', LOGNAME = '' } = process.env;
  return {
    own: [...more, ...own, ...values('url').flatMap(ownerAndName)],
    incidental: [
      ...[basename(top), basename(homedir()), USER, LOGNAME, hostname().split('.')[0] ?? ''],
      ...values('name').flatMap((name) => name.split(/\s+/)),
      ...values('email').map((email) => email.split('@')[0] ?? ''),
    ],
    folders: [root, top, homedir()].filter((folder) => folder.length > 1),
    entries: new Set([...readdirSync(top), ...readdirSync(root)]),
    dependencies: new Set(dependencies),
  };
}

function ownerAndName(remoteUrl: string): string[] {
  const parts = remoteUrl.replace(/(\.git)?\/?$/, '').split(/[/:]/);
  return parts.slice(/^[./]/.test(remoteUrl) ? -1 : -2);
}
