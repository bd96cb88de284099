import * as fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { restoreSnapshot, takeSnapshot } from '../../../workspace/git/snapshots.js';
import { repository } from '../../support/project.js';
import { placeOf, stateOf } from './workplace.js';

const edit = fc.record({
  parts: fc.array(fc.constantFrom('a', 'b c', '-é\n*'), { minLength: 1, maxLength: 3 }),
  kind: fc.constantFrom('write', 'write', 'link', 'remove'),
  bytes: fc.uint8Array({ maxLength: 4 }),
  mode: fc.constantFrom(0o644, 0o600, 0o755, 0o444, 0o770),
  git: fc.constantFrom(null, null, 'add -A', 'commit -qam x --allow-empty'),
});
const edits = fc.array(edit, { minLength: 1, maxLength: 6 });

function apply(project, { parts, kind, bytes, mode, git }) {
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = project.path(parts.slice(0, depth).join('/'));
    if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) fs.rmSync(folder, { force: true });
    fs.mkdirSync(folder, { recursive: true });
  }
  const file = project.path(parts.join('/'));
  fs.rmSync(file, { recursive: true, force: true });
  if (kind === 'link') fs.symlinkSync('b c', file);
  if (kind === 'write') {
    fs.writeFileSync(file, bytes);
    fs.chmodSync(file, mode);
  }
  // An index that still lists what is now beyond a symlink is more than `commit -a` can take.
  if (git) for (const command of new Set(['add -A', git])) project.git(...command.split(' '));
}

test('after any edits, each snapshot can be restored, in either direction', async () => {
  const property = fc.asyncProperty(edits, edits, async (...rounds) => {
    const project = repository();
    const place = placeOf(project);
    const taken = [];
    for (const round of rounds) {
      for (const one of round) apply(project, one);
      taken.push({ state: stateOf(project), id: await takeSnapshot(place) });
    }
    for (const { id, state } of taken) {
      await restoreSnapshot(place, id);
      expect(stateOf(project)).toEqual(state);
    }
  });
  await fc.assert(property, { seed: 20261, numRuns: 15, endOnFailure: true });
});
