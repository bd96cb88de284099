import { expect, onTestFinished, test, vi } from 'vitest';
import { runPlaybook } from '../../runtime/index.js';
import { projectWith, run, withStates } from '../support/playbook.js';

const echoing = (more) =>
  withStates(`a: { do: shell.run, with: { argv: [echo, seen], ${more} }, say: "\${{ result.stdout }}", next: done }`);

test('a dry run runs a command that only reads, and no other', async () => {
  expect(await run(echoing('read_only: true'), { dryRun: true })).toMatchObject({ said: ['seen'], would: [] });
  for (const more of ['read_only: false', 'writes: []'])
    expect(await run(echoing(more), { dryRun: true })).toMatchObject({ said: [], would: ['run echo seen'] });
});

test('a command cannot both only read and write', async () => {
  expect((await run(echoing('read_only: true, writes: [out]'))).error.code).toBe('bad-input');
});

test('it runs while another run has the work tree', async () => {
  const { root: cwd } = projectWith({
    main: echoing('read_only: true'),
    writer: withStates('a: { do: shell.run, with: { argv: [sleep, "600"] }, next: done }'),
  });
  const stop = new AbortController();
  const onEvent = vi.fn();
  const writer = runPlaybook('writer', { cwd, signal: stop.signal, onEvent });
  await vi.waitFor(() => expect(onEvent).toHaveBeenCalledWith(expect.objectContaining({ type: 'action' })), 60_000);
  const { outcome } = await runPlaybook('main', { cwd });
  stop.abort();
  await writer;
  expect(outcome).toBe('pass');
});

test('many at once raise no warning of a leak', async () => {
  const warnings = [];
  const note = ({ name }) => warnings.push(name);
  process.on('warning', note);
  onTestFinished(() => void process.off('warning', note));
  const { outcome } = await run(
    withStates(
      `a: { do: shell.run, each: [${[...Array(12).keys()]}], parallel: 12, with: { argv: [echo], read_only: true }, next: done }`,
    ),
  );
  expect([outcome, warnings]).toEqual(['pass', []]);
});
