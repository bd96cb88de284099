# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: commit-bugfix
defaults:
  inputs:
    message: A fix
    since: start
    dirty: []
    edited: [a.js]
    records: [.claude-harness/active.json, .claude-harness/successes.json]
    verification:
      commands: { build: null, tests: npm test, lint: null, typecheck: null, custom: [] }
      test_selection: {}
  policy: { commit_records: true, hook_rewrites: 2 }
  given:
    list_changes: { files: [] }
scenarios:
  build output and the loop state stay out:
    given:
      list_changes:
        files:
          [
            { path: dist/a.js, status: added },
            { path: api.gen.js, status: modified },
            { path: .claude-harness/loops/state.json, status: modified },
          ]
    expect:
      with:
        git.commit:
          { mode: own, paths: [a.js, api.gen.js, .claude-harness/active.json, .claude-harness/successes.json] }

  a record with uncommitted changes stays out, and is named:
    inputs: { dirty: [.claude-harness/active.json] }
    expect:
      with:
        git.commit: { paths: [a.js, .claude-harness/successes.json] }
      outputs: { notes: [{ contains: .claude-harness/active.json }] }

  the records can be left out:
    policy: { commit_records: false }
    expect: { with: { git.commit: { paths: [a.js] } } }

  a fix in a file with uncommitted work stays uncommitted:
    given:
      git.commit: { status: shared, commit: null, detail: Uncommitted work was already in a.js. }
    expect: { outputs: { commit: null, notes: [{ contains: already in a.js }] } }

  what a hook rewrote is verified before it is committed:
    given:
      git.commit: [{ status: rewritten }, { status: committed }]
    expect: { rules: [commit.hook_rewrote_files, test.run, commit.committed] }

  a rewrite that breaks the fix is undone:
    given:
      git.commit: { status: rewritten }
      test.run: { passed: false, failures: 1 }
    expect: { outputs: { commit: null }, rules: [verify_again.hook_broke_it, undo_hook] }
    safety: { outputs: { commit: null } }

  a hook that rewrites for ever is given up on:
    given:
      git.commit: { status: rewritten }
    expect: { calls: { git.commit: 3, undo_hook: 1 } }

  what git says of a commit that it made is passed on:
    given:
      git.commit: { status: committed, detail: b.js is ignored. }
    expect: { outputs: { notes: [b.js is ignored.] } }
