import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runPlaybook } from '../../runtime/index.ts';
import { RunStore } from '../../runtime/runs/run-store.ts';
import { repository } from '../support/project.ts';
import { straight, write } from './small-playbooks.ts';

test('a read-only run waits for no writer, is refused every write, and leaves no record', async () => {
  const look = { do: 'file.exists', with: { path: 'a' } };
  const project = repository({ ...straight('look', { look }), ...straight('edit', { look, save: write('a', 'new') }) });
  const store = new RunStore(project.root);
  const writer = store.writerLock.take({ run: 'other', playbook: 'other', mark: 'other' });
  const options = { cwd: project.root, readOnly: true };
  expect(await runPlaybook('look', options)).toMatchObject({ exit: 0, run: null });
  expect(await runPlaybook('edit', options)).toMatchObject({ exit: 2, error: { code: 'read-only' } });
  writer.release();
  expect([project.exists('a'), readdirSync(`${store.directory}/runs`)]).toEqual([false, []]);
});
