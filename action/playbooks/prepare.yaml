playbook: prepare
format: 1
internal: true
description: Decides whether this job has work, and gives it a checkout with the merge base. It runs none of the project's code.

inputs:
  mode: { type: gate | repair, default: gate }
  stage: { type: fix | deliver, default: fix }
  base: { type: string, default: "" } # In place of the one that the event gives.
  folder: { type: string, default: . }

policy:
  # The events that say whose change it is. After a comment, for one, a workflow may have checked out anyone's.
  events: [pull_request, pull_request_target, workflow_run, push, merge_group, workflow_dispatch, schedule]
  # With so many repairs on a branch, something is undoing them.
  max_repairs: 3

vars:
  base: ${{ inputs.base }}

schema:
  policy: { events: list<string>, max_repairs: integer }
  vars: { base: string }
  outputs: { base: string }

conditions:
  gates: inputs.mode == 'gate'
  from_fork: steps.event.source != steps.event.repository

start: event
states:
  event:
    do: ci.event
    next:
      unknown: { when: "!(result.name in policy.events)", to: unknown_event }
      # Only `pull_request` keeps a fork from the secrets and from a token that writes.
      fork_with_secrets: { when: conditions.from_fork && conditions.gates && result.name != 'pull_request', to: fork_not_judged }
      gate: { when: conditions.gates, to: credentials }
      fork: { when: conditions.from_fork, to: fork_not_repaired }
      no_branch: { when: result.branch == '', to: no_branch }
      repair_branch: { when: "result.branch.startsWith('fixbook/repair/')", to: repaired_already }
      deliver: { when: inputs.stage == 'deliver', to: deliver }
      fix: { to: credentials }

  credentials:
    do: ci.credentials
    with:
      folder: ${{ inputs.folder }}
      try_push: ${{ !conditions.gates }}
    next:
      stored: { when: size(result.stored) > 0, to: stored_credentials }
      may_push: { when: result.may_push, to: token_may_push }
      harmless: { to: choose_base }

  choose_base:
    next:
      given: { when: inputs.base != '', to: checkout }
      target: { when: steps.event.base != '', set: { base: "${{ steps.event.base }}" }, to: checkout }
      # What was pushed, or else the last commit.
      on_default_branch:
        when: steps.event.branch == steps.event.default_branch || steps.event.default_branch == ''
        set: { base: "${{ steps.event.before }}" }
        to: checkout
      default_branch: { set: { base: "${{ steps.event.default_branch }}" }, to: checkout }

  checkout:
    do: ci.checkout
    with:
      folder: ${{ inputs.folder }}
      head: ${{ steps.event.head }}
      base: ${{ vars.base }}
      # A patch must be made for the branch itself.
      keep_merge: ${{ conditions.gates && inputs.base == '' }}
    next:
      gate: { when: conditions.gates, to: gate }
      just_repaired: { when: steps.event.head in result.repairs, to: repaired_already }
      repaired_often: { when: size(result.repairs) >= policy.max_repairs, to: repaired_often }
      fix: { to: fix }

  gate: { outcome: gate, outputs: { base: "${{ steps.checkout.base }}" } }
  fix: { outcome: fix, outputs: { base: "${{ steps.checkout.base }}" } }
  deliver: { outcome: deliver }

  fork_not_repaired:
    outcome: skipped
    say: fixbook repairs nothing for a fork, since the fork's code would run with this repository's secrets. None of it was run, and nothing was pushed or posted.
  no_branch:
    outcome: skipped
    say: This run is for no branch, so there is nowhere to put a repair.
  repaired_already:
    outcome: skipped
    say: This is a repair by fixbook, which is not repaired again. Whatever still fails needs a person.
  repaired_often:
    outcome: skipped
    say: fixbook has repaired this branch ${{ size(steps.checkout.repairs) }} times, and does not try again.

  unknown_event:
    outcome: error
    say: fixbook cannot tell which change a `${{ steps.event.name }}` event is about. Start the workflow on one of ${{ policy.events.join(', ') }}.
  fork_not_judged:
    outcome: error
    say: This change comes from a fork, and under `${{ steps.event.name }}` its checks would run with this repository's secrets. Nothing was run. Start the gate on `pull_request`.
  stored_credentials:
    outcome: error
    say: >-
      Git's config holds credentials (`${{ steps.credentials.stored.join('`, `') }}`), which the project's code could use.
      Nothing was run. Give actions/checkout `persist-credentials: false`.
  token_may_push:
    outcome: error
    say: >-
      This job's token can push, and the agent and the project's scripts would run beside it. Nothing was run.
      Give this job `permissions: { contents: read }`, and push in a second job with `stage: deliver`.
