# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  # Only now, since a branch with no errors needs no base.
  measure_base:
    call: measure-base
    with:
      base: ${{ vars.base }}
      named: ${{ inputs.error_source }}
      output: ${{ inputs.?only.orValue(inputs.error_list) }}
      discover: ${{ policy.discover }}
    set: { base_due: false }
    next:
      unmeasured: { when: result.outcome != 'measured', to: no_base }
      only_assumed:
        when: run.dry_run && !result.outputs.remembered
        append:
          notes: A dry run does not measure the base, so old errors are counted too. A real run leaves those as they are.
        to: open_issue
      measured:
        set:
          unsorted: ${{ vars.now }}
          old_errors:
            diagnostics: ${{ result.outputs.measurement.all }}
            snapshot: ${{ vars.base.snapshot }}
            renames: ${{ vars.base.renames }}
        append:
          notes: ${{ templates.hidden_in_base(result.outputs.measurement) }}
        to: measure_first

  no_base:
    outcome: error
    say: |-
      ${{ steps.measure_base.message }}
      So old errors cannot be told from new ones, and nothing was changed. Without --since, all errors are fixed.

  cannot_leave_old:
    outcome: error
    say: Your copy of measure-errors is older than --since, and cannot leave old errors out. Eject it again, or delete it.

before:
  note_start:
    - name: find_base
      if: has(inputs.since)
      do: git.base
      with: { since: "${{ inputs.?since }}" }
      set: { base: "${{ result }}", base_due: true }

  write_prompt:
    - name: describe_branch
      if: vars.base != null
      call: describe-branch
      with: { base: "${{ vars.base }}", errors: "${{ templates.at_hand }}" }
      set: { intent: "${{ result.outputs.text }}" }
      on_error:
        set: { intent: "" }
        say: The prompt goes without what the branch changed. ${{ error.message }}

vars:
  base: null # Where the branch began, and what it has changed.
  base_due: false # It is still to be measured.
  old_errors: null # What the checks say there.
  intent: "" # What the branch set out to do, for the prompt at hand.
  unsorted: null # The first measurement, until its old errors have been taken out.

schema:
  vars: { base: result<git.base>, old_errors: BaseErrors, unsorted: Measurement }

conditions:
  needs_the_base: vars.base_due && size(vars.now.errors) + size(vars.now.environment) > 0

templates:
  since: ${{ if has(inputs.since) }} since ${{ inputs.since }}${{ end }}
  hidden_in_base:
    params: [base]
    text: >-
      ${{ base.hiding.filter(d, d.kind != 'collection' && !(d.tool in policy.single_file_tools)
              && vars.now.errors.exists(one, one.source == d.source) && !vars.now.hiding.exists(one, one.source == d.source))
          .map(d, d.source + ' could not check all of the base, so errors that were hidden there count as new.').distinct() }}
  # Also those out of scope, which a tool that fixes whole files would mend as well.
  in_base: ${{ cel.bind(old, vars.now.in_base, vars.now.all.filter(d, d.fingerprint in old)) }}
  unformatted_in_base: ${{ templates.in_base.map(d, d.code == 'format', d.file) }}
  # For the inspection, which doubts a fix that takes the branch's work back.
  branch_at_stake: >-
    ${{ [vars.base].map(base, base != null,
        {'snapshot': base.snapshot, 'now': base.now, 'failing': vars.now.errors.map(d, d.file != '', d.file).distinct()})[?0] }}
