# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: set-aside
format: 1
internal: true
description: Keeps a change that nobody was there to review as a patch, and says how to apply or allow it.

inputs:
  since: { type: string, required: true, description: A snapshot of the files without the change. }
  until: { type: string, description: "One with it. By default, the files as they are now." }
  doubts: { type: list<Doubt>, required: true, description: What inspected-edit gave. }

schema:
  outputs: SetAside

templates:
  settings: ${{ inputs.doubts.map(doubt, '--set inspected-edit.' + doubt.allow).distinct().join(' ') }}

start: save_patch
states:
  save_patch:
    steps:
      - name: take_patch
        do: git.patch
        with:
          whose: own
          since: ${{ inputs.since }}
          until: ${{ inputs.?until }}
          from_top: true
      - name: save
        do: file.attach
        with:
          name: review-${{ hash(steps.take_patch.patch) }}.patch
          content: ${{ steps.take_patch.patch }}
    next: saved

  saved:
    outcome: saved
    outputs:
      path: ${{ steps.save.path }}
      note: |-
        A change that needs review was set aside. ${{ inputs.doubts.map(doubt, doubt.what).join(' ') }}
          To apply it: git apply -C1 ${{ shellWord(steps.save.path) }}
          To allow it: run again with ${{ templates.settings }}, or with --set inspected-edit.on_review=ask
