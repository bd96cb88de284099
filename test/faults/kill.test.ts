import { describe, expect } from 'vitest';
import { deathNoted } from '../runtime/small-playbooks.ts';
import { needs } from '../support/tools.ts';
import { aftermathOf, embark, JOURNEYS, recordsOf } from './journeys.ts';
import { chosen, PRELOAD, strikesAt, sweep } from './sweep.ts';

const HOOKS = ['pre-commit', 'commit-msg', 'reference-transaction', 'post-commit'];

/** The hook that kills, but only in the user's own repository: there a private tree's commit is being landed. */
const LANDING = 'landing';

function strikesFor(records, commits) {
  // An effect comes between two records, so after an intent or a note the files differ from those before the next.
  const kills = [...strikesAt(records, 'SIGKILL torn', /./), ...strikesAt(records, 'SIGKILL after', /intent|note|end/)];
  const signals = strikesAt(records, 'after', /intent/).map((strike, n) => `${n % 2 ? 'SIGINT' : 'SIGTERM'} ${strike}`);
  return [
    ...chosen(kills, 2),
    ...chosen(signals, 1),
    ...(commits ? chosen(HOOKS, 1) : []),
    ...(records[0].worktree ? chosen([LANDING], 1) : []),
  ];
}

async function strikeAndResume(name, strike) {
  const project = embark(name);
  const isByHook = HOOKS.includes(strike) || strike === LANDING;
  if (isByHook) {
    // It takes git with it, as a power cut or a killed container would, so git's locks stay.
    const kill =
      '[ -e .git/struck ] || [ -z "$FIXBOOK_PID" ] && exit\n: > .git/struck\nkill -9 $FIXBOOK_PID; sleep 0.1; kill -9 0';
    const [hook, guard] =
      strike === LANDING ? ['reference-transaction', `[ "$PWD" = '${project.root}' ] || exit 0`] : [strike, ''];
    project.write({ [`.git/hooks/${hook}`]: `#!/bin/sh\ntrap '' TERM\n${guard}\n${kill}\n` });
  }
  const struck = await project.start({ ...PRELOAD, STRIKE: strike });
  const records = recordsOf(project);
  if (isByHook) expect(struck.exit).toBeNull();
  if (records.length === 0) return aftermathOf(project, (await project.start()).json);
  const wasWriting = records.some(({ type }) => type === 'tree') && records.at(-1).type !== 'end';
  if (struck.exit === null && wasWriting) await deathNoted(project);
  const { json, stderr } = await project.resume();
  return { ...aftermathOf(project, json), ...(json.exit > 1 && { said: `${json.message}\n${stderr}` }) };
}

describe.each(Object.keys(JOURNEYS))('%s', (name) => {
  const test = needs(...(JOURNEYS[name].needs ?? []));
  test('ends the same when it is killed or interrupted, and resumed', { timeout: 3600_000 }, () =>
    sweep(name, strikesFor, strikeAndResume),
  );
});
