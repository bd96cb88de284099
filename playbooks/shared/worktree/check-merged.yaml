# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: check-merged
format: 1
internal: true
description: Says what is wrong with the files, by the checks that suit the playbook whose result they hold.

inputs:
  inputs: { type: map<any>, required: true, description: That playbook's inputs. }
  outputs: { type: map<any>, required: true, description: Its outputs. }
  policy: { type: map<any>, default: {}, description: Its policy. }
  command: { type: string, default: "", description: "A shell command that decides, in place of all else." }

vars:
  problem: ""

schema:
  outputs: { problems: list<MergeProblem>! }

conditions:
  # Errors are left in any case, so it matters which.
  is_partial_fix: >-
    has(inputs.outputs.blockers)
    && ['remaining', 'environment', 'ignored', 'old'].exists(count, inputs.outputs[?count].orValue(0) > 0)

templates:
  found: ${{ steps.measure.outputs.hiding + steps.measure.outputs.errors + steps.measure.outputs.environment }}
  described:
    params: [d]
    value:
      id: ${{ d.fingerprint }}
      text: "${{ trim(d.file + ' ' + d.code) }}: ${{ d.message.split('\\n')[0] }}"

start: choose
states:
  choose:
    next:
      by_identity: { when: inputs.command == '' && conditions.is_partial_fix, to: choose_checks }
      as_a_whole: { to: verify }

  verify:
    call: verify-landing
    with:
      landed: [{ inputs: "${{ inputs.inputs }}", outputs: "${{ inputs.outputs }}" }]
      policy: ${{ inputs.policy }}
      command: ${{ inputs.command }}
    set:
      problem: ${{ result.message }}
    on_error: cannot_run
    next:
      green: { when: result.outcome == 'passed', to: passed }
      no_checks: { when: result.outcome == 'not_checked', to: not_checked }
      not_green: { to: failed }

  choose_checks:
    call: choose-checks
    with:
      named: ${{ inputs.inputs.?error_source }}
      output: ${{ inputs.inputs.?only.orValue(inputs.inputs.?error_list) }}
      discover: ${{ inputs.policy.?discover.orValue(true) }}
    on_error: cannot_run
    next:
      none: { when: result.outcome == 'none', to: not_checked }
      chosen: { to: measure }

  measure:
    call: measure-errors
    with:
      sources: ${{ steps.choose_checks.outputs.sources }}
      plan: ${{ steps.choose_checks.outputs.?plan }}
      scope: ${{ inputs.inputs.?scope }}
    on_error: cannot_run
    next:
      clean: { when: size(templates.found) == 0, to: passed }
      not_clean: { to: has_errors }

  cannot_run:
    set:
      problem: ${{ error.message }}
    next: failed

  passed: { outcome: passed, outputs: { problems: [] } }
  not_checked: { outcome: not_checked, outputs: { problems: [] } }

  failed:
    outcome: failed
    exit: 1
    outputs:
      problems: [{ id: "", text: "${{ vars.problem }}" }]

  has_errors:
    outcome: failed
    exit: 1
    outputs:
      problems: ${{ templates.found.map(d, templates.described(d)) }}
