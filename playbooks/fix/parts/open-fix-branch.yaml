# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: open-fix-branch
format: 1
internal: true
description: Checks out the branch of a fix. A new fix never gets a branch that is already there.

inputs:
  name: { type: string, required: true, description: The name that is wanted. }
  is_new: { type: boolean, default: true, description: False goes back to the branch of a fix that was begun before. }

policy:
  # How many names to try: the one wanted, then with -2, -3 and so on.
  max_names: 50

schema:
  outputs: { branch: string?, reason: string }

vars:
  stem: ${{ inputs.name }}
  tries: 1
  reason: ""

templates:
  name: ${{ vars.stem }}${{ if vars.tries > 1 }}-${{ vars.tries }}${{ end }}

start: survey
states:
  survey:
    do: git.status
    next:
      no_repository:
        when: "!result.repository"
        say: This is no git repository, so the fix gets no branch and no commit.
        to: no_branch
      git_is_busy:
        when: result.operation != null
        set:
          reason: A ${{ result.operation }} is in progress. Finish or abort it.
        to: blocked
      new_fix: { when: inputs.is_new, to: create }
      already_there: { when: result.branch == inputs.name, to: on_branch }
      elsewhere: { to: go_back }

  go_back:
    do: git.branch
    with:
      name: ${{ inputs.name }}
      create: false
    next:
      checked_out: { when: result.status == 'checked_out', say: "Switched to ${{ inputs.name }}.", to: on_branch }
      gone: { when: result.status == 'missing', to: create }
      in_the_way: &give_up
        set:
          reason: ${{ result.detail }}
        to: blocked

  create:
    do: git.branch
    with:
      name: ${{ templates.name }}
    next:
      checked_out: { when: result.status == 'checked_out', to: on_branch }
      taken:
        when: result.status == 'exists' && vars.tries < policy.max_names
        set:
          tries: ${{ vars.tries + 1 }}
        to: create
      # Git cannot have both `fix` and `fix/a`.
      folder_is_a_branch:
        when: result.status == 'blocked' && vars.stem.contains('/')
        set:
          stem: ${{ vars.stem.replace('/', '-') }}
        to: create
      impossible: *give_up

  on_branch:
    outcome: ready
    outputs:
      branch: ${{ templates.name }}

  no_branch:
    outcome: ready
    outputs: { branch: null }

  blocked:
    outcome: blocked
    exit: 1
    outputs:
      reason: |-
        The branch ${{ inputs.name }} cannot be checked out.
        ${{ vars.reason }}

invariants:
  no-branch-is-reused-by-accident: { before: go_back, assert: "!inputs.is_new" }
