# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: divide-attempt
format: 1
internal: true
description: >-
  Leaves in the files the hunks of an undone attempt at a bug that mend a failure and cause none. A part that merely
  passes proves nothing, since the fix may be what was dropped.

inputs:
  since: { type: string, required: true, description: "The snapshot from before the attempt, which the files are at." }
  until: { type: string, required: true, description: A snapshot with the whole attempt. }
  refused: { type: list<Place>, default: [], description: What must stay out. }
  commands: { type: list<string>, required: true, description: The verification commands. }
  protects: { type: list<string>, default: [], description: For inspected-edit. }
  answers: { type: ReviewAnswers, default: {}, description: "What a person has said in reviews, by rule." }

policy:
  # The most measurements to spend on the parts. 0 undoes every failed attempt whole.
  max_trials: 8

schema:
  vars: { tests: list<string> }
  outputs: HelpfulPart

vars:
  tests: [] # Those of the attempt's tests that are in the files.

conditions:
  has_several_parts: size(steps.list.hunks.filter(hunk, !(hunk.file in templates.tests))) > 1

templates:
  tests: >-
    ${{ steps.list.hunks.map(hunk, hunk.file).distinct().filter(file,
        glob(file, policyOf('inspected-edit').test_files) && !inputs.refused.exists(place, place.file == file)) }}

start: list
states:
  list:
    do: git.hunks
    with: &attempt
      whose: own
      since: ${{ inputs.since }}
      until: ${{ inputs.until }}
    next:
      indivisible: { when: "policy.max_trials == 0 || !conditions.has_several_parts", to: none }
      divisible: { to: put_tests_in }

  # The attempt's own tests may be the only ones that show the bug.
  put_tests_in:
    if: size(templates.tests) > 0
    steps:
      - name: cut_tests
        do: git.patch
        with:
          <<: *attempt
          paths: ${{ templates.tests }}

      - name: add_tests
        call: inspected-edit
        with:
          patch: ${{ steps.cut_tests.patch }}
          checks: ${{ inputs.commands }}
          protects: ${{ inputs.protects }}
        policy: { on_review: reject }
        next:
          accepted:
            when: result.outcome == 'accepted'
            set:
              tests: ${{ templates.tests }}
    next: note_start

  note_start:
    do: git.snapshot
    next: measure

  measure:
    call: measure-errors
    with:
      sources: ${{ inputs.commands }}
    on_error: undo
    next:
      nothing_to_mend: { when: size(result.outputs.errors) == 0, to: undo }
      failing: { to: find_good_part }

  find_good_part:
    call: keep-good-part
    with:
      since: ${{ steps.note_start.id }}
      until: ${{ inputs.until }}
      before: ${{ steps.measure.outputs }}
      refused: ${{ inputs.refused }}
      may_be_harmless: true
      trials: ${{ policy.max_trials }}
      scope: blocking-only
      checks: ${{ inputs.commands }}
      protects: ${{ inputs.protects }}
      inspection: {}
      answers: ${{ inputs.answers }}
    next:
      some_helps: { when: result.outcome == 'kept', to: kept }
      none_helps: { to: undo }

  undo:
    call: go-back
    with:
      snapshot: ${{ inputs.since }}
    next: none

  kept:
    outcome: kept
    outputs:
      files: ${{ steps.find_good_part.outputs.files }}
      tests: ${{ vars.tests }}
      dropped: ${{ steps.find_good_part.outputs.dropped }}

  none:
    outcome: none
    exit: 1
    outputs: { files: [], tests: [], dropped: [] }
