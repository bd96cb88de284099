# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  failures: "" # What the tests reported when they last did not pass.

conditions:
  agent_may_adjust: policy.agent_adjusts_kept_fix && !vars.attempted && !conditions.edited_by_hand
  not_accepted: vars.rejection != null

states:
  # Coverage reports and caches must not count as part of the fix in a re-run.
  see_what_tests_made:
    do: git.diff
    with:
      since: ${{ vars.fix.tested }}
    set:
      fix: "${{ templates.amend({'made_by_tests': distinct(vars.fix.made_by_tests + result.paths)}) }}"
    next: note_failure

  note_failure:
    do: store.set
    with:
      key: ${{ templates.note_key }}
      value: ${{ vars.fix }}
    next:
      nothing_ran:
        when: steps.run_tests.outcome == 'not_run'
        set:
          problem: |-
            Resolution aborted: no tests ran after applying fix for '${{ inputs.finding_id }}'.

            ${{ vars.failures }}

            ${{ templates.fix_stays }}
        to: aborted
      kept_fix_rejected:
        when: >-
          conditions.agent_may_adjust
          && (steps.?ask_reviewer.outcome == 'rejected' || (conditions.not_accepted && conditions.scanner_objects))
        say: ${{ vars.rejection }} The agent is asked to adjust the fix.
        to: read_source
      not_accepted:
        when: conditions.not_accepted
        set:
          problem: ${{ templates.not_accepted }}
        to: aborted
      kept_fix_still_fails:
        when: conditions.agent_may_adjust
        say: The tests still fail, so the agent is asked to adjust the fix.
        to: read_source
      tests_failed:
        set:
          problem: ${{ templates.tests_failed }}
        to: aborted

templates:
  tests_failed: |-
    Resolution aborted: tests failed after applying fix for '${{ inputs.finding_id }}'.

    Failing tests:
    ${{ vars.failures }}

    ${{ templates.fix_stays }}
  not_accepted: |-
    Resolution aborted: the fix for '${{ inputs.finding_id }}' passes its tests, but was not accepted.
    ${{ vars.rejection }}

    ${{ templates.fix_stays }}
  fix_stays: |-
    The fix has been applied to the working tree but the resolution record has NOT been written.
    Review the failure above, adjust the fix, and re-run resolve-finding.
  shortfall: ${{ if conditions.not_accepted }}${{ templates.not_accepted }}${{ else }}${{ templates.tests_failed }}${{ end }}
