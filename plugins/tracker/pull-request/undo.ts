import { type ActionContext, type PastStep, textAt } from '../../../sdk/index.js';

const STAYS: Readonly<Record<string, string>> = {
  'open opened': 'Its pull request is not closed, and the branch stays pushed',
  'open updated': 'The pull request keeps the text that the run gave it',
  'comment created': 'Its comment is not deleted',
  'comment updated': 'The comment keeps the text that the run gave it',
};

/** People may have read it or built on it, so nothing that was posted is taken back. */
export function tellWhatStays(steps: readonly PastStep[], { notify }: ActionContext): void {
  const lines = steps.flatMap(({ action, result }) => {
    if (action !== 'open' && action !== 'comment') return [];
    if (result === undefined)
      return 'A pull request or a comment that it may have sent before it stopped stays on GitHub.';
    const stays = STAYS[`${action} ${textAt(result, 'status')}`];
    return stays ? `${stays}: ${textAt(result, 'url')}` : [];
  });
  for (const line of new Set(lines)) notify(line);
}
