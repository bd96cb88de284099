import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runPlaybook } from '../../runtime/index.ts';
import { runFile } from '../runtime/small-playbooks.ts';
import { repository } from '../support/project.ts';

const PLAYBOOK = `description: Runs the tests before and after a change.
start: before
states:
  before: { do: check.run, with: { sources: [node --test] }, next: spoil }
  spoil: { do: file.write, with: { path: answer.txt, content: wrong }, next: after }
  after: { do: check.run, with: { sources: [node --test] }, next: compare }
  compare:
    do: test.compare
    with:
      before: \${{ steps.before.jobs.map(job, job.test_record) }}
      after: \${{ steps.after.jobs.map(job, job.test_record) }}
    next: attach
  attach:
    do: file.attach
    with: { name: broken.txt, content: "\${{ steps.compare.broken[0].name }}", hide_secrets: true }
    next: done
  done: { outcome: done, outputs: { broken: "\${{ steps.compare.broken }}" } }
`;

test('records of tests and attachments hide a secret, and the run still sees it', async () => {
  vi.stubEnv('SHOP_PASSWORD', 'open-sesame-42');
  onTestFinished(() => void vi.unstubAllEnvs());
  const project = repository({
    'compare.yaml': PLAYBOOK,
    'answer.txt': 'right',
    'login.test.js': `require('node:test')('logs in with ' + process.env.SHOP_PASSWORD, () =>
      require('node:assert').equal(require('node:fs').readFileSync('answer.txt', 'utf8'), 'right'));`,
  });
  const { outputs, message } = await runPlaybook('./compare.yaml', { cwd: project.root });
  expect(outputs.broken, message).toMatchObject([{ name: 'logs in with open-sesame-42' }]);
  for (const folder of ['tests', 'attached'].map((name) => runFile(project, name))) {
    const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
    expect(stored.join()).toContain('logs in with ⟦redacted $SHOP_PASSWORD⟧');
    expect(stored.join()).not.toContain('sesame');
  }
});
