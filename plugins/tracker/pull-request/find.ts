import type { ActionContext } from '../../../sdk/index.js';
import { nameOf } from './branch.js';
import { ownMarker, type Where, withHost } from './host.js';

interface Found {
  number: number;
  url: string;
  title: string;
  base: string;
  author: string;
  ours: boolean;
}

export function findPullRequest(where: Where, context: ActionContext): Promise<{ pull_request: Found | null }> {
  return withHost(where, context, async (host, branch) => {
    const pull = (await host.from(nameOf(branch))).find(({ isOpen }) => isOpen);
    if (!pull) return { pull_request: null };
    const { id: number, url, title, base, author } = pull;
    return { pull_request: { number, url, title, base, author, ours: (await ownMarker(host, pull)) !== null } };
  });
}
