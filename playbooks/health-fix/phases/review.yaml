# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  # The change helps, but the inspection has doubts about it, as when it edits what a test expects.
  seek_review:
    set:
      findings: ${{ templates.amend(templates.under_review) }}
    next:
      someone_to_ask: { when: vars.findings.on_review == 'ask', to: ask_for_review }
      nobody_there:
        set:
          setback: needs review, and was set aside. ${{ templates.doubts }}
          refused: true
        to: roll_back

  ask_for_review:
    call: ask-for-review
    with:
      since: ${{ vars.change.snapshot }}
      doubts: ${{ vars.findings.doubts }}
      answers: ${{ vars.answers }}
      gain: It fixes ${{ plural(size(templates.judged.gone), 'error') }}, and leaves ${{ size(templates.judged.errors) }}.
    set:
      answers: ${{ result.outputs.answers }}
    next:
      # The files may change while a person thinks, so it is measured again.
      approved:
        when: result.outcome == 'approved'
        set:
          findings: >-
            ${{ templates.amend({'doubts': [], 'rule': '', 'reason': '', 'places': [], 'fixes': [], 'lacks_permission': false}) }}
        append:
          doubted: "${{ vars.findings.doubts.map(doubt, 'Approved during the run: ' + doubt.what) }}"
        to: note_change
      unanswered:
        when: run.finishing
        set:
          findings: "${{ templates.amend({'on_review': 'set_aside'}) }}"
          setback: needs review, and was set aside. ${{ templates.doubts }}
          refused: true
        to: roll_back
      declined:
        set:
          setback: was declined in review, and was undone. ${{ templates.doubts }}
          refused: true
        to: roll_back

vars:
  answers: {} # What the person has said, by rule.

schema:
  vars: { answers: map<boolean> }

conditions:
  was_up_for_review: vars.findings.up_for_review && size(vars.findings.doubts) > 0

templates:
  doubts: ${{ vars.findings.doubts.map(doubt, doubt.what + ' ' + doubt.advice).join(' ') }}
  under_review:
    value:
      rule: ${{ vars.findings.doubts[0].rule }}
      allow: ${{ vars.findings.doubts[0].allow }}
      reason: ${{ templates.doubts }}
      places: ${{ vars.findings.doubts.map(doubt, doubt.places).flatten() }}
      fixes: ${{ templates.judged.gone.map(d, d.fingerprint) }}
      lacks_permission: true
      up_for_review: true
      divided: false
