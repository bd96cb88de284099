# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-edit
format: 1
internal: true
description: One inspected edit in one repository, which must leave the brain and the other repositories alone.

inputs:
  brain: string! # The brain's folder.
  repository: string! # Where to edit, from the project.
  others: { type: list<string>, default: [], description: The other repositories. The caller restores them. }
  prompt: string! # What the agent is told.
  eval: string! # The eval's command, whose scripts are protected.
  observe: { type: list<string>, default: [], description: "The commands that print a payload, whose scripts are too." }

vars:
  reason: ""
  in_doubt: [] # For review-change, once the eval has passed.

schema:
  vars: { in_doubt: list<EditInDoubt> }

templates:
  prefix:
    params: [repository]
    text: ${{ if repository != '.' }}${{ repository }}/${{ end }}
  from_project:
    params: [repository, paths]
    value: ${{ paths.map(path, templates.prefix(repository) + path) }}
  changed_in_others: >-
    ${{ flatten(indices(inputs.others).map(n, templates.from_project(inputs.others[n], steps.compare_others[n].outputs.paths))) }}
  # The project's snapshot also holds the files of a repository that is nested in it.
  strays: ${{ templates.changed_in_others.filter(path, !path.startsWith(inputs.repository + '/')) }}

  # The commands run in the project, and the inspection follows their paths from the repository.
  commands: ${{ [inputs.eval] + inputs.observe }}
  checks: ${{ distinct(templates.commands + templates.commands.map(command, command.replace(inputs.repository + '/', './'))) }}

  # A copy of inspected-edit may give neither of these.
  doubts: ${{ steps.edit.outputs.?doubts.orValue([]) }}
  irreversible: ${{ steps.edit.outputs.?irreversible.orValue('') }}

start: watch_brain
finally: clean_up
states:
  watch_brain:
    do: brain.watch
    with:
      brain: ${{ inputs.brain }}
    next: note_others

  note_others:
    call: dream-resolve-inline-tree
    each: ${{ inputs.others }}
    in: ${{ item }}
    with: { operation: snapshot }
    next: edit

  edit:
    call: inspected-edit
    in: ${{ inputs.repository }}
    with:
      task: apply-resolution
      prompt: ${{ inputs.prompt }}
      checks: ${{ templates.checks }}
      caller_reviews: true
    next: inspect_brain

  inspect_brain:
    do: brain.put_back
    with: &watch
      brain: ${{ inputs.brain }}
      watch: ${{ steps.watch_brain.id }}
    next:
      edited_brain:
        when: size(result.files) > 0 || result.history_changed
        set:
          reason: >-
            It changed ${{ if size(result.files) > 0 }}${{ result.files.join(', ') }}${{ else }}the history${{ end }} in the brain.
            Leave the brain alone, and make the code follow the contract.
        to: rejected
      failed_inspection:
        when: steps.edit.outcome != 'accepted'
        set:
          reason: ${{ steps.edit.outputs.reason }}
        to: rejected
      brain_untouched: { to: compare_others }

  compare_others:
    call: dream-resolve-inline-tree
    each: ${{ indices(inputs.others) }}
    in: ${{ inputs.others[item] }}
    with:
      operation: compare
      snapshot: ${{ steps.note_others[item].outputs.snapshot }}
    next:
      edited_elsewhere:
        when: size(templates.strays) > 0 || result.exists(r, r.outputs.moved_head)
        set:
          reason: >-
            It changed
            ${{ if size(templates.strays) > 0 }}${{ templates.strays.slice(0, 3).join(', ') }}${{ else }}the history${{ end }}
            in another repository. Edit only the one that you are started in.
        to: rejected
      stayed_inside: { to: accepted }

  accepted:
    steps:
      - if: size(templates.doubts) > 0
        append:
          in_doubt: "${{ merge(steps.edit.outputs, {'repository': inputs.repository}) }}"
    outcome: accepted
    outputs:
      files: ${{ templates.from_project(inputs.repository, steps.edit.outputs.files) }}
      reason: ""
      in_doubt: ${{ vars.in_doubt }}

  rejected:
    outcome: rejected
    exit: 1
    outputs:
      files: []
      reason: ${{ trim(vars.reason + ' ' + templates.irreversible) }}
      is_final: ${{ templates.irreversible != '' }}

  # An error must not leave the agent's changes in the brain.
  clean_up:
    next:
      watched: { when: has(steps.watch_brain), to: put_back_brain }
      not_watched: { to: cleaned_up }

  put_back_brain:
    do: brain.put_back
    with: *watch
    next: cleaned_up

  cleaned_up:
    outcome: error

invariants:
  the-agent-never-edits-the-brain: { before: accepted, require: inspect_brain.brain_untouched, since: agent.edit }
  nor-another-repository: { before: accepted, require: compare_others.stayed_inside, since: agent.edit }
