# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: work-on-branch
format: 1
internal: true
description: Checks out the branch that the policy names. Uncommitted work comes along, and is never overwritten.

inputs:
  name: string! # The branch.
  create: boolean! # True makes it at HEAD. False takes it if it exists.

schema:
  outputs: { branch: string!, notes: list<string>! }

vars:
  obstacle: ""

start: survey
states:
  survey:
    do: git.status
    next:
      no_repository: { when: "!result.repository", set: { obstacle: This is no git repository. }, to: blocked }
      already_there: { when: result.branch == inputs.name, to: stayed }
      # After a skipped checkout, every measurement would be assumed.
      stays_to_measure: { when: run.dry_run && !inputs.create, to: not_entered }
      elsewhere: { to: check_out }

  check_out:
    do: git.branch
    with:
      name: ${{ inputs.name }}
      create: ${{ inputs.create }}
    next:
      only_assumed: { when: run.dry_run, to: rehearsed }
      checked_out: { when: result.status == 'checked_out', to: switched }
      not_made_yet: { when: result.status == 'missing', to: missing }
      in_the_way:
        set:
          obstacle: ${{ result.detail }}
        to: blocked

  stayed:
    outcome: ready
    outputs: { branch: "${{ inputs.name }}", notes: [] }
  switched:
    outcome: ready
    outputs:
      branch: ${{ inputs.name }}
      notes: ["Switched to the branch ${{ inputs.name }}, from ${{ steps.survey.branch.orValue('a detached HEAD') }}."]
  rehearsed:
    outcome: ready
    outputs: { branch: "${{ inputs.name }}", notes: [] }
  not_entered:
    outcome: missing
    outputs:
      branch: ""
      notes: ["A real run works on the branch ${{ inputs.name }}. If that exists, its errors may be others."]
  missing:
    outcome: missing
    outputs: { branch: "", notes: [] }
  blocked:
    outcome: blocked
    exit: 1
    outputs:
      branch: ""
      notes: ["The policy's branch, ${{ inputs.name }}, cannot be checked out. ${{ vars.obstacle }}"]
