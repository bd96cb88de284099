# yaml-language-server: $schema=../../../../../schemas/phase.schema.json
vars:
  part: { files: [], tests: [], dropped: [] }
  helpful: "" # The patch that is handed on.

schema:
  vars: { part: HelpfulPart }

conditions:
  # With no test of its own, the part may have mended another bug, and the fix for this one may be what was dropped.
  may_lack_the_fix: >-
    steps.verify_part.outputs.?still_failing.orValue([]).exists(check, check.slot == 'tests') && size(vars.part.tests) == 0

templates:
  # A snapshot with the attempt, once it is undone.
  whole: >-
    ${{ steps.?restore.replaced.orValue(steps.?withdraw.outputs.?replaced.orValue(templates.edit.?replaced.orValue(''))) }}
  # The places that broke a rule, or are in a doubt that nobody has approved.
  refused: >-
    ${{ templates.edit.?places.orValue([])
        + templates.doubts.map(doubt, vars.answers[?doubt.rule] != true, doubt.places).flatten() }}
  helpful_files: ${{ distinct(vars.taken_up + vars.part.files) }}
  dropped: "${{ if size(vars.part.dropped) > 0 }} Dropped: ${{ vars.part.dropped.slice(0, 8).join('; ') }}.${{ end }}"

states:
  consider_parts:
    next:
      # They say whether the fix passes, so no part of such an attempt is trusted.
      wrote_the_records: { when: "templates.edit.files.exists(path, glob(path, policy.protected_paths))", to: wind_up }
      some_may_help:
        when: >-
          !has(steps.divide) && !has(steps.ask_reviewer) && templates.whole != '' && templates.obstacle == ''
          && !('unproven' in vars.tags) && (steps.edit.outcome == 'accepted' || size(templates.refused) > 0)
        to: divide
      none_can: { to: wind_up }

  divide:
    call: divide-attempt
    with:
      since: ${{ templates.edit.snapshot }}
      until: ${{ templates.whole }}
      refused: ${{ templates.refused }}
      commands: ${{ templates.commands }}
      protects: ${{ templates.protects }}
      answers: ${{ vars.answers }}
    next:
      part_helps:
        when: result.outcome == 'kept'
        set:
          part: ${{ result.outputs }}
        to: verify_part
      no_part_helps: { to: wind_up }

  verify_part:
    call: run-verification
    with:
      verification: ${{ inputs.verification }}
      edited: ${{ vars.taken_up + vars.part.files + vars.part.?tests.orValue([]) }}
      tests_before: ${{ templates.tests_before }}
      before: ${{ inputs.before }}
      since: ${{ templates.since }}
      bug: ${{ inputs.bug }}
    next:
      # Only `verify` passes an attempt, since an override may ask for more there.
      passed:
        when: result.outcome == 'passed' && !conditions.may_lack_the_fix
        set:
          files: ${{ vars.part.files + vars.part.tests }}
        say: A part of the attempt passes every check, and only that is kept.${{ templates.dropped }}
        to: read_change
      not_enough: { to: wind_up }

  wind_up:
    next:
      something_helps: { when: size(templates.helpful_files) > 0, to: hand_over }
      all_undone: { to: failed }

  hand_over:
    steps:
      # Without the attempt's tests, or the next one would need a review to correct them.
      - name: hand_on
        do: git.patch
        with:
          whose: own
          since: ${{ templates.since }}
          paths: ${{ templates.helpful_files }}
        set:
          helpful: ${{ result.patch }}

      - name: put_away
        call: go-back
        with:
          snapshot: ${{ templates.since }}
        next:
          back: { when: result.outcome == 'back' }
          stuck:
            set:
              obstacle: ${{ result.message }}
    next: failed
