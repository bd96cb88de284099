# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  truth: null # What the contract says, and how each service stands to it.
  plan: null

schema:
  vars: { truth: GroundTruth, plan: ResolutionPlan }

templates:
  out_of_reach: ${{ vars.conflict.services.filter(s, s.path == '' && s.name in vars.plan.must_change).map(s, s.name) }}

states:
  trace_to_contract:
    call: dream-resolve-inline-ground-truth
    with:
      brain: ${{ vars.brain }}
      contracts: ${{ policy.brain.contracts }}
      conflict: ${{ vars.conflict }}
    next:
      established:
        when: result.outcome == 'established'
        set:
          truth: ${{ result.outputs }}
        to: gather_evidence
      needs_the_agent: { when: result.outcome == 'unassessed', to: unplanned }
      no_ground_truth:
        set:
          reason: ${{ result.outputs.reason }}
        to: write_blocker

  gather_evidence:
    call: dream-resolve-inline-evidence
    with:
      brain: ${{ vars.brain }}
      folders: ${{ policy.brain.decisions }}
      conflict: ${{ vars.conflict }}
      truth: ${{ vars.truth }}
      eval: ${{ templates.eval }}
    next: choose_strategy

  # A resolution that failed comes back here once, with its setback.
  choose_strategy:
    call: dream-resolve-inline-strategy
    with:
      type: ${{ vars.conflict.type }}
      services: ${{ vars.truth.standings }}
      setback: ${{ vars.setback }}
    set:
      plan: ${{ result.outputs }}
      amendment: null
      put_back: []
    say: "${{ vars.plan.strategy }}: ${{ vars.plan.why }}"
    next:
      only_a_dry_run: { when: run.dry_run, to: planned }
      service_out_of_reach:
        when: size(templates.out_of_reach) > 0
        set:
          reason: >-
            ${{ vars.plan.strategy }} must change ${{ templates.out_of_reach.join(', ') }},
            for which the conflict file gives no path.
        to: write_blocker
      chosen: { to: justify }
