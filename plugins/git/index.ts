import { definePlugin } from '../../engine/actions/define.js';
import { branch } from './actions/branch.js';
import { commit } from './actions/commit.js';
import { diff } from './actions/diff.js';
import { meanwhile } from './actions/meanwhile.js';
import { apply, hunks, patch } from './actions/patch.js';
import { pickaxe } from './actions/pickaxe.js';
import { push } from './actions/push.js';
import { rebase } from './actions/rebase.js';
import { restore } from './actions/restore.js';
import { snapshot } from './actions/snapshot.js';
import { status } from './actions/status.js';
import { discard, keep, land, merge, preview, worktree } from './actions/worktree.js';

export const gitPlugin = definePlugin({
  name: 'git',
  description: "Snapshots, restores and commits that leave the user's own work alone.",
  actions: {
    status,
    snapshot,
    diff,
    meanwhile,
    restore,
    branch,
    commit,
    push,
    rebase,
    hunks,
    patch,
    apply,
    worktree,
    worktree_merge: merge,
    worktree_preview: preview,
    worktree_land: land,
    worktree_keep: keep,
    discard,
    pickaxe,
  },
});
