# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: try-old-code
format: 1
internal: true
description: >-
  Finds the tests of a fix that fail without the rest of it. The old code is only ever in a private work tree, so a crash
  cannot leave it among the user's files.

inputs:
  verification: Verification!
  since: string! # A snapshot of the old code.
  change: result<change.behaviour>!

schema:
  vars: { tests: list<TestName> }
  outputs: { tests: list<TestName>!, reason: string! } # The tests, or why there are none.

vars:
  tests: []
  reason: ""

start: begin
states:
  begin:
    next:
      no_runner:
        when: inputs.verification.commands.tests == null
        set: { reason: There is no test command to run the new tests with. }
        to: done
      can_run: { to: try }

  try:
    steps:
      - { name: note_fix, do: git.snapshot }
      - name: cut_fix
        do: git.patch
        with:
          since: ${{ steps.note_fix.id }}
          until: ${{ inputs.since }}
          paths: ${{ inputs.change.code }}
      - name: open
        do: git.worktree
        with:
          ignored: ${{ policyOf('open-worktree').ignored }}
        say: Running the new tests on the old code, in a private copy.
      - name: run_there
        call: run-without-fix
        in: ${{ steps.open.path }}
        with:
          verification: ${{ inputs.verification }}
          undo: ${{ steps.cut_fix.patch }}
          change: ${{ inputs.change }}
        set:
          tests: ${{ result.outputs.tests }}
          reason: ${{ result.outputs.reason }}
    on_error:
      set:
        reason: The tests could not be run on the old code. ${{ error.message }}
    next: discard

  discard:
    if: has(steps.open)
    do: git.discard
    with:
      path: ${{ steps.open.path }}
    next: done

  done:
    outcome: done
    outputs:
      tests: ${{ vars.tests }}
      reason: ${{ vars.reason }}
