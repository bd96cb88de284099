// What the `pull_request` actions ask of the tracker that hosts the code. It is not offered to plugins yet.
import type { ActionContext } from '../engine/actions/action-context.js';
import type { FixbookError } from '../engine/errors/fixbook-error.js';
import type { Setback } from './tracker.js';

declare module './tracker.js' {
  interface Tracker {
    /** @internal Called for each step, whatever `tracker.use` says. `settings` is the config's `tracker`. */
    pullRequests?(
      context: ActionContext,
      settings: { readonly repository?: string; readonly base_url?: string; readonly timeoutMs: number },
      /** The repository that a playbook names, by its name or URL, and the URLs of the branch's remote. */
      place: { readonly named: string | undefined; readonly remotes: readonly string[] },
    ): Promise<PullRequestHost>;
  }
}

interface Post {
  /** The number of a pull request, or the id of a comment. */
  readonly id: number;
  readonly url: string;
  readonly body: string;
  readonly author: string;
}

interface PullRequest extends Post {
  readonly title: string;
  readonly base: string;
  readonly isOpen: boolean;
}

interface ReviewThread {
  /** The same for as long as the thread exists. */
  readonly id: string;
  /** From the top of the repository. */
  readonly path: string;
  /** In the pull request's newest commit. Both are 0 for a whole file, and for lines that are changed or gone. */
  readonly firstLine: number;
  readonly lastLine: number;
  /** The part of the diff that it was written on. */
  readonly hunk: string;
  readonly comments: readonly (Omit<Post, 'id'> & { readonly association: string })[];
}

/** The plain operations on one repository. None of them need be safe to repeat, and any may throw a `Setback`. */
interface PullRequestHost {
  readonly repository: string;
  /** The `author` of what the token writes. */
  self(): Promise<string>;
  defaultBranch(): Promise<string>;
  /** Null when there is no such branch. */
  tipOf(branch: string): Promise<string | null>;
  isAncestor(commit: string, of: string): Promise<boolean>;
  /** Those from a branch of this repository, open or not, newest first. */
  from(branch: string): Promise<PullRequest[]>;
  numbered(id: number): Promise<PullRequest | null>;
  create(draft: { title: string; body: string; head: string; base: string; draft: boolean }): Promise<PullRequest>;
  update(pull: PullRequest, text: { title?: string; body: string }): Promise<void>;
  /** Oldest first. */
  comments(pull: PullRequest): Promise<Post[]>;
  addComment(pull: PullRequest, body: string): Promise<Post>;
  updateComment(comment: Post, body: string): Promise<void>;
  /** The unresolved ones, and the pull request's newest commit. Null when there is no such pull request. */
  reviewThreads(id: number): Promise<{ branch: string; commit: string; threads: ReviewThread[] } | null>;
  /** Text as it can be sent: short enough to take a marker, and notifying nobody. */
  fitTitle(title: string): string;
  fitBody(markdown: string): Promise<string>;
  /** What to tell the user, with the remedy, when trying again has not helped. */
  explain(setback: Setback): FixbookError;
}
