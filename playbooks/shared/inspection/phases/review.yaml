# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  settled: false # Doubts have been dealt with, or left to the caller.

conditions:
  policy_settles: policy.on_review in ['accept', 'reject']
  left_to_the_caller: vars.settled && inputs.caller_reviews
  # With no agent in the config, an edit is made by hand.
  someone_to_ask: (policy.on_review == 'ask' || run.attended || (run.agent == null && has(steps.edit))) && !run.finishing

templates:
  on_review: "${{ conditions.policy_settles ? policy.on_review : conditions.someone_to_ask ? 'ask' : 'set_aside' }}"

states:
  # An edit that may stay is inspected once more, since the files can change while a person thinks.
  settle_doubts:
    next:
      waved_through:
        when: policy.on_review == 'accept'
        set: { doubts: [] }
        to: inspect
      refused: { when: policy.on_review == 'reject', to: refuse_doubtful }
      left_to_the_caller: { when: inputs.caller_reviews, to: inspect }
      someone_to_ask: { when: conditions.someone_to_ask, to: ask }
      nobody_there: { to: set_aside }

  ask:
    call: ask-for-review
    with:
      since: ${{ vars.snapshot }}
      doubts: ${{ vars.doubts }}
    next:
      approved:
        when: result.outcome == 'approved'
        set: { doubts: [] }
        to: inspect
      unanswered: { when: run.finishing, to: set_aside }
      declined: { to: refuse_doubtful }

  set_aside:
    call: set-aside
    with:
      since: ${{ vars.snapshot }}
      doubts: ${{ vars.doubts }}
    set:
      reason: ${{ result.outputs.note }}
    next: not_approved

  refuse_doubtful:
    set:
      reason: ${{ vars.doubts.map(doubt, doubt.what + ' ' + doubt.advice).join(' ') }}
    next: not_approved

  not_approved:
    set:
      verdict: review
      rule: ${{ vars.doubts[0].rule }}
      places: ${{ vars.doubts.map(doubt, doubt.places).flatten() }}
    next: restore_rejected
