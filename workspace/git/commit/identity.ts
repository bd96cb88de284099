import type { Repository } from '../work-tree.js';

export async function hasIdentity({ git }: Pick<Repository, 'git'>): Promise<boolean> {
  const answers = await Promise.all(
    ['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT'].map((name) => git.attempt(['var', name])),
  );
  return answers.every(({ ok }) => ok);
}
