# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  find_base:
    do: git.base
    with:
      since: ${{ inputs.?since }}
      commit: ${{ inputs.?base }}
    set: { seen: [], before: null, now: null }
    next:
      unchanged: { when: size(result.files) == 0, to: weigh }
      changed: { to: measure_base }

  measure_base:
    call: measure-base
    with:
      base: ${{ steps.find_base }}
      named: ${{ inputs.error_source }}
    next:
      measured:
        when: result.outcome == 'measured'
        set:
          before: ${{ result.outputs.measurement }}
        to: choose_checks
      unmeasured: { to: choose_checks }

  choose_checks:
    call: choose-checks
    with:
      named: ${{ inputs.error_source }}
      discover: true
    next: inspect

  # What leads to the base's checks is guarded too, or a change could drop a check and so hide that it had.
  inspect:
    call: inspect-change
    with:
      base: ${{ steps.find_base }}
      checks: >-
        ${{ distinct(templates.sources + templates.base_sources
            + (steps.choose_checks.outputs.?plan.jobs.orValue([]) + vars.?before.jobs.orValue([])).map(job, job.via)) }}
    append:
      seen: ${{ result.outputs.found }}
    next:
      no_checks:
        when: steps.choose_checks.outcome == 'none'
        append:
          seen: ${{ templates.about_checks }}
        to: weigh
      has_checks: { to: run_checks }

vars:
  before: null # The base's measurement, if it could be made.
  seen: []

schema:
  vars: { before: Measurement, seen: list<Observation> }

templates:
  sources: ${{ steps.choose_checks.outputs.?sources.orValue([]) }}
  base_sources: ${{ vars.?before.sources.orValue([]) }}
  short: ${{ steps.find_base.commit.slice(0, 10) }}
