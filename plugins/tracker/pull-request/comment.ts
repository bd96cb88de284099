import { type ActionContext, FixbookError, Secrets } from '../../../sdk/index.js';
import { stepOf } from '../actions.js';
import { marked, unmarked } from '../remote/marker.js';
import { type Branch, nameOf } from './branch.js';
import { type Host, ownMarker, type PullRequest, type Where, withHost } from './host.js';

interface Comment extends Where {
  readonly body: string;
  readonly key: string;
  readonly number?: number;
  readonly create: boolean;
}

interface Kept {
  status: 'created' | 'updated' | 'unchanged' | 'absent';
  number: number;
  url: string;
}

export function keepComment(input: Comment, context: ActionContext): Promise<Kept> {
  const step = stepOf(context);
  const secrets = new Secrets();
  const key = secrets.hide(input.key);
  return withHost<Kept>(input, context, async (host, branch) => {
    const pull = await pullRequestOf(host, input.number, branch);
    const told = (status: Kept['status'], { url }: { url: string }): Kept => ({ status, number: pull.id, url });
    const text = await host.fitBody(secrets.hide(input.body));
    const comments = await host.comments(pull);
    const arrived = comments.find(({ body }) => unmarked(body).marker?.step === step);
    if (arrived) return told('created', arrived);
    for (const comment of comments) {
      const marker = await ownMarker(host, comment);
      if (marker?.key !== key) continue;
      const body = marked(text, marker);
      if (body.trim() === comment.body.trim()) return told('unchanged', comment);
      await host.updateComment(comment, body);
      return told('updated', comment);
    }
    if (!input.create) return told('absent', pull);
    return told('created', await host.addComment(pull, marked(text, { step, key, labels: [] })));
  });
}

async function pullRequestOf(host: Host, number: number | undefined, branch: Branch): Promise<PullRequest> {
  const pull = number ? await host.numbered(number) : (await host.from(nameOf(branch))).find(({ isOpen }) => isOpen);
  if (pull) return pull;
  const which = number ? `pull request ${number}` : `open pull request from ${branch.name}`;
  throw new FixbookError('no-pull-request', `${host.repository} has no ${which}.`, {
    hint: number ? 'Check the number and the repository.' : "Open one first. For a fork's, give its `number`.",
  });
}
