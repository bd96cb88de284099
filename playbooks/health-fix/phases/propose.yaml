# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # The branch that a new pull request leads to. Empty is the one that the run made its branch from, or else the one
  # that `since` names, or else the default branch.
  pull_request_base: ""

# Inserted, it is also on the ways that an override adds.
before:
  choose_outcome:
    - name: open_pull_request
      if: conditions.was_pushed
      call: open-pull-request
      with:
        title: ${{ templates.title }}
        body: ${{ templates.summary }}
        base: ${{ templates.bases.filter(name, name != '')[?0] }}
      set: { pull_request: "${{ result.outputs.url }}" }
      append: { notes: "${{ result.outputs.note }}" }
    - if: vars.proposal != null && vars.improved && !conditions.was_pushed
      append: { notes: "No pull request was opened, since the fix was not pushed." }

vars:
  proposal: null # The branches of the pull request, if one is to be opened.
  pull_request: null # Its address.

schema:
  vars: { proposal: PullRequestPlan, pull_request: string }

conditions:
  may_push: policy.push && policy.commit != 'none'
  # An ejected commit-fix does not say, and then GitHub is asked.
  was_pushed: policy.pull_request && policy.push && vars.commit != null && steps.?commit.outputs.?pushed != false

templates:
  will_not_push: >-
    pull_request is on, but no pull request is opened for a fix that is not pushed. Set
    ${{ if policy.commit == 'none' }}commit=own and ${{ end }}push=true.
  bases:
    value:
      - ${{ policy.pull_request_base }}
      - ${{ if has(steps.make_branch) }}${{ vars.?proposal.started_on.orValue('') }}${{ end }}
      - ${{ vars.?proposal.since.orValue('') }}
