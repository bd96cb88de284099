# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: fanout
format: 1
internal: true
description: Runs a playbook for many items, each in a work tree of its own, and lands the results one at a time.

inputs:
  playbook: { type: string, required: true, description: The playbook to run for each item. }
  items: { type: list<BatchItem>, required: true, description: "Each has number, label, repo, ref and inputs." }
  set: { type: map<any>, default: {}, description: Changes to that playbook's policy. }
  jobs: { type: integer, minimum: 1, description: How many items are under way at once. }
  agent: { type: string, description: "The agent to use, in place of the config's." }
  queue: { type: string, description: The Redis that workers take the items from. }
  verify: { type: string, default: "", description: A command that verifies each landing. }
  copy: { type: list<string>, default: [], description: More globs for the policy's `copy`. }

# The keys that say what goes into an item's work tree, and what comes out, are in phases/prepare.yaml.
policy:
  # How many items run at once on this machine, when --jobs does not say. A queue is given them all.
  jobs: 4
  # The playbook that verifies each result on top of those before it.
  verifier: verify-landing
  # Push each result branch to `origin`.
  push: false
  # Open a pull request from each result branch that is pushed. Null does as health-fix's own `pull_request` says.
  pull_request: null
  # Policy that holds in every item, whatever a config says. An item has a branch of its own, which is not worth pushing.
  overrule:
    health-fix: { push: false, branch: "", pull_request: false }
  # How the commit's subject begins, by playbook. The item's label follows.
  subjects:
    resolve-finding: "fix: resolve"

vars:
  items: [] # How each item has fared.
  branches: [] # The result branch of each repository where something landed.
  pushes: []
  pull_requests: []

schema:
  policy: { pull_request: boolean? }
  vars:
    items: list<BatchReport>
    branches: list<ResultBranch>
    pushes: list<result<batch.push>>
    pull_requests: list<BatchProposal>
  outputs:
    items: list<BatchReport>!
    counts: map<integer>!
    branches: list<ResultBranch>!
    pull_requests: list<BatchProposal>

templates:
  jobs: "${{ inputs.?jobs.orValue(has(inputs.queue) ? size(inputs.items) : policy.jobs) }}"
  subject: "${{ policy.subjects[?steps.open.name].orValue('chore: ' + steps.open.name) }}"
  with_status: { params: [statuses], text: "${{ vars.items.filter(one, one.status in statuses) }}" }
  to_run_again: ${{ templates.with_status(['conflict', 'broken']) }}
  landed: ${{ templates.with_status(['landed']) }}
  left: ${{ vars.items.filter(one, !(one.status in ['landed', 'unchanged'])) }}
  not_pushed: ${{ vars.pushes.filter(push, !push.pushed) }}
  not_proposed: ${{ vars.pull_requests.filter(one, one.outcome == 'not_opened') }}
  outputs:
    value:
      items: ${{ vars.items }}
      counts: ${{ vars.items.countBy(one, one.status) }}
      branches: ${{ vars.branches }}
      pull_requests: ${{ vars.pull_requests }}

start: open
finally: clean_up
phases:
  prepare:
    description: Fix the playbook, the starting commit and the uncommitted files that every item will have.
    file: phases/prepare.yaml

  work:
    description: Run and land every item. Those that did not fit the results before them get one more go.
    states:
      first_round:
        each: ${{ inputs.items }}
        parallel: ${{ templates.jobs }}
        call: fanout-item
        with:
          item: ${{ item }}
          subject: ${{ templates.subject }}
          verify: ${{ inputs.verify }}
        set:
          items: ${{ result.map(call, call.outputs) }}
        next:
          some_to_run_again: { when: size(templates.to_run_again) > 0, to: second_round }
          all_settled: { to: close }

      # One at a time in each repository, so that the new base is still the newest when the item lands.
      second_round:
        each: ${{ values(templates.to_run_again.groupBy(one, one.repo.orValue(''))) }}
        parallel: ${{ templates.jobs }}
        call: fanout-again
        with:
          earlier: ${{ item }}
          subject: ${{ templates.subject }}
          verify: ${{ inputs.verify }}
        set:
          items: >-
            ${{ (vars.items.filter(one, !(one.status in ['conflict', 'broken']))
                + result.map(call, call.outputs.items).flatten()).sortBy(one, one.number) }}
        next: close

  hand_over:
    description: Remove the work trees, and push and propose the result branches if the policy says so.
    states:
      close:
        do: batch.close
        set:
          branches: ${{ result.branches }}
        say:
          if: run.dry_run && conditions.proposes
          text: Would push each repository's result branch, and open a pull request from it.
        next:
          pull_requests_wanted: { when: conditions.proposes && size(vars.branches) > 0, to: await_token }
          push_wanted: { when: policy.push, to: push }
          keep_local: { to: choose_outcome }

      # No agent and no check runs after this, so the token can be kept from them and given only to `resume`.
      await_token:
        do: pull_request.await_token
        next: push

      push:
        each: ${{ vars.branches }}
        parallel: 4
        do: batch.push
        with:
          branch: ${{ item }}
        set:
          pushes: ${{ result }}
        next:
          to_be_proposed: { when: conditions.proposes, to: propose }
          default: { to: choose_outcome }

      # One at a time, as GitHub asks of whatever creates things.
      propose:
        each: ${{ indices(vars.pushes).map(at, vars.pushes[at].pushed, vars.branches[at]) }}
        call: fanout-propose
        with:
          branch: ${{ item }}
          items: ${{ vars.items.filter(one, one.repo == item.repo) }}
          playbook: ${{ steps.open.name }}
          subject: ${{ templates.subject }}
        set:
          pull_requests: ${{ result.map(call, call.outputs) }}
        next: choose_outcome

  sum_up:
    description: Say what landed, what did not and why, and how to take the results.
    file: phases/sum-up.yaml

# An item is through when it landed or needed no change. A push or a pull request that failed makes the batch partial too.
states:
  done: { outcome: done, say: "${{ templates.summary }}", outputs: "${{ templates.outputs }}" }
  partial: { outcome: partial, exit: 1, say: "${{ templates.summary }}", outputs: "${{ templates.outputs }}" }
  failed: { outcome: failed, exit: 1, say: "${{ templates.summary }}", outputs: "${{ templates.outputs }}" }

  # After a failure anywhere.
  clean_up:
    do: batch.close

invariants:
  work-trees-are-removed: { after: batch.open, require: batch.close }
  push-only-when-asked: { before: batch.push, assert: policy.push || conditions.proposes }
  propose-only-when-asked: { before: pull_request.open, assert: conditions.proposes }
