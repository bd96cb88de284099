# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  withdrawn: [] # The ids of the decisions that were superseded.
  setback: null # The failed first resolution, once the analysis has been widened.

schema:
  vars: { withdrawn: list<string>, setback: FailedResolution }

conditions:
  # An unmet gate or an error would come again under any strategy.
  step_failed: has(steps.apply_step) && steps.apply_step.outcome != 'passed'

states:
  cannot_go_on:
    set:
      reason: ${{ error.message }} ${{ error.hint }}
    next: restore_code

  restore_code:
    call: dream-resolve-inline-tree
    each: ${{ indices(vars.snapshots) }}
    in: ${{ templates.repositories[item] }}
    with:
      operation: restore
      snapshot: ${{ vars.snapshots[item] }}
    set: { files: [], snapshots: [] }
    next: supersede

  supersede:
    call: dream-resolve-inline-supersede
    with:
      brain: ${{ vars.brain }}
      folders: ${{ policy.brain.decisions }}
      decision: ${{ vars.decision }}
      amendment: ${{ vars.amendment }}
      reason: ${{ vars.reason }}
      no_verify: ${{ policy.no_verify }}
    on_error: not_superseded
    append:
      withdrawn: ${{ vars.decision.id }}
    set:
      decision: null
    next:
      widen:
        when: conditions.step_failed && vars.setback == null
        set:
          setback:
            reason: ${{ vars.reason }}
            broken: ${{ vars.broken }}
            changed: ${{ vars.plan.must_change }}
          reason: ""
        say: ${{ vars.setback.reason }} Widening the analysis.
        to: choose_strategy
      give_up: { to: write_blocker }

  not_superseded:
    set:
      reason: ${{ vars.reason }} ${{ vars.decision.id }} could not be superseded, and still stands. ${{ error.message }}
    next: write_blocker
