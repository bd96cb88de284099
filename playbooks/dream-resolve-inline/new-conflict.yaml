# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: new-conflict
format: 1
description: Writes a commented conflict file for dream-resolve-inline, which lists the brain's contracts.

inputs:
  file: { type: string, default: conflict.yaml, positional: true, description: The file to write. It must not exist. }
  brain: { type: string, description: "The brain's folder. Else it is found as dream-resolve-inline finds it." }

policy:
  # The most contracts to list.
  max_listed: 100

templates:
  layout: ${{ policyOf('dream-resolve-inline').brain }}
  contracts: ${{ steps.list_contracts.paths }}
  starter: { file: prompts/conflict-starter.txt }
  command: >-
    fixbook run dream-resolve-inline ${{ shellWord(inputs.file) }}${{
    if has(inputs.brain) }} --brain ${{ shellWord(inputs.brain) }}${{ end }} --dry-run

start: look
states:
  look:
    do: file.exists
    with:
      path: ${{ inputs.file }}
    next:
      taken: { when: result.exists, to: exists }
      free: { to: find_brain }

  find_brain:
    do: brain.locate
    with:
      path: ${{ inputs.?brain }}
      variables: ${{ templates.layout.variables }}
      places: ${{ templates.layout.places }}
    next: list_contracts

  list_contracts:
    do: brain.contracts
    with:
      brain: ${{ steps.find_brain.path }}
      globs: ${{ templates.layout.contracts }}
    next: write

  write:
    do: file.write
    with:
      path: ${{ inputs.file }}
      content: ${{ templates.starter }}
    next: written

  written:
    outcome: written
    say: |-
      ${{ if run.dry_run }}Would write${{ else }}Wrote${{ end }} ${{ inputs.file }}. The brain has ${{
      plural(size(templates.contracts), 'contract') }}.
      Fill in its empty values, then run: ${{ templates.command }}
    outputs:
      file: ${{ inputs.file }}
      contracts: ${{ templates.contracts }}

  exists:
    outcome: exists
    exit: 1
    say: "${{ inputs.file }} is already there, and is left as it is. Name another file: fixbook run new-conflict FILE"

invariants:
  never-overwrites: { before: file.write, require: look.free }
