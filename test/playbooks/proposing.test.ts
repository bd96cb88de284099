import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { loopbackGitHub, WORKFLOW } from '../support/github.ts';
import { folder, repository } from '../support/project.ts';

test('a job with no project opens a pull request and keeps a comment from a file, and undo says that they stay', async () => {
  const github = await loopbackGitHub({ user: WORKFLOW });
  const project = repository();
  github.host(project);
  project.git('commit', '--quiet', '--allow-empty', '--message', 'Fix');
  project.git('push', '--quiet', 'origin', 'HEAD:refs/heads/fix');
  const job = folder({ 'report.md': 'It *fails*.\n' });
  const env = { ...github.env, GITHUB_REPOSITORY: '' };
  const run = (...args) => fixbook(job, ['run', ...args, '--repository', 'acme/shop', '--body', 'report.md'], { env });

  const opening = ['open-pull-request', '--title', 'Fix it', '--head', 'fix'];
  const dry = await run(...opening, '--dry-run');
  expect(dry.stdout + dry.stderr).toContain('open or update the pull request "Fix it" from fix in acme/shop');
  expect(github.requests).toEqual([]);
  const { json } = await run(...opening, '--json');
  expect(json).toMatchObject({ outcome: 'opened', outputs: { url: github.pulls[0].html_url, number: 1 } });
  const undone = await fixbook(job, ['undo', json.run], { env });
  expect(undone.stdout).toContain(`is not closed, and the branch stays pushed: ${github.pulls[0].html_url}`);

  await run('comment-on-pull-request', '--number', '1');
  job.write({ 'report.md': 'It passes.\n' });
  expect((await run('comment-on-pull-request', '--head', 'fix', '--only-update')).exit).toBe(0);
  expect(github.pulls).toMatchObject([{ state: 'open', comments: [{ body: expect.stringMatching(/^It passes/) }] }]);
});
