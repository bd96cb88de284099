import { describe } from 'vitest';
import { deathNoted } from '../runtime/small-playbooks.ts';
import { needs } from '../support/tools.ts';
import { aftermathOf, embark, JOURNEYS, recordsOf } from './journeys.ts';
import { chosen, PRELOAD, strikesAt, sweep, wasStruck } from './sweep.ts';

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

/** It takes git with it, as a power cut or a killed container would, so git's locks stay. */
function killInHook(project, strike) {
  const kill =
    '[ -e .git/struck ] || [ -z "$FIXBOOK_PID" ] && exit\n: > .git/struck\nkill -9 $FIXBOOK_PID; sleep 0.1; kill -9 0';
  const [hook, guard] =
    strike === LANDING ? ['reference-transaction', `[ "$PWD" = '${project.root}' ] || exit 0`] : [strike, ''];
  project.write({ [`.git/hooks/${hook}`]: `#!/bin/sh\ntrap '' TERM\n${guard}\n${kill}\n` });
}

async function strikeAndResume(journey, strikes) {
  const project = embark(journey);
  const goOn = (env) => (recordsOf(project).length === 0 ? project.start(env) : project.resume(env));
  const ending = ({ json, stderr }, made) => ({
    made,
    aftermath: { ...aftermathOf(project, json), ...(json.exit > 1 && { said: `${json.message}\n${stderr}` }) },
  });
  for (const [made, { name, order }] of strikes.entries()) {
    if (!order) killInHook(project, name);
    const struck = await goOn({ NODE_OPTIONS: PRELOAD, STRIKE: order });
    if (!(order ? wasStruck(struck.stderr) : struck.exit === null)) return ending(struck, made);
    const records = recordsOf(project);
    const wasWriting = records.some(({ type }) => type === 'tree') && records.at(-1).type !== 'end';
    if (struck.exit === null && wasWriting) await deathNoted(project);
  }
  return ending(await goOn(), strikes.length);
}

describe.each(Object.keys(JOURNEYS))('%s', (name) => {
  const test = needs(...(JOURNEYS[name].needs ?? []));
  test('ends the same when it is killed or interrupted, and resumed', { timeout: 3600_000 }, () =>
    sweep(name, strikesFor, strikeAndResume),
  );
});
