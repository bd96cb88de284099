import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Progress } from '../../cli/output/progress.ts';
import { cel, mending, script } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';

const ESCAPE = '\u001b';
const counting = () =>
  mending(null, {
    vars: { left: 2 },
    progress: { errors: cel('vars.left') },
    states: {
      first: { ...script("printf '\\033[2Jloud'"), set: { left: 1 }, say: cel('result.stdout') },
      ask: { approve: 'More?' },
      second: script('true'),
    },
    done: { say: 'Done.' },
  });

test('piped, progress is plain lines on stderr, and its figures carry over a resume', async () => {
  const project = counting();
  expect((await fixbook(project, ['run', 'mend'])).stderr).toMatch(
    /^· Running printf '.033.2Jloud' · [\d.]+s\nloud\nmend: paused \(run \w+\)\n$/,
  );
  const { stdout, stderr } = await fixbook(project, ['resume', '--approve']);
  expect([stdout, stderr]).toEqual(['Done.\n', expect.stringMatching(/^· Running true · errors 1 · /)]);
});

test('NO_COLOR wins over FORCE_COLOR', async () => {
  const stderrWith = async (env) => (await fixbook(counting(), ['run', 'mend'], { env })).stderr;
  expect(await stderrWith({ FORCE_COLOR: '1' })).toContain(`${ESCAPE}[33mpaused`);
  expect(await stderrWith({ FORCE_COLOR: '1', NO_COLOR: '1' })).not.toContain(ESCAPE);
});

test.each([
  [80, 'Waiting for the edit (fix-errors) · round 2 · 1m5s · $0.50'],
  [40, 'Waiting for… · round 2 · 1m5s · $0.50'],
])('on a terminal of %i columns, one line is redrawn and then cleared', (columns, line) => {
  const written = [];
  const stderr = { isTTY: true, columns, write: (text) => written.push(text) };
  vi.spyOn(process, 'stderr', 'get').mockReturnValue(stderr);
  vi.stubEnv('TERM', 'xterm');
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs().restoreAllMocks());

  const progress = new Progress(false);
  progress.onRecord({ type: 'resume', spent: { seconds: 65, usd: 0.5 }, progress: { round: 2, errors: null } });
  progress.onRecord({ type: 'intent', key: '4/2', state: 'edit', doing: 'Waiting for the edit (fix-errors)' });
  vi.advanceTimersByTime(200);
  progress.stop();
  expect(written.every((text) => text.startsWith(`\r${ESCAPE}[2K`) && !text.includes('\n'))).toBe(true);
  expect(written.map((text) => stripVTControlCharacters(text).slice(3))).toEqual([line, line, '']);
});

test('a step whose action says nothing gets a line only when it proves slow', () => {
  const written = [];
  vi.spyOn(process, 'stderr', 'get').mockReturnValue({ write: (text) => written.push(text) });
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());

  const progress = new Progress(false);
  for (const [key, state, milliseconds, playbook = 'mine'] of [
    ['1', 'quick', 1500],
    ['2', 'brief', 1500],
    ['3', 'upload', 60_000],
    ['4/1', 'watch', 3000, 'inspected-edit'],
  ]) {
    progress.onRecord({ type: 'intent', key, playbook, state, action: 'mine.work' });
    vi.advanceTimersByTime(milliseconds);
    progress.onRecord({ type: 'result', key });
  }
  progress.close();
  expect(stripVTControlCharacters(written.join(''))).toBe('· Working on upload · 5.0s\n· Still working · 1m5s\n');
});
