import { type ActionContext, FixbookError } from '../../../sdk/index.js';

/** What the repository around a step knows of a branch. In a folder that is none, that is nothing. */
export interface Branch {
  /** Its name on the remote. Undefined when none is named and none is checked out. */
  readonly name: string | undefined;
  readonly tip: string | undefined;
  /** The URL of its remote as it is written, and as `insteadOf` rewrites it. */
  readonly remotes: readonly string[];
}

export async function readBranch(named: string | undefined, { git }: ActionContext): Promise<Branch> {
  if (!git.directories) return { name: named, tip: undefined, remotes: [] };
  const ask = async (...args: string[]): Promise<string | undefined> => {
    const { ok, stdout } = await git.run(args);
    return (ok && stdout.trim()) || undefined;
  };
  const local = named ?? (await ask('branch', '--show-current'));
  const ref = `refs/heads/${local}`;
  const tip = local && (await ask('show-ref', '--verify', '--hash', ref));
  const pushed = tip && (await ask('for-each-ref', '--format=%(push:remotename) %(push)', ref));
  const [pushedTo, tracking = ''] = pushed?.split(' ') ?? [];
  const all = (await ask('remote'))?.split('\n') ?? [];
  const remotes = [pushedTo, 'origin', ...all].filter((one) => one && all.includes(one));
  // It may have been pushed to another remote than its usual one.
  const copies = await ask('for-each-ref', '--format=%(refname)', `refs/remotes/*/${local}`);
  const remote = remotes.find((one) => copies?.split('\n').includes(`refs/remotes/${one}/${local}`)) ?? remotes[0];
  if (!remote) return { name: local, tip, remotes: [] };
  const prefix = `refs/remotes/${remote}/`;
  const urls = [await ask('config', `remote.${remote}.url`), await ask('remote', 'get-url', '--', remote)];
  return {
    name: tracking.startsWith(prefix) ? tracking.slice(prefix.length) : local,
    tip,
    remotes: urls.filter((url) => url !== undefined),
  };
}

export function nameOf({ name }: Branch): string {
  if (name) return name;
  throw new FixbookError('no-branch', 'No branch is checked out here, and none is named.', {
    hint: 'Check one out, or give `head`.',
  });
}
