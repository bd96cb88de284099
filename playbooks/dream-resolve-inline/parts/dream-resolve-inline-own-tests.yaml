# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-own-tests
format: 1
internal: true
description: Lets a REVERT correct, with no review, the tests that assert the deviation. All other doubts stay.

inputs:
  edits: list<EditInDoubt>! # One for each repository.
  services: list<ConflictService>! # Those that deviate.
  files: list<string>! # All that changed, from the project.
  observed: list<string>! # The services whose payloads are observed again.
  observing_words: list<string>! # The words of the commands that do so.
  output_before: string! # The end of the eval's output before any change.

policy:
  # A regular expression for a line of the eval's output that names a test file because it passed.
  passing_line: '(?i)^\W*(?:pass|ok)\b|^\s*[✓✔]|\bpassed\b'

templates:
  from_project: { params: [edit, file], text: "${{ if edit.repository != '.' }}${{ edit.repository }}/${{ end }}${{ file }}" }
  tests_of:
    params: [edit]
    value: >-
      ${{ flatten(edit.doubts.filter(doubt, doubt.rule == 'edited_test').map(doubt, doubt.places))
      .map(place, templates.from_project(edit, place.file)) }}
  tests: ${{ flatten(inputs.edits.map(edit, templates.tests_of(edit))) }}
  holds: { params: [s, file], value: "${{ s.path == '.' || file.startsWith(s.path + '/') }}" }

  code_changed: { params: [s], value: "${{ inputs.files.exists(file, templates.holds(s, file) && !(file in templates.tests)) }}" }
  # A test that failed before does not assert the deviation, and changing it could be all that makes the eval pass.
  was_failing:
    params: [file]
    value: >-
      ${{ inputs.output_before.split('\n')
      .exists(line, line.contains(file.split('/').slice(-1)[0]) && !line.matches(policy.passing_line)) }}
  is_correction:
    params: [file]
    value: >-
      ${{ !(file in inputs.observing_words) && inputs.services.exists(s, templates.holds(s, file) && templates.code_changed(s)
      && (s.name in inputs.observed || !templates.was_failing(file))) }}
  excused: ${{ inputs.edits.filter(edit, templates.tests_of(edit).all(file, templates.is_correction(file))) }}
  corrected: ${{ flatten(templates.excused.map(edit, templates.tests_of(edit))) }}
  remaining:
    params: [edit]
    value: "${{ merge(edit, {'doubts': edit.doubts.filter(doubt, doubt.rule != 'edited_test' || !(edit in templates.excused))}) }}"

start: weighed
states:
  weighed:
    steps:
      - if: size(templates.corrected) > 0
        say: "The deviating service's own tests changed with its code: ${{ templates.corrected.join(', ') }}."
    outcome: weighed
    outputs:
      in_doubt: ${{ inputs.edits.map(edit, templates.remaining(edit)).filter(edit, size(edit.doubts) > 0) }}
