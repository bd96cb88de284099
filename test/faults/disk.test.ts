// Each run has a mount namespace of its own, in which the project is on a small or a read-only file system.
import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect } from 'vitest';
import { checkout, folder } from '../support/project.ts';
import { needsSystem } from '../support/tools.ts';
import { aftermathOf, embark, JOURNEYS } from './journeys.ts';
import { chosen, PRELOAD, strikesAt, sweep, wasStruck } from './sweep.ts';

const UNSHARE = [...(process.getuid?.() === 0 ? [] : ['--map-root-user']), '--mount', 'sh', '-c'];
const canMount = spawnSync('unshare', [...UNSHARE, 'mount -t tmpfs tmpfs /mnt']).status === 0;

const FULL = `
cp -a . "$OUT/before" && mount -t tmpfs -o size=16m tmpfs "$ROOT" && cd "$ROOT" && cp -a "$OUT/before/." . || exit
n=0
printf '%s\\n' "$ORDERS" | while read -r order; do
  STRIKE=$order NODE_OPTIONS=$PRELOAD fixbook "$@" > "$OUT/$n.json" 2> "$OUT/$n.log" < /dev/null
  rm -f .git/filler
  sleep 0.1
  set -- resume --json
  n=$((n + 1))
done
fixbook resume --json > "$OUT/last.json" 2> "$OUT/last.log"
cp -a . "$OUT/after" && cd / && umount "$ROOT" && rm -r "$ROOT" && mv "$OUT/after" "$ROOT"`;

const READ_ONLY = `
mount --bind "$ROOT" "$ROOT" && mount -o remount,bind,ro "$ROOT" && cd "$ROOT" || exit
fixbook "$@" > "$OUT/last.json" 2> "$OUT/last.log" || :`;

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
  return (name) => {
    const log = out.read(`${name}.log`);
    expect(log).not.toMatch(/^\s+at /m);
    return { log, json: JSON.parse(out.read(`${name}.json`)) };
  };
}

async function fillAndResume(name, strikes) {
  const project = embark(name);
  const result = await mounted(project, FULL, { PRELOAD, ORDERS: strikes.map(({ order }) => order).join('\n') });
  const stops = strikes.map((_, at) => result(at));
  for (const { json } of stops.filter(({ json }) => json.outcome !== JOURNEYS[name].outcome))
    expect(`${json.message} ${json.error?.hint}`).toContain('disk is full');
  const { json } = result('last');
  return {
    made: stops.filter(({ log }) => wasStruck(log)).length,
    aftermath: { ...aftermathOf(project, json), ...(json.exit > 1 && { said: json.message }) },
  };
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
    expect(result('last').json).toMatchObject({ exit: 2, error: { hint: expect.stringContaining('read-only') } });
  });
});
