# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: review-change
format: 1
internal: true
description: Puts a doubtful change that has passed its checks to whoever is there, or else sets it aside. The caller undoes it.

inputs:
  edit: { type: DoubtfulEdit, required: true, description: What inspected-edit gave. }
  gain: { type: string, required: true, description: "What the change achieves, as a sentence." }
  answers: { type: ReviewAnswers, default: {}, description: "What a person has said before, by rule." }

types:
  DoubtfulEdit: { snapshot: string, doubts: list<Doubt>, on_review: string }

schema:
  vars: { answers: ReviewAnswers }
  outputs: { answers: ReviewAnswers, reason: string }

vars:
  answers: ${{ inputs.answers }}

start: weigh
states:
  weigh:
    next:
      someone_to_ask: { when: inputs.edit.on_review == 'ask', to: ask }
      nobody_there: { to: save }

  ask:
    call: ask-for-review
    with:
      since: ${{ inputs.edit.snapshot }}
      doubts: ${{ inputs.edit.doubts }}
      answers: ${{ inputs.answers }}
      gain: ${{ inputs.gain }}
    set:
      answers: ${{ result.outputs.answers }}
    next:
      approved: { when: result.outcome == 'approved', to: approved }
      unanswered: { when: run.finishing, to: save }
      declined: { to: declined }

  save:
    call: set-aside
    with:
      since: ${{ inputs.edit.snapshot }}
      doubts: ${{ inputs.edit.doubts }}
    next: set_aside

  approved:
    outcome: approved
    outputs: { answers: "${{ vars.answers }}", reason: "" }
  declined:
    outcome: declined
    exit: 1
    outputs:
      answers: ${{ vars.answers }}
      reason: It was declined in review. ${{ inputs.edit.doubts.map(doubt, doubt.what + ' ' + doubt.advice).join(' ') }}
  set_aside:
    outcome: set_aside
    exit: 1
    outputs: { answers: "${{ vars.answers }}", reason: "${{ steps.save.outputs.note }}" }
