import { join, posix } from 'node:path';
import { type ActionContext, disk, FixbookError, plainText } from '../../../sdk/index.js';
import { withHost } from './host.js';

export async function readThreads(
  { number, repository }: { number: number; repository?: string },
  context: ActionContext,
) {
  const review = await withHost({ repository }, context, async (host) => {
    const found = await host.reviewThreads(number);
    if (found) return { ...found, repository: host.repository };
    throw new FixbookError('no-pull-request', `${host.repository} has no pull request ${number}.`, {
      hint: 'Check the number, or name the repository that it was opened in.',
    });
  });
  const { git, root } = context;
  const folder = git.directories ? (await git.run(['rev-parse', '--show-prefix'])).stdout.trim() : '';
  const isCommit = git.directories && /^[0-9a-f]+$/.test(review.commit);
  return {
    repository: review.repository,
    branch: plainText(review.branch),
    checked_out: !!isCommit && (await git.run(['merge-base', '--is-ancestor', review.commit, 'HEAD'])).ok,
    threads: review.threads.map((thread) => {
      const path = posix.relative(`/${folder}`, `/${thread.path}`);
      return {
        id: thread.id,
        path,
        exists: !path.startsWith('../') && disk.isFile(join(root, path)),
        line_start: thread.firstLine,
        line_end: thread.lastLine,
        hunk: plainText(thread.hunk),
        comments: thread.comments.map((comment) => ({ ...comment, body: plainText(comment.body).trim() })),
      };
    }),
  };
}
