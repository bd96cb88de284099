// Each run has a mount namespace of its own, in which the project is on a small or a read-only file system.
import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect } from 'vitest';
import { checkout, folder } from '../support/project.ts';
import { needsSystem } from '../support/tools.ts';
import { aftermathOf, embark, JOURNEYS } from './journeys.ts';
import { chosen, PRELOAD, strikesAt, sweep } from './sweep.ts';

const UNSHARE = [...(process.getuid?.() === 0 ? [] : ['--map-root-user']), '--mount', 'sh', '-c'];
const canMount = spawnSync('unshare', [...UNSHARE, 'mount -t tmpfs tmpfs /mnt']).status === 0;

const FULL = `
cp -a . "$OUT/before" && mount -t tmpfs -o size=16m tmpfs "$ROOT" && cd "$ROOT" && cp -a "$OUT/before/." . || exit
NODE_OPTIONS=$PRELOAD fixbook "$@" > "$OUT/first.json" 2> "$OUT/first.log"
rm .git/filler
sleep 0.1
fixbook resume --json > "$OUT/second.json"
cp -a . "$OUT/after" && cd / && umount "$ROOT" && rm -r "$ROOT" && mv "$OUT/after" "$ROOT"`;

const READ_ONLY = `
mount --bind "$ROOT" "$ROOT" && mount -o remount,bind,ro "$ROOT" && cd "$ROOT" || exit
fixbook "$@" > "$OUT/first.json" 2> "$OUT/first.log" || :`;

async function mounted(project, script, more = {}) {
  const out = folder();
  const places = { ROOT: project.root, OUT: out.root, NODE: process.execPath, BIN: join(checkout, 'bin/run.js') };
  await promisify(execFile)(
    'unshare',
    [...UNSHARE, `fixbook() { "$NODE" "$BIN" "$@"; }${script}`, 'sh', ...project.command],
    {
      cwd: project.root,
      env: { ...process.env, ...project.env, ...places, ...more },
    },
  );
  expect(out.read('first.log')).not.toMatch(/^\s+at /m);
  return (name) => JSON.parse(out.read(`${name}.json`));
}

async function fillAndResume(name, strike) {
  const project = embark(name);
  const result = await mounted(project, FULL, { PRELOAD: PRELOAD.NODE_OPTIONS, STRIKE: strike });
  const [first, second] = [result('first'), result('second')];
  if (first.outcome !== JOURNEYS[name].outcome)
    expect(`${first.message} ${first.error?.hint}`).toContain('disk is full');
  return { ...aftermathOf(project, second), ...(second.exit > 1 && { said: second.message }) };
}

describe.each(Object.keys(JOURNEYS))('%s', (name) => {
  const test = needsSystem(
    canMount ? undefined : 'a mount namespace (Linux, unshare)',
    ...(JOURNEYS[name].needs ?? []),
  );

  test('stops on a full disk, and ends the same once there is room', { timeout: 3600_000 }, () =>
    sweep(name, (records) => chosen(strikesAt(records, 'FULL after', /intent/), 1), fillAndResume),
  );

  test('says that a read-only project cannot be written', async () => {
    const result = await mounted(embark(name), READ_ONLY);
    expect(result('first')).toMatchObject({ exit: 2, error: { hint: expect.stringContaining('read-only') } });
  });
});
