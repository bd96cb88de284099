# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: read-finding
format: 1
internal: true
description: Looks up one finding, and says whether it may be resolved. It changes nothing.

inputs:
  id: { type: string, required: true, description: The finding's id. }
  file: { type: string, required: true, description: The file of findings. }

policy:
  # Other tools write a findings.json too. A review's entries have an `id`, and at least one of these.
  review_fields: [in_scope, reviewer, priority]
  # The most findings in the same file that the agent is told to leave alone.
  max_siblings: 20

vars:
  problem: ""

schema:
  outputs: { finding: ReviewFinding, siblings: result<findings.get>.siblings, problem: string }

conditions:
  is_a_review: "'id' in result.fields && result.fields.exists(field, field in policy.review_fields)"

templates:
  not_found: |-
    Cannot resolve: finding '${{ inputs.id }}' not found in ${{ inputs.file }}.
    Verify the id and re-run, or check that review-fanout has been run for this workflow.
  foreign:
    params: [evidence]
    text: |-
      Cannot resolve: ${{ inputs.file }} is not the output of review-fanout: ${{ evidence }}.
      Another tool may use the same name. Run review-fanout, or name its file with --set findings_file=<path>.
  as_written: ${{ truncate(steps.look_up.finding.in_scope, 80) }}

start: check_id
states:
  # The id becomes the name of the resolution record.
  check_id:
    next:
      not_a_file_name:
        when: inputs.id.matches(r'[/\\\x00-\x1f]|^\.*$') || size(inputs.id) > 200
        set:
          problem: |-
            Cannot resolve: ${{ toJson(truncate(inputs.id, 80)) }} cannot be a finding's id.
            The id names the resolution record, so it must be a plain file name, which cannot lead outside its folder.
        to: cannot_resolve
      plain: { to: look_up }

  look_up:
    do: findings.get
    with:
      file: ${{ inputs.file }}
      id: ${{ inputs.id }}
      max_siblings: ${{ policy.max_siblings }}
    next:
      no_file:
        when: "!result.exists"
        set:
          problem: ${{ templates.not_found }} There is no such file.
        to: cannot_resolve
      no_list:
        when: result.total == null
        set:
          problem: ${{ templates.foreign('it holds no list of findings') }}
        to: cannot_resolve
      another_tools_file:
        when: result.total != 0 && !conditions.is_a_review
        set:
          problem: ${{ templates.foreign('its entries have the fields ' + toJson(result.fields.slice(0, 8))) }}
        to: cannot_resolve
      not_found:
        when: result.matches == 0
        set:
          problem: ${{ templates.not_found }}
        to: cannot_resolve
      duplicate_id:
        when: result.matches > 1
        set:
          problem: |-
            Cannot resolve: finding '${{ inputs.id }}' appears ${{ result.matches }} times in ${{ inputs.file }}.
            Give each of these duplicates an id of its own, and re-run.
        to: cannot_resolve
      one: { to: check_scope }

  check_scope:
    next:
      in_scope: { when: steps.look_up.finding.in_scope == 'true', to: check_location }
      out_of_scope:
        when: steps.look_up.finding.in_scope == 'false'
        set:
          problem: |-
            Refused: finding '${{ inputs.id }}' is out of scope (in_scope: false).
            Out-of-scope findings are routed to file-issue or defer, not resolve-finding.
        to: refused
      not_triaged:
        when: steps.look_up.finding.in_scope == ''
        set:
          problem: |-
            Refused: finding '${{ inputs.id }}' is not known to be in scope (in_scope is missing).
            Set in_scope to true or false in ${{ inputs.file }}, and re-run.
        to: refused
      odd_value:
        set:
          problem: |-
            Refused: finding '${{ inputs.id }}' is not known to be in scope (in_scope: ${{ templates.as_written }}).
            Set in_scope to true or false, without quotes, in ${{ inputs.file }}, and re-run.
        to: refused

  check_location:
    next:
      no_path:
        when: steps.look_up.finding.path == ''
        set:
          problem: |-
            Cannot resolve: finding '${{ inputs.id }}' has no location.path.
            A location-bound path is required to scope substrate reads and apply a fix.
            Investigate the finding description manually and update ${{ inputs.file }} with a location before re-running.
        to: cannot_resolve
      located: { to: found }

  found:
    outcome: found
    outputs:
      finding: ${{ steps.look_up.finding }}
      siblings: ${{ steps.look_up.siblings }}

  refused:
    outcome: refused
    exit: 1
    say: ${{ vars.problem }}
    outputs: &problem
      problem: ${{ vars.problem }}

  cannot_resolve:
    outcome: cannot_resolve
    exit: 1
    say: ${{ vars.problem }}
    outputs: *problem

invariants:
  the-file-is-read-once: { before: findings.get, require: check_id.plain, since: findings.get }
  only-a-real-true-goes-on: { before: found, assert: steps.look_up.finding.in_scope == 'true' }
