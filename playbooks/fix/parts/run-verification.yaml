# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: run-verification
format: 1
internal: true
description: Runs every verification command. Each must pass, or fail only as it did before the edit.

inputs:
  verification: { type: Verification, required: true, description: What inherit-verification gave. }
  edited: { type: list<string>, default: [], description: The files of the fix. }
  tests_before:
    type: list<string>
    default: []
    description: What test.record gave before the edit. Those tests must still run.
  before: { type: list<CheckOutcome>, default: [], description: The checks before the edit. Their errors are not the edit's. }
  since: { type: string, description: "A snapshot of the code before the edit. With it, proof of the fix is looked for." }
  bug: { type: string, default: "", description: What is wrong. }

schema:
  vars: { changes: list<list<string>> }
  outputs:
    snapshot: string
    results: CheckResults
    errors: list<string>
    tags: list<string>
    still_failing: list<CheckOutcome>
    proof: Proof?
    root_cause: string? # These two only when the edit brought no new error, and will not do all the same.
    prevention: string?

vars:
  is_repeat: false
  changes: [] # By others, one list for each time that they made the commands run again.

templates:
  slots: { value: [build, tests, lint, typecheck] }
  checks: >-
    ${{ cel.bind(commands, inputs.verification.commands,
        templates.slots.map(slot, commands[slot] != null, {'slot': slot, 'command': commands[slot]})
        + commands.custom.map(command, {'slot': 'custom', 'command': command})
        + [commands.?acceptance].map(command, command != null, {'slot': 'acceptance', 'command': command})) }}
  outcomes: ${{ steps.run_all.map(call, call.outputs) }}
  reported_slots: ${{ distinct(templates.slots + templates.checks.map(check, check.slot)) }}
  worst:
    params: [slot]
    text: >-
      ${{ cel.bind(verdicts, templates.outcomes.map(check, check.slot == slot, check.verdict),
          (['failed', 'not_run', 'passed'].filter(verdict, verdict in verdicts) + ['not_checked'])[0]) }}
  report:
    value:
      snapshot: ${{ steps.note_files.id }}
      results: "${{ merge(templates.reported_slots.map(slot, {slot: templates.worst(slot)})) }}"
      errors: ${{ templates.outcomes.map(check, check.errors).flatten() }}
      tags: ${{ templates.outcomes.map(check, size(check.errors) > 0, check.tags).flatten().distinct() }}
      still_failing: ${{ templates.outcomes.filter(check, check.verdict != 'passed') }}
      proof: ${{ steps.?prove.outputs.proof }}
      root_cause: null
      prevention: null

start: note_files
states:
  note_files:
    do: git.snapshot
    next: run_all

  run_all:
    each: ${{ templates.checks }}
    call: run-one-check
    with:
      slot: ${{ item.slot }}
      command: ${{ item.command }}
      test_selection: ${{ inputs.verification.test_selection }}
      tests_before: ${{ inputs.tests_before }}
      before: ${{ inputs.before }}
      since: ${{ inputs.?since }}
    next:
      all_passed:
        { when: "size(result) > 0 && result.all(call, call.outputs.verdict == 'passed')", to: look_for_rewrites }
      nothing_new:
        when: >-
          size(result) > 0 && result.all(call, call.outputs.verdict == 'passed'
            || (size(call.outputs.errors) == 0 && size(call.outputs.?old.orValue([])) > 0))
        to: look_for_rewrites
      some_did_not: { to: failed }

  # After a command such as `eslint --fix`, the passes before it are for files that are gone.
  look_for_rewrites:
    do: git.diff
    with:
      since: ${{ steps.note_files.id }}
    next:
      rewritten:
        when: "!vars.is_repeat && !run.dry_run && result.paths.exists(path, path in inputs.edited)"
        set: { is_repeat: true }
        say: A check rewrote the fix. Verifying it again.
        to: note_files
      settled: { to: confirm }

  confirm:
    steps:
      - name: prove
        if: has(inputs.since)
        call: prove-fix
        with:
          verification: ${{ inputs.verification }}
          bug: ${{ inputs.bug }}
          since: ${{ inputs.since }}
          edited: ${{ inputs.edited }}
          before: ${{ inputs.before }}
          after: ${{ templates.outcomes }}
        next:
          sufficient: { when: result.outcome == 'sufficient' }
          insufficient: { to: no_fix }
    call: still-measured
    with:
      since: ${{ steps.note_files.id }}
      earlier: ${{ vars.changes }}
    set:
      changes: ${{ result.outputs.changes }}
    next:
      holds: { when: result.outcome == 'same', to: passed }
      outdated: { when: result.outcome == 'changed', to: note_files }
      never_settles: { to: unverified }

  passed:
    outcome: passed
    outputs: ${{ templates.report }}

  failed:
    outcome: failed
    exit: 1
    outputs: ${{ templates.report }}

  no_fix:
    outcome: failed
    exit: 1
    outputs: ${{ merge(templates.report, steps.prove.outputs) }}

  unverified:
    outcome: failed
    exit: 1
    outputs: "${{ merge(templates.report, {'errors': [steps.confirm.message], 'tags': ['not_run']}) }}"

invariants:
  all-must-pass: { before: passed, require: [run_all.all_passed, run_all.nothing_new], since: note_files }
