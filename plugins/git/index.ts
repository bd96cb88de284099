import { definePlugin } from '../../sdk/index.js';
import { base } from './base.js';
import { branch } from './branch.js';
import { commit } from './commit.js';
import { diff } from './diff.js';
import { meanwhile } from './meanwhile.js';
import { apply, hunks, patch } from './patch.js';
import { pickaxe } from './pickaxe.js';
import { push } from './push.js';
import { rebase } from './rebase.js';
import { restore } from './restore.js';
import { snapshot } from './snapshot.js';
import { status } from './status.js';
import { discard, keep, land, merge, preview, rewind, worktree } from './worktree.js';

export const gitPlugin = definePlugin({
  name: 'git',
  description: "Snapshots, restores and commits that leave the user's own work alone.",
  actions: {
    status,
    snapshot,
    base,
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
    worktree_rewind: rewind,
    worktree_merge: merge,
    worktree_preview: preview,
    worktree_land: land,
    worktree_keep: keep,
    discard,
    pickaxe,
  },
});
