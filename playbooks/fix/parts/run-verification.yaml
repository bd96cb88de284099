# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: run-verification
format: 1
internal: true
description: Runs every verification command. All must pass.

inputs:
  verification: { type: Verification, required: true, description: What inherit-verification gave. }
  edited: { type: list<string>, default: [], description: The files of the fix. }
  tests_before:
    type: list<string>
    default: []
    description: What test.record gave before the edit. Those tests must still run.

schema:
  vars: { changes: list<list<string>> }
  outputs: { snapshot: string, results: CheckResults, errors: list<string>, tags: list<string> }

vars:
  is_repeat: false
  changes: [] # By others, one list for each time that they made the commands run again.

templates:
  slots: { value: [build, tests, lint, typecheck] }
  checks: >-
    ${{ cel.bind(commands, inputs.verification.commands,
        templates.slots.map(slot, commands[slot] != null, {'slot': slot, 'command': commands[slot]})
        + commands.custom.map(command, {'slot': 'custom', 'command': command})) }}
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
      tags: ${{ templates.outcomes.map(check, check.tags).flatten().distinct() }}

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
    next:
      all_passed:
        { when: "size(result) > 0 && result.all(call, call.outputs.verdict == 'passed')", to: look_for_rewrites }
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

  unverified:
    outcome: failed
    exit: 1
    outputs: "${{ merge(templates.report, {'errors': [steps.confirm.message], 'tags': ['not_run']}) }}"

invariants:
  all-must-pass: { before: passed, require: run_all.all_passed, since: note_files }
