import { relative } from 'node:path';
import { box } from '../../engine/expressions/box.js';
import { truncate } from '../../engine/expressions/text-functions.js';
import type { Loop } from '../../plugins/harness/fact-schemas.js';
import { HarnessFolder } from '../../plugins/harness/harness-folder.js';
import { readLoops } from '../../plugins/harness/loop-state.js';
import { RunStore } from '../../runtime/runs/run-store.js';
import { Files } from '../../sdk/context/files.js';
import { foldersUpToRepository } from '../../sdk/setup/locate-tool.js';

const LONGEST_APPROACH = 100;

/** The box for the fixes that are under way in this folder or one above it, or nothing. */
export function sessionStart(root: string): string {
  for (const folder of foldersUpToRepository(root)) {
    const store = new RunStore(folder);
    const places = [HarnessFolder.of(new Files(folder)), HarnessFolder.inStore(store.directory, folder)];
    const loops = places.flatMap(readLoops).filter(({ feature }) => feature !== '');
    if (loops.length === 0) continue;
    const sections = loops
      .filter((loop) => loop === loops.find(({ feature }) => feature === loop.feature))
      .filter(({ type, status }) => type === 'fix' && status === 'in_progress')
      .map((loop) => describe(loop, nextStep(loop, store, folder, root)));
    return sections.length > 0 ? box(sections) : '';
  }
  return '';
}

function describe({ feature, linked_to, attempt, max_attempts, history }: Loop, next: string): string {
  const last = history.at(-1);
  const lines = [
    `🔧 ACTIVE FIX: ${feature} (attempt ${attempt}/${max_attempts})`,
    `   Linked to: ${linked_to}`,
    last && `   Last: "${truncate(last.approach, LONGEST_APPROACH)}" → ${last.result}`,
    `   ${next}`,
  ];
  return lines.flatMap((line) => line?.replaceAll('\n', ' ') ?? []).join('\n');
}

/** Only its own run can go on with an edit that is in the tree. A new one would take that for the user's work. */
function nextStep(loop: Loop, store: RunStore, folder: string, here: string): string {
  // A loop that an earlier release began does not name its run.
  const run = store
    .list()
    .find(({ id, header, root }) => (loop.run ? id === loop.run : header.playbook === 'fix' && root === folder));
  const status = run?.state().status;
  if (status === 'running') return `Running now, as run ${run?.id}`;
  if (status === 'paused' || status === 'interrupted') return `Resume: fixbook resume ${run?.id}`;
  return `Resume: fixbook run fix ${loop.feature}${folder === here ? '' : ` -C ${relative(here, folder)}`}`;
}
