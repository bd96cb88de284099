import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resumeRun, runPlaybook } from '../../../runtime/index.js';
import { RunStore } from '../../../runtime/runs/run-store.js';
import { undoRun } from '../../../runtime/runs/undo-run.js';
import { cel, edit, mending } from '../../runtime/small-playbooks.js';
import { onBeads, onGitHub } from './scripted-trackers.js';

const BLOCKER = '.fixbook/issues/blocker.md';
const NOTE = '---\ntitle: Blocked\n---\n\nMy own note.\n';
const track = { do: 'tracker.create', with: { title: 'Tracking', key: 'tracking' } };
const claim = { do: 'tracker.claim', with: { id: cel('steps.track.id') } };
const close = { do: 'tracker.close', with: { id: cel('steps.track.id') } };
const manual = { agent: { use: 'manual' } };

const start = ({ root }) => runPlaybook('mend', { cwd: root });
const undo = ({ root }, { run }) => undoRun(new RunStore(root).find(run), { notify() {} }, async () => false);
const open = (project) => readdirSync(project.path('.fixbook/issues')).map((name) => name.split(/[-.]/)[0]);

test('undo closes the issue that a run filed and claimed, and no other', async () => {
  const blocker = { do: 'tracker.create', with: { title: 'Blocker', key: 'blocker' } };
  const project = mending(null, { states: { track, claim, blocker, edit }, config: manual });
  const [first, second] = [await start(project), await start(project)];
  await undo(project, second);
  expect(open(project)).toEqual(['blocker', 'tracking']);
  expect((await undo(project, first)).message).toMatch(/Closed its issue tracking-/);
  expect(open(project)).toEqual(['blocker']);
});

test.each([
  ['github', onGitHub],
  ['beads', onBeads],
])('undo closes it in %s too', async (use, serve) => {
  const { stored, github } = await serve();
  const tracker = github ? { use, repository: 'acme/shop', base_url: github.url } : { use };
  const project = mending(null, { states: { track, claim, edit }, config: { ...manual, tracker } });
  const paused = await start(project);
  expect(stored()).toMatchObject([{ open: true }]);
  await undo(project, paused);
  expect(stored()).toMatchObject([{ open: false }]);
});

test('a broken config does not stop an undo, which says what it left', async () => {
  const project = mending(null, { states: { track, claim, edit }, config: manual });
  const paused = await start(project);
  project.write({ '.fixbook/config.yaml': 'tracker: { use: nothing }' });
  expect(await undo(project, paused)).toMatchObject({
    undone: true,
    message: expect.stringMatching(/"tracker" is not undone: .*config.yaml/),
  });
  expect(open(project)).toEqual(['tracking']);
});

test("issues outlive an agent's git clean, and what is written during its turn stays", async () => {
  const shell = 'git clean -fdxq; mkdir -p .fixbook/issues; echo new > .fixbook/issues/README.md';
  const project = mending([{ shell }], { states: { track, claim, edit, close } });
  project.write({ [BLOCKER]: NOTE, '.fixbook/issues/README.md': 'old\n' });
  expect(await start(project)).toMatchObject({ exit: 0 });
  expect([project.read(BLOCKER), project.read('.fixbook/issues/README.md')]).toEqual([NOTE, 'new\n']);
  expect(open(project).sort()).toEqual(['README', 'blocker']);
});

test.each([
  ['resume', (project, { run }) => resumeRun(run, { cwd: project.root })],
  ['undo', undo],
])("%s brings back what a manual agent's git clean took", async (_, goOn) => {
  const project = mending(null, { states: { edit }, config: manual });
  project.write({ [BLOCKER]: NOTE });
  const paused = await start(project);
  project.git('clean', '-fdq');
  await goOn(project, paused);
  expect(project.read(BLOCKER)).toBe(NOTE);
});
