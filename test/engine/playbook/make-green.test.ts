import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runPlaybook } from '../../../runtime/index.js';
import { checkout, repository } from '../../support/project.js';

const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync(join(checkout, 'docs/language.md'), 'utf8'));

async function makeGreen(needed) {
  const project = repository({
    '.fixbook/playbooks/make-green.yaml': example,
    '.fixbook/playbooks/prompts/make-green.md': 'attempt ${{ vars.attempt }}\n',
    '.fixbook/config.yaml': "agent: { use: command, command: [sh, -c, 'cat >> log.txt'] }",
    'log.txt': '',
  });
  const inputs = { test_command: `grep -q 'attempt ${needed}' log.txt` };
  const result = await runPlaybook('make-green', { cwd: project.root, inputs });
  return { ...result, commit: project.git('log', '-1', '--format=%s') };
}

test("the manual's example commits once the tests pass", async () => {
  expect(await makeGreen(2)).toMatchObject({ outcome: 'pass', exit: 0, commit: 'fix: make the tests pass' });
});

test("the manual's example gives up after three attempts", async () => {
  expect(await makeGreen(4)).toMatchObject({ outcome: 'fail', exit: 1, outputs: { attempts: 3 }, commit: 'Start' });
});
