# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  amendment: null # Only REVERT has none.
  decision: null
  put_back: [] # The red flags that the agent has been asked about, under this strategy.

schema:
  vars: { amendment: ContractAmendment, decision: RecordedDecision, put_back: list<RedFlag> }

conditions:
  flag_stands: templates.flags.exists(flag, vars.put_back.exists(earlier, earlier.name == flag.name))

templates:
  # A copy of dream-resolve-inline-justify may give no `flags`.
  flags: ${{ steps.justify.outputs.?flags.orValue([]) }}
  decision_file: ${{ vars.brain }}/${{ vars.decision.path }}

states:
  justify:
    call: dream-resolve-inline-justify
    with:
      brain: ${{ vars.brain }}
      conflict: ${{ vars.conflict }}
      truth: ${{ vars.truth }}
      evidence: ${{ steps.gather_evidence.outputs }}
      plan: ${{ vars.plan }}
      setback: ${{ vars.?setback.reason.orValue('') }}
      put_back: ${{ vars.put_back }}
    next:
      contract_stands: { when: result.outcome == 'justified' && vars.plan.strategy == 'REVERT', to: record }
      contract_must_change: { when: result.outcome == 'justified', to: amend_contract }
      suspected:
        when: size(templates.flags) > 0 && !conditions.flag_stands
        append:
          put_back: ${{ templates.flags }}
        say: A possible red flag goes back to the agent. ${{ templates.flags.map(flag, flag.finding).join(' ') }}
        to: justify
      red_flag:
        set:
          reason: ${{ result.outputs.reason }}
        to: write_blocker

  amend_contract:
    call: dream-resolve-inline-amend
    with:
      brain: ${{ vars.brain }}
      conflict: ${{ vars.conflict }}
      truth: ${{ vars.truth }}
      plan: ${{ vars.plan }}
      justification: ${{ steps.justify.outputs.analysis.justification }}
      gives_at: true
    next:
      approved:
        when: result.outcome == 'approved'
        set:
          amendment:
            path: ${{ result.outputs.path }}
            content: ${{ result.outputs.content }}
            expect: ${{ result.outputs.expect }}
        to: record
      not_approved:
        set:
          reason: ${{ result.outputs.reason }}
        to: write_blocker

  # The record comes before the code, so that every change can be traced to a decision.
  record:
    call: dream-resolve-inline-record
    with:
      brain: ${{ vars.brain }}
      folders: ${{ policy.brain.decisions }}
      conflict: ${{ vars.conflict }}
      truth: ${{ vars.truth }}
      evidence: ${{ steps.gather_evidence.outputs }}
      plan: ${{ vars.plan }}
      analysis: ${{ steps.justify.outputs.analysis }}
      amendment: ${{ vars.amendment }}
      earlier: ${{ vars.withdrawn }}
      no_verify: ${{ policy.no_verify }}
    on_error: not_recorded
    set:
      decision: ${{ result.outputs }}
      step: 0
    say: Committed ${{ vars.decision.path }} to the brain.
    next: note_code

  not_recorded:
    set:
      reason: ${{ error.message }} ${{ error.hint }}
    next: write_blocker
