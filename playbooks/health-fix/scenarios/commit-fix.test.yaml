# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: commit-fix
defaults:
  inputs:
    message: A fix
    since: start
    edited: [src/new.ts]
    measurement: { sources: [tsc], all: [], hiding: [], only: null, rank: [0, 0, 0] }
  policy: { hook_rewrites: 2 }
scenarios:
  what the fix did not change is not committed:
    given:
      git.diff:
        files: [{ path: src/a.ts, status: modified }, { path: src/new.ts, status: added }, { path: dist/a.js, status: added }]
      git.status: { dirty: [src/a.ts, src/new.ts] }
    expect:
      says: src/a.ts
      with:
        git.commit: { paths: [src/new.ts] }

  a hook that refuses is reported, and the work is kept:
    given:
      git.commit: { status: refused, commit: null, detail: The hook said no. }
    expect:
      outputs: { commit: null, notes: [{ contains: The hook said no. }] }
      never: [git.restore, git.push]

  what a hook rewrote is measured before it is committed:
    given:
      git.commit: [{ status: rewritten }, { status: committed }]
    expect: { rules: [commit.hook_rewrote_files, check.run, commit.committed] }

  a rewrite that breaks the checks is undone:
    given:
      git.commit: { status: rewritten }
      check.run: { diagnostics: 1 }
    expect: { outputs: { commit: null }, rules: [measure_after_hook.hook_broke_it, undo_hook] }
    safety: { outputs: { commit: null } }

  a hook that rewrites for ever is given up on:
    given:
      git.commit: { status: rewritten }
    expect: { calls: { git.commit: 3, undo_hook: 1 } }

  a rejected push is rebased, measured and pushed:
    inputs: { push: true }
    given:
      git.push: [{ status: rejected }, { status: pushed }]
    expect: { rules: [push.remote_is_ahead, rebase.rebased, check.run, push.pushed] }

  it rebases only once:
    inputs: { push: true }
    given:
      git.push: { status: rejected }
    expect: { calls: { git.push: 2, git.rebase: 1 }, rules: push.not_pushed }

  a conflict is reported:
    inputs: { push: true }
    given:
      git.push: { status: rejected }
      git.rebase: { status: conflict, detail: a.ts conflicts. }
    expect: { calls: { git.push: 1 }, outputs: { notes: [{ contains: Committed }, { contains: a.ts conflicts. }] } }

  errors that the rebase brought are not pushed:
    inputs: { push: true }
    given:
      git.push: { status: rejected }
      check.run: { diagnostics: 2 }
    expect: { calls: { git.push: 1 }, outputs: { measurement: { rank: [0, 2, 2] } } }
