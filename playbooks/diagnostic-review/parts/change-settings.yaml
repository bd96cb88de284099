# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: change-settings
format: 1
internal: true
description: Shows each proposed change to the toolkit's settings as a diff, asks about it, and writes those accepted.

# It only looks until it writes, and in plan mode it never does.
lock: on_write

inputs:
  proposals: { type: list<SettingsProposal>, required: true, description: The changes to ask about. }
  "yes": { type: boolean, default: false, description: Accept them all without asking. }
  plan_mode: { type: boolean, default: false, description: Only show them. }

vars:
  open: [] # The proposals that would change something, and have no answer yet.
  answered: []

schema:
  vars: { open: list<SettingsProposal>, answered: list<SettingsProposal> }
  outputs: { text: string!, proposals: list<SettingsProposal>! }

templates:
  shown:
    params: [p]
    text: |-
      ${{ p.section }}: ${{ p.why }}
      ${{ p.diff }}
  # It follows a heading, so it begins with a line break.
  all_shown:
    params: [list]
    text: |-

      ${{ for p in list }}

      ${{ templates.shown(p) }}
      ${{ end }}
  answering: { params: [list, accepted], text: "${{ list.map(p, merge(p, {'accepted': accepted})) }}" }
  accepted: ${{ vars.answered.filter(p, p.accepted) }}

start: preview
states:
  preview:
    do: toolkit.preview_settings
    with:
      edits: ${{ inputs.proposals.map(p, p.edit) }}
    set:
      open: >-
        ${{ inputs.proposals.indices().filter(i, result.diffs[i] != '')
            .map(i, merge(inputs.proposals[i], {'diff': result.diffs[i]})) }}
    next:
      nothing_to_change: { when: size(vars.open) == 0, to: up_to_date }
      planning: { when: inputs.plan_mode, to: advised }
      all_accepted:
        when: inputs.yes
        set:
          answered: ${{ templates.answering(vars.open, true) }}
        to: write
      to_be_asked:
        say: |-
          ${{ plural(size(vars.open), 'change') }} proposed for ${{ result.path }}:
          ${{ for p in vars.open }}
          ${{ p.diff }}
          ${{ end }}
        to: ask

  ask:
    approve: In ${{ steps.preview.path }}, ${{ templates.shown(vars.open[0]) }}
    append:
      answered: ${{ templates.answering(vars.open.slice(0, 1), result.approved) }}
    set:
      open: ${{ vars.open.slice(1) }}
    next:
      more: { when: size(vars.open) > 0, to: ask }
      none_accepted: { when: size(templates.accepted) == 0, to: declined }
      some_accepted: { to: write }

  write:
    do: toolkit.edit_settings
    with:
      edits: ${{ templates.accepted.map(p, p.edit) }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
    next: changed

  changed:
    outcome: changed
    outputs:
      text: Changed ${{ steps.write.path }}:${{ templates.all_shown(templates.accepted) }}
      proposals: ${{ vars.answered }}

  up_to_date:
    outcome: unchanged
    outputs:
      text: There is nothing to change in ${{ steps.preview.path }}.
      proposals: ${{ vars.answered }}

  declined:
    outcome: unchanged
    outputs:
      text: Left ${{ steps.preview.path }} as it was.
      proposals: ${{ vars.answered }}

  advised:
    outcome: unchanged
    outputs:
      text: >-
        Consider these changes to ${{ steps.preview.path }}, which plan mode does not make:${{ templates.all_shown(vars.open) }}
      proposals: ${{ templates.answering(vars.open, false) }}

invariants:
  write-only-with-consent: { before: toolkit.edit_settings, require: [preview.all_accepted, ask.some_accepted] }
