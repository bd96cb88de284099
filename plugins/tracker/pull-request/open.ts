import { createHash } from 'node:crypto';
import { type ActionContext, FixbookError, Secrets } from '../../../sdk/index.js';
import { stepOf } from '../actions.js';
import { marked, unmarked } from '../remote/marker.js';
import { nameOf } from './branch.js';
import { type Host, ownMarker, type PullRequest, type Where, withHost } from './host.js';

interface Proposal extends Where {
  readonly title: string;
  readonly body: string;
  readonly base?: string;
  readonly commit?: string;
  readonly draft: boolean;
}

type Status = 'opened' | 'updated' | 'unchanged' | 'theirs';

export function openPullRequest(
  input: Proposal,
  context: ActionContext,
): Promise<{ status: Status; number: number; url: string }> {
  const step = stepOf(context);
  const secrets = new Secrets();
  const told = (status: Status, { id, url }: PullRequest) => ({ status, number: id, url });
  return withHost(input, context, async (host, branch) => {
    const head = nameOf(branch);
    const all = await host.from(head);
    // Even if it has been merged or closed since this step opened it.
    const arrived = all.find(({ body }) => unmarked(body).marker?.step === step);
    if (arrived) return told('opened', arrived);

    const base = input.base ?? (await host.defaultBranch());
    const open = all.filter(({ isOpen }) => isOpen);
    const existing = open.find((pull) => pull.base === base) ?? open[0];
    if (!existing && head === base) {
      throw new FixbookError('head-is-base', `A pull request cannot lead from ${head} to itself.`, {
        hint: 'Put the work on a branch of its own, or name another base.',
      });
    }
    await requirePushed(host, head, input.commit ?? branch.tip);

    const title = host.fitTitle(secrets.hide(input.title).replace(/\s+/g, ' ').trim());
    const text = await host.fitBody(secrets.hide(input.body));
    if (existing) return told(await update(host, existing, title, text), existing);
    return told(
      'opened',
      await host.create({ title, body: signed(title, text, step), head, base, draft: input.draft }),
    );
  });
}

async function requirePushed(host: Host, head: string, commit: string | undefined): Promise<void> {
  const tip = await host.tipOf(head);
  if (tip !== null && (commit === undefined || commit === tip || (await host.isAncestor(commit, tip)))) return;
  const lack = tip === null ? `has no branch ${head}` : `lacks the commit ${commit?.slice(0, 12)} on ${head}`;
  throw new FixbookError('not-pushed', `${host.repository} ${lack}.`, { hint: 'Push the branch first.' });
}

/** Replaces only what is still as fixbook wrote it. */
async function update(host: Host, pull: PullRequest, title: string, text: string): Promise<Status> {
  const marker = await ownMarker(host, pull);
  if (!marker) return 'theirs';
  const [lastTitle, lastText] = marker.wrote ?? [];
  if (lastTitle === digestOf(title) && lastText === digestOf(text)) return 'unchanged';
  if (lastText !== digestOf(unmarked(pull.body).text)) return 'theirs';
  const body = signed(title, text, marker.step);
  await host.update(pull, lastTitle === digestOf(pull.title) ? { title, body } : { body });
  return 'updated';
}

function signed(title: string, text: string, step: string): string {
  return marked(text, { step, key: null, labels: [], wrote: [title, text].map(digestOf) });
}

/** Saving a text in the browser changes its line ends. */
function digestOf(text: string): string {
  return createHash('sha256').update(text.replaceAll('\r', '').trim()).digest('hex').slice(0, 12);
}
