# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  unreviewed: null # What the inspection gave, until a person has approved it.
  earlier_fix: {} # The fix before this run's attempt.
  accepted: null # The snapshot that the reviewer accepted,
  rejection: null # or why it did not.

schema:
  vars: { unreviewed: Inspection?, earlier_fix: FindingFix, accepted: string?, rejection: string? }

conditions:
  in_doubt: size(vars.unreviewed.?doubts.orValue([])) > 0
  awaits_reviewer: policy.reviewer != '' && vars.accepted != vars.fix.tested

states:
  review:
    call: review-change
    with:
      edit: ${{ vars.unreviewed }}
      gain: With it, the tests pass.
    next:
      approved: { when: result.outcome == 'approved', set: { unreviewed: null }, to: snapshot_fix }
      not_approved:
        set:
          problem: ${{ result.outputs.reason }}
        to: withdraw

  withdraw:
    steps:
      - call: go-back
        with:
          snapshot: ${{ vars.unreviewed.snapshot }}
        set:
          fix: ${{ vars.earlier_fix }}
        say: ${{ result.message }}
    set:
      problem: ${{ templates.undone(vars.problem) }}
    next: aborted

  ask_reviewer:
    call: second-opinion
    with:
      agent: ${{ policy.reviewer }}
      since: ${{ vars.fix.before }}
      files: ${{ vars.fix.files }}
      goal: |-
        To resolve this finding of a review: ${{ vars.finding.title }}

        ${{ vars.finding.description }}
    next:
      accepted:
        when: result.outcome == 'accepted'
        set:
          accepted: ${{ vars.fix.tested }}
        to: confirm
      rejected:
        when: result.outcome == 'rejected'
        set:
          rejection: "The reviewer rejected it: ${{ result.message }}"
        to: see_what_tests_made
      unanswered:
        set:
          rejection: ${{ result.message }}
        to: see_what_tests_made

templates:
  doubts: ${{ vars.unreviewed.doubts.map(doubt, doubt.what).join(' ') }}
