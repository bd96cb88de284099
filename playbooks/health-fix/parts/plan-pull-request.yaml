# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: plan-pull-request
format: 1
internal: true
description: Before any work is done, says which branch a pull request would come from, and which it could lead to.

inputs:
  branch: string! # The one that the policy names, or empty.
  since: string! # What the run is compared with, or empty.

policy:
  # The branch to make when the run begins on the default branch or on none, with {run} for the run's id.
  own_branch: fixbook/{run}
  # Taken for the default branch when git does not know the remote's.
  usual_defaults: [main, master]

schema:
  policy:
    own_branch: { type: string, minLength: 1, placeholders: [run] }
  outputs: PullRequestPlan

templates:
  current: ${{ steps.survey.branch.orValue('') }}
  head: ${{ if inputs.branch != '' }}${{ inputs.branch }}${{ else }}${{ templates.current }}${{ end }}
  own_branch: "${{ fill(policy.own_branch, {'run': run.id}) }}"
  since: ${{ inputs.since.replaceMatches('^refs/(heads|remotes)/', '') }}
  # Of each: its name with the remote's, its name without, and the branch that it stands for if it is a remote's HEAD.
  remote_branches: ${{ steps.list.stdout.split('\n').map(line, line.split(' ')).filter(names, size(names) == 3) }}
  known_defaults: ${{ templates.remote_branches.map(names, names[2] != '', names[2]) }}
  on_remote:
    params: [name]
    text: ${{ templates.remote_branches.map(names, names[2] == '' && name in names.slice(0, 2), names[1])[?0] }}
  plan:
    params: [own_branch]
    value:
      own_branch: ${{ own_branch }}
      started_on: ${{ templates.on_remote(templates.current) }}
      since: ${{ templates.on_remote(templates.since) }}

conditions:
  on_default: >-
    templates.head in templates.known_defaults || (size(templates.known_defaults) == 0 && templates.head in policy.usual_defaults)

start: survey
states:
  survey:
    do: git.status
    next: list

  list:
    do: shell.run
    with:
      argv:
        - git
        - for-each-ref
        - --format=%(refname:lstrip=2) %(refname:lstrip=3) %(symref:lstrip=3)
        - refs/remotes/*/HEAD
        - refs/remotes/*/${{ templates.current }}
        - refs/remotes/*/${{ templates.since }}
        - refs/remotes/${{ templates.since }}
      read_only: true
    next:
      default_is_named: { when: conditions.on_default && inputs.branch != '', to: impossible }
      needs_a_branch: { when: conditions.on_default || templates.head == '', to: on_own_branch }
      has_a_branch: { to: on_this_branch }

  on_own_branch:
    outcome: planned
    say: A pull request needs a branch of its own, so a fix will go on ${{ templates.own_branch }}.
    outputs: ${{ templates.plan(templates.own_branch) }}
  on_this_branch:
    outcome: planned
    outputs: ${{ templates.plan('') }}
  impossible:
    outcome: impossible
    exit: 1
    say: >-
      The policy's branch, ${{ inputs.branch }}, is the default branch, from which no pull request can come.
      Name another, or turn pull_request off.
    outputs: ${{ templates.plan('') }}
