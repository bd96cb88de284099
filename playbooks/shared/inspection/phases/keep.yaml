# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  installed: [] # The lock files that installing changed.

schema:
  vars: { installed: list<string> }

states:
  # An agent that ran `git add` has mixed its edits with what the user had staged.
  check_staging:
    next:
      staged: { when: steps.inspect.index_changed, to: unstage }
      untouched: { to: sync }

  unstage:
    do: git.restore
    with:
      snapshot: ${{ vars.snapshot }}
      files: false
    next: sync

  sync:
    call: sync-installed
    with:
      since: ${{ vars.snapshot }}
    next:
      agrees:
        when: result.outcome == 'agrees'
        set:
          installed: ${{ result.outputs.files }}
        to: accepted
      not_installable:
        set:
          verdict: reject
          rule: not_installable
          reason: ${{ result.outputs.reason }}
        to: restore_failed
