# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: ask-for-review
format: 1
internal: true
description: Shows a person the change that is in the files and why it is in doubt, and asks once for each kind of doubt.

inputs:
  since: { type: string, required: true, description: The snapshot from before the change. }
  doubts: { type: list<Doubt>, required: true, description: What inspected-edit gave. }
  answers: { type: ReviewAnswers, default: {}, description: "What the person has said before, by rule." }
  gain: { type: string, default: "", description: "What the change achieves, as a sentence." }

policy:
  # The most characters of the diff in a question.
  longest_diff: 6000

schema:
  vars: { answers: ReviewAnswers }
  outputs: { answers: ReviewAnswers }

vars:
  answers: ${{ inputs.answers }}

templates:
  open: ${{ inputs.doubts.filter(doubt, !(doubt.rule in vars.answers)) }}
  doubt: ${{ templates.open[0] }}

start: weigh
states:
  weigh:
    next:
      one_declined: { when: "inputs.doubts.exists(doubt, vars.answers[?doubt.rule] == false)", to: declined }
      all_approved: { when: size(templates.open) == 0, to: approved }
      unanswered: { to: read_diff }

  read_diff:
    do: git.patch
    with:
      whose: own
      since: ${{ inputs.since }}
      paths: ${{ templates.doubt.places.map(place, place.file).distinct() }}
    next: ask

  ask:
    approve: |-
      This change needs your review. ${{ trim(templates.doubt.what + ' ' + inputs.gain) }}

      ${{ steps.read_diff.patch.replaceMatches(r'(?m)^(diff --git|index) .*\n', '').trim().truncate(policy.longest_diff) }}

      Keep it? Your answer holds for all changes of this kind (${{ templates.doubt.rule }}) in this run.
    set:
      answers: "${{ merge(vars.answers, {templates.doubt.rule: result.approved}) }}"
    next: weigh

  approved:
    outcome: approved
    outputs: &report
      answers: ${{ vars.answers }}
  declined:
    outcome: declined
    exit: 1
    outputs: *report
