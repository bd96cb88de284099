import { expect, test } from 'vitest';
import { runPlaybook } from '../../../runtime/index.js';
import { projectWith, withStates } from '../../support/playbook.js';

test('a dry run shows the command with its arguments', async () => {
  const install = `{ command: 'npm "$@"', args: [install, mocha], folder: . }`;
  const { root: cwd } = projectWith(withStates(`a: { do: install.run, with: ${install}, next: done }`));
  expect((await runPlaybook('main', { cwd, dryRun: true })).would).toEqual(['run npm install mocha']);
});
