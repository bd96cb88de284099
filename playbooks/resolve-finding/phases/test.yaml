# yaml-language-server: $schema=../../../schemas/phase.schema.json
# From here on the fix stays, whatever happens, unless it is in doubt.
vars:
  changes: [] # By others, one list for each time that they made the tests run again.

schema:
  vars: { changes: list<list<string>> }

conditions:
  rescans: policy.rescan && size(vars.fix.?scan.orValue(steps.?scan_first.outputs.scan).?checks.orValue([])) > 0
  scanner_objects: steps.?rescan.outcome == 'failed'

states:
  snapshot_fix:
    do: git.snapshot
    set:
      fix: "${{ templates.amend({'tested': result.id}) }}"
    next:
      # A re-run must not take up what nobody has approved.
      unreviewed: { when: conditions.in_doubt, to: rescan }
      default: { to: note_fix }

  note_fix:
    do: store.set
    with:
      key: ${{ templates.note_key }}
      value: ${{ vars.fix }}
    next: rescan

  rescan:
    if: conditions.rescans
    call: rescan-finding
    with:
      scan: ${{ vars.fix.scan }}
      changed: ${{ vars.fix.files }}
    next: run_tests

  run_tests:
    call: run-slice-tests
    with:
      changed: ${{ vars.fix.files }}
      tests_before: ${{ vars.fix.?tests_before }}
      slices: ${{ steps.read_slices.slices }}
    next:
      doubtful_and_reported:
        when: conditions.in_doubt && conditions.scanner_objects
        set:
          problem: "${{ templates.doubts }} That needs review, and besides:\n${{ steps.?rescan.message }}"
        to: withdraw
      still_reported:
        when: conditions.scanner_objects && result.outcome == 'passed'
        set:
          rejection: ${{ steps.?rescan.message }}
          failures: ""
        to: see_what_tests_made
      worth_a_review: { when: conditions.in_doubt && result.outcome == 'passed', to: review }
      passed:
        when: result.outcome == 'passed'
        say: { if: "!run.dry_run", text: The tests pass with the fix. }
        to: confirm
      doubtful:
        when: conditions.in_doubt
        set:
          problem: |-
            ${{ templates.doubts }} That needs review, and the tests do not pass with it:
            ${{ result.outputs.details }}
        to: withdraw
      not_passed:
        set:
          failures: ${{ result.outputs.details }}
          rejection: null
        to: see_what_tests_made

  confirm:
    call: still-measured
    with:
      since: ${{ vars.fix.tested }}
      earlier: ${{ vars.changes }}
    set:
      changes: ${{ result.outputs.changes }}
    next:
      for_the_reviewer: { when: result.outcome == 'same' && conditions.awaits_reviewer, to: ask_reviewer }
      holds: { when: result.outcome == 'same', to: write_record }
      outdated: { when: result.outcome == 'changed', to: snapshot_fix }
      never_settles:
        set:
          problem: |-
            Resolution aborted: the fix for '${{ inputs.finding_id }}' could not be verified.
            ${{ result.message }}

            ${{ templates.fix_stays }}
        to: aborted

templates:
  amend: { params: [fields], text: "${{ merge(vars.fix, fields) }}" }
