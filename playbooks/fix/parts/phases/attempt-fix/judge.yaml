# yaml-language-server: $schema=../../../../../schemas/phase.schema.json
vars:
  answers: ${{ inputs.answers }}
  set_aside: "" # Where the edit is, when nobody was there to review it.
  accepted_by: ""
  unreviewed: "" # Why the reviewer gave no verdict.
  proof: null
  still_failing: []

schema:
  vars: { proof: Proof?, still_failing: list<CheckOutcome> }

conditions:
  in_doubt: size(templates.doubts) > 0 && !has(steps.review) && !has(steps.divide)

templates:
  doubts: ${{ templates.edit.?doubts.orValue([]) }}
  what_is_in_doubt: ${{ templates.doubts.map(doubt, doubt.what).join(' ') }}

states:
  verify:
    call: run-verification
    with:
      verification: ${{ inputs.verification }}
      edited: ${{ templates.all_files }}
      tests_before: ${{ templates.tests_before }}
      before: ${{ inputs.before }}
      since: ${{ templates.since }}
      bug: ${{ inputs.bug }}
    set:
      results: ${{ result.outputs.results }}
      errors: ${{ result.outputs.errors }}
      tags: ${{ result.outputs.tags }}
      proof: ${{ result.outputs.?proof }}
      still_failing: ${{ result.outputs.?still_failing.orValue([]) }}
    next:
      worth_a_review: { when: result.outcome == 'passed' && conditions.in_doubt, to: review }
      for_the_reviewer: { when: result.outcome == 'passed' && vars.accepted_by != inputs.reviewer, to: ask_reviewer }
      passed: { when: result.outcome == 'passed', to: passed }
      unproven:
        when: "'unproven' in vars.tags"
        set: &not_to_blame
          root_cause: ${{ result.outputs.?root_cause.orValue('') }}
          prevention: ${{ result.outputs.?prevention.orValue('') }}
        to: withdraw
      not_mended: { when: "'not_mended' in vars.tags", set: *not_to_blame, to: restore }
      still_cannot_run:
        when: vars.errors.all(text, inputs.before.exists(was, was.verdict == 'not_run' && text in was.errors)) && size(vars.errors) > 0
        set:
          root_cause: A check did not run, as before the attempt. ${{ templates.one_line(vars.errors[0]) }}
          prevention: See that the command runs, and that it finds a test.
        to: restore
      failed:
        set:
          root_cause: With this change, ${{ templates.one_line(vars.errors[0]) }}
          prevention: Do not repeat this change. Find the cause of that error first.
        to: restore

  # The files may change while a person thinks, so an approved change is verified again.
  review:
    call: review-change
    with:
      edit: ${{ templates.edit }}
      answers: ${{ vars.answers }}
      gain: ${{ if size(vars.still_failing) > 0 }}It brings no new error.${{ else }}With it, every check passes.${{ end }}
    set:
      answers: ${{ result.outputs.answers }}
    next:
      approved: { when: result.outcome == 'approved', to: verify }
      declined:
        when: result.outcome == 'declined'
        set: &not_approved
          errors: ["declined in review: ${{ templates.what_is_in_doubt }}"]
          tags: [review, "${{ templates.doubts[0].rule }}"]
          root_cause: ${{ templates.what_is_in_doubt }}
          prevention: ${{ templates.doubts.map(doubt, doubt.advice).join(' ') }}
        to: withdraw
      set_aside:
        set:
          <<: *not_approved
          errors: ["needs review: ${{ templates.what_is_in_doubt }}"]
          set_aside: ${{ result.outputs.reason }}
        to: withdraw

  # As after a person's review, what is accepted is verified again.
  ask_reviewer:
    call: second-opinion
    with:
      agent: ${{ inputs.reviewer }}
      since: ${{ templates.since }}
      files: ${{ templates.all_files }}
      goal: "To fix this bug: ${{ inputs.bug }}"
    next:
      accepted:
        when: result.outcome == 'accepted'
        set:
          accepted_by: ${{ inputs.reviewer }}
        to: verify
      rejected:
        when: result.outcome == 'rejected'
        set:
          errors: ["rejected by the reviewer: ${{ result.message }}"]
          tags: [reviewer, rejected]
          root_cause: Every check passed, but the reviewer rejected the change.
          prevention: ${{ result.message }}
        to: withdraw
      unanswered:
        set:
          errors: ["${{ result.message }}"]
          tags: [reviewer, unanswered]
          root_cause: Every check passed, but the change could not be reviewed.
          prevention: See that the reviewer works.
          unreviewed: ${{ result.message }}
        to: withdraw
