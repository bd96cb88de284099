# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  project: null # What survey-python found.

schema:
  vars: { project: outputs<survey-python> }

conditions:
  lists_findings: inputs.pass in ['all', 'lint', 'typecheck']
  explains: inputs.pass in ['explain', 'rule']

states:
  check_usage:
    next:
      code_missing: { when: conditions.explains && inputs.code == '', to: needs_code }
      code_unwanted: { when: "!conditions.explains && inputs.code != ''", to: takes_no_code }
      no_findings_to_format: { when: "inputs.format in ['sarif', 'github'] && !conditions.lists_findings", to: needs_findings }
      needs_whole_picture:
        when: (inputs.new_only && inputs.pass in ['baseline', 'curate']) || (size(inputs.path) > 0 && inputs.pass == 'curate')
        to: needs_everything
      understood: { to: survey }

  survey:
    call: survey-python
    with:
      path: ${{ inputs.path }}
    set:
      project: ${{ result.outputs }}
    next:
      explain: { when: conditions.explains, to: explain }
      configure: { when: inputs.pass == 'configure', to: configure }
      new_only: { when: inputs.new_only, to: read_baseline }
      to_be_recorded: { when: inputs.pass == 'baseline' && !inputs.plan_mode, to: note_files }
      everything: { to: measure }

  needs_code:
    outcome: error
    say: |-
      ${{ inputs.pass }} needs a code.
      For example: fixbook run diagnostic-review ${{ inputs.pass }} F401

  takes_no_code:
    outcome: error
    say: |-
      Only explain and rule take a code, so ${{ inputs.pass }} has no use for "${{ inputs.code }}".
      To check one file or folder, give it with --path.

  needs_findings:
    outcome: error
    say: |-
      --format ${{ inputs.format }} lists findings, and ${{ inputs.pass }} gives none.
      Use it with all, lint or typecheck.

  needs_everything:
    outcome: error
    say: |-
      ${{ inputs.pass }} has to see every finding.
      Leave out ${{ if inputs.new_only }}--new-only${{ else }}--path${{ end }}.
