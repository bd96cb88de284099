import { type ActionContext, FixbookError, Setback, type Tracker, toMilliseconds } from '../../../sdk/index.js';
import { type Marker, unmarked } from '../remote/marker.js';
import { persist } from '../remote/persist.js';
import { trackerSettings } from '../settings.js';
import { type Branch, readBranch } from './branch.js';

export type Host = Awaited<ReturnType<NonNullable<Tracker['pullRequests']>>>;
export type PullRequest = Awaited<ReturnType<Host['create']>>;

export interface Where {
  readonly repository?: string;
  readonly head?: string;
}

/** Does `work` with the repository's host. It may be repeated, so it must look before it writes. */
export async function withHost<Result>(
  { repository, head }: Where,
  context: ActionContext,
  work: (host: Host, branch: Branch) => Promise<Result>,
): Promise<Result> {
  const connect = context.provided.trackers.find(({ pullRequests }) => pullRequests)?.pullRequests;
  if (!connect) {
    throw new FixbookError('no-host', 'A plugin has replaced the `github` tracker, which pull requests go through.', {
      hint: "Give the plugin's tracker another name.",
    });
  }
  const settings = context.settings(trackerSettings);
  const branch = await readBranch(head, context);
  const place = { named: repository, remotes: branch.remotes };
  const host = await connect(context, { ...settings, timeoutMs: toMilliseconds(settings.timeout) }, place);
  return persist(() => work(host, branch), toMilliseconds(settings.max_wait), context.signal).catch(
    (error: unknown) => {
      throw error instanceof Setback ? host.explain(error) : error;
    },
  );
}

/** The marker of a post that fixbook wrote with this token. Anyone can copy a marker, and a reply may quote one. */
export async function ownMarker(
  host: Host,
  { body, author }: { body: string; author: string },
): Promise<Marker | null> {
  const { marker } = unmarked(body.replace(/^\s*>.*$/gm, ''));
  return marker && author === (await host.self()) ? marker : null;
}
