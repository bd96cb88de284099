import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { repository } from '../support/project.ts';
import { straight } from './small-playbooks.ts';

const PLUGIN = `
import { defineAction, definePlugin, Pause } from 'fixbook/plugin';
const any = { type: 'object' };
const action = (more) => defineAction({ description: '', input: any, output: any, standIn: {}, ...more });
export default definePlugin({
  name: 'own',
  actions: {
    look: action({ effect: 'read', run: () => ({}), recall: ({ input }) => ({ read: [input.at] }) }),
    post: action({ effect: 'write', run: () => ({ id: 7 }) }),
    wait: action({ effect: 'read', run(_, { resumedAfter }) { if (!resumedAfter) throw new Pause('wait', 'Wait.'); } }),
  },
  async undo({ steps }, { notify }) {
    for (const { action, result } of steps) if (action === 'post') notify('Took back post ' + result.id + '.');
  },
});
`;

test("resume and undo ask a user's plugin what its steps meant", async () => {
  const project = repository({
    ...straight('own', {
      look: { do: 'own.look', with: { at: 'read.txt' } },
      post: { do: 'own.post' },
      wait: { do: 'own.wait' },
    }),
    '.fixbook/config.yaml': 'plugins: [./own.mjs]',
    'own.mjs': PLUGIN,
  });
  expect((await fixbook(project, ['run', 'own'])).exit).toBe(3);
  project.write({ 'read.txt': 'new', 'other.txt': 'new' });
  expect((await fixbook(project, ['resume', 'last', '--json'])).json.outputs).toEqual({
    reason: 'changed-files',
    paths: ['read.txt'],
  });
  expect((await fixbook(project, ['undo', 'last'])).stdout).toContain('Took back post 7.');
});
