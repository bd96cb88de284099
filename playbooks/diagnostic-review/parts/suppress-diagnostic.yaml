# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: suppress-diagnostic
format: 1
internal: true
description: >-
  Adds one suppression to the Python toolkit's settings file, so that reviews leave that code out. It hides findings
  and fixes none: use it for what the user regards as noise.

inputs:
  code:
    type: string
    pattern: "^[A-Za-z][A-Za-z0-9-]*$"
    required: true
    positional: true
    description: Such as F401 or unresolved-import.
  files: { type: array, items: { type: string, minLength: 1 }, default: [], description: "Globs. Without any, every file." }
  reason: { type: string, default: "", description: "Why, for the next reader." }

schema:
  outputs: { path: string! }

templates:
  edits:
    value:
      - suppress: { code: "${{ inputs.code }}", files: "${{ inputs.files }}", reason: "${{ inputs.reason }}" }

start: preview
states:
  preview:
    do: toolkit.preview_settings
    with:
      edits: ${{ templates.edits }}
    next:
      already_there: { when: "result.diffs[0] == ''", to: unchanged }
      new: { to: write }

  write:
    do: toolkit.edit_settings
    with:
      edits: ${{ templates.edits }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
    next: suppressed

  suppressed:
    outcome: suppressed
    say: |-
      Changed ${{ steps.preview.path }}:
      ${{ steps.preview.diffs[0] }}
    outputs:
      path: ${{ steps.preview.path }}
  unchanged:
    outcome: unchanged
    say: ${{ steps.preview.path }} has that suppression already.
    outputs:
      path: ${{ steps.preview.path }}
