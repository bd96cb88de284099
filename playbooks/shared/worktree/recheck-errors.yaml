# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: recheck-errors
format: 1
internal: true
description: Runs the checks of some health-fix runs once more, and says whether what they fixed is still fixed.

inputs:
  requests: list<map<any>>! # The runs' inputs. They share a scope and `since`, and all or none have `only`.
  ignore: Ignoring # For measure-errors.

vars:
  ignore: ${{ inputs.?ignore }}

schema:
  vars: { ignore: Ignoring }
  outputs: { errors: list<string> }

templates:
  chosen: ${{ steps.choose_checks.map(call, call.outcome == 'chosen', dyn(call.outputs)) }}
  found: ${{ steps.measure.outputs.hiding + steps.measure.outputs.errors + steps.measure.outputs.environment }}
  old_errors:
    value:
      diagnostics: ${{ steps.measure_base.outputs.measurement.all }}
      snapshot: ${{ steps.find_base.snapshot }}
      renames: ${{ steps.find_base.renames }}
  described: { params: [d], text: "${{ trim(d.file + ' ' + d.code) }}: ${{ d.message.split('\\n')[0] }}" }

start: choose_checks
states:
  choose_checks:
    each: ${{ inputs.requests }}
    call: choose-checks
    with:
      named: ${{ item.?error_source }}
      output: ${{ item.?only.orValue(item.?error_list) }}
      discover: true
    next: leave_old_errors

  # Without the base every error counts, so a landing can fail for that, and never pass.
  leave_old_errors:
    if: has(inputs.requests[0].since)
    steps:
      - { name: find_base, do: git.base, with: { since: "${{ inputs.requests[0].since }}" } }
      - name: measure_base
        call: measure-base
        with:
          base: ${{ steps.find_base }}
          named: ${{ inputs.requests.map(one, one.?error_source.orValue([])).flatten().distinct() }}
      - if: steps.measure_base.outcome == 'measured'
        set:
          ignore: "${{ merge(vars.ignore.orValue({}), {'base': templates.old_errors}) }}"
    next: measure

  measure:
    call: measure-errors
    with:
      sources: ${{ templates.chosen.map(one, one.sources).flatten().distinct() }}
      plan: ${{ templates.chosen.sortBy(one, -size(one.?plan.sources.orValue([])))[?0].?plan }}
      scope: ${{ inputs.requests[0].?scope }}
      ignore: ${{ vars.ignore }}
      wanted: "${{ has(inputs.requests[0].only) ? templates.chosen.map(one, one.reported).flatten() : null }}"
    next:
      clean: { when: size(templates.found) == 0, to: passed }
      not_clean: { to: failed }

  passed: { outcome: passed }

  failed:
    outcome: failed
    exit: 1
    outputs:
      errors: ${{ templates.found.slice(0, 20).map(d, templates.described(d)).distinct() }}
