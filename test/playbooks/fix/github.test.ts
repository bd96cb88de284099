import { expect, test } from 'vitest';
import { onGitHub } from '../../plugins/tracker/scripted-trackers.ts';
import { fixbook } from '../../support/cli.ts';
import { repository } from '../../support/project.ts';
import * as h from './harnessed.ts';

test("the bug gets an issue with labels, the feature's issue a comment, and the commit closes the first", async () => {
  const { github, tracker } = await onGitHub();
  github.add({ title: 'Session tokens', body: '' });
  const project = h.harnessed([h.RIGHT], { config: { tracker } });
  expect((await project.fix('feature-001', h.BUG)).json.outputs.issue).toBe(2);

  const [feature, bug] = github.issues;
  expect(bug).toMatchObject({ title: `fix: ${h.BUG}`, labels: ['bugfix', 'claude-harness', 'linked-to:feature-001'] });
  expect(bug.body).toContain('- Feature: #1 - Session tokens\n- Original Branch: `feature/feature-001`');
  expect(feature.comments).toMatchObject([{ body: expect.stringContaining(`Bug fix created: #2 - ${h.BUG}`) }]);
  expect(project.git('log', '-1', '--format=%B')).toMatch(/\n\nFixes #2\nRelated to #1$/);
  expect(project.json(h.ACTIVE).fixes[0].github.issueNumber).toBe(2);
});

test("with GitHub out of reach the commit closes nothing, even by the agent's words, and no stray issue is left", async () => {
  const { tracker, setDown } = await onGitHub();
  setDown(true);
  const project = h.harnessed([{ ...h.RIGHT, reply: { summary: 'Fixes #1' } }], { config: { tracker } });
  expect((await project.fix('feature-001', h.BUG)).json).toMatchObject({
    outcome: 'verified',
    outputs: { issue: null },
  });
  expect(project.git('log', '-1', '--format=%B')).not.toContain('Fixes #');
  expect(project.exists('.fixbook/issues')).toBe(false);
});

test("a run does not go on in another repository, where its issue's number is another issue's", async () => {
  const { github, tracker } = await onGitHub();
  const config = (more) => ({ '.fixbook/config.yaml': JSON.stringify({ tracker: { ...tracker, ...more } }) });
  const project = repository({
    ...config(),
    'track.yaml': `start: file
states:
  file: { do: tracker.create, with: { title: Ours }, next: wait }
  wait: { approve: Close it?, next: close }
  close: { do: tracker.close, with: { id: "\${{ steps.file.id }}" }, next: done }
  done: { outcome: pass }`,
  });
  await fixbook(project, ['run', './track.yaml']);
  for (const other of [{ repository: 'acme/other' }, { use: 'local' }]) {
    project.write(config(other));
    const { json } = await fixbook(project, ['resume', '--approve', '--json']);
    expect(json).toMatchObject({ exit: 2, error: { code: 'changed-tracker' } });
    expect(json.message).toContain(tracker.repository);
  }
  project.write(config());
  expect((await fixbook(project, ['resume', '--approve', '--json'])).json.outcome).toBe('pass');
  expect(github.issues).toMatchObject([{ state: 'closed' }]);
});
