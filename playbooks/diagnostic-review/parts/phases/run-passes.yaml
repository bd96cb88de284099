# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  blocks: [] # The triage blocks of the passes that ran.
  failures: [] # Why the others could not.
  findings: []

schema:
  vars: { blocks: list<TriageBlock>, failures: list<string>, findings: list<TriageFinding> }

templates:
  failure: { params: [why], text: "${{ vars.due[0].pass }}: ${{ why.trim().replace('\\n', ' ').truncate(400) }}" }
  # Errors first. Both checkers report a syntax error, and once is enough.
  in_order: >-
    ${{ vars.blocks.map(block, block.findings).flatten()
    .groupBy(f, toJson([f.file, f.cell, f.line, f.column, f.code, f.message])).values().map(same, same[0])
    .sortBy(f, [{'error': 0, 'warning': 1, 'info': 2, 'hint': 3}[f.severity], f.file, f.cell.orValue(0), f.line]) }}

states:
  # A pass at a time, so that a missing checker does not hide what the other finds.
  review:
    call: diagnostic-review
    with:
      pass: ${{ vars.due[0].pass }}
      path: ${{ vars.due[0].paths }}
      plan_mode: ${{ inputs.plan_mode }}
      dispatch: false
    on_error: note_failure
    next:
      not_checked:
        when: result.outcome == 'error'
        append:
          failures: ${{ templates.failure(result.message) }}
        to: next_pass
      checked:
        append:
          blocks: ${{ result.outputs }}
        to: next_pass

  note_failure:
    append:
      failures: ${{ templates.failure(error.message + ' ' + error.hint) }}
    next: next_pass

  next_pass:
    set:
      due: ${{ vars.due.slice(1) }}
      findings: ${{ templates.in_order }}
    next:
      more: { when: size(vars.due) > 0, to: review }
      nothing_ran: { when: size(vars.blocks) == 0, to: could_not_check }
      # An agent edits often, and need not hear each time that all is well.
      clean_edit:
        when: inputs.edited != '' && size(vars.findings) == 0 && vars.blocks.all(block, size(block.skipped) == 0)
        to: silent
      worth_saying: { to: choose_tone }
