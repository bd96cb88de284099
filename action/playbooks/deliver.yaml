playbook: deliver
format: 1
internal: true
description: >-
  Pushes the patch that the first job made. The project's code ran there, so the patch and its words may be anything.
  The repository, the branch and the commit come from the event alone.

inputs:
  received: string! # The artifact's folder.
  delivery: { type: push | pull-request, default: push }
  comment: { type: "'true' | 'false'", default: "true" }

policy:
  # What is in these would run in later workflows, with their secrets.
  refused_folders: [.github/workflows, .github/actions]

vars:
  outcome: refused
  news: "" # What became of the patch.
  commit: ""
  pull_request: ""
  comment_failure: ""

schema:
  policy: { refused_folders: list<string> }
  vars:
    outcome: pushed | proposed | nothing | refused | not_delivered
    news: string
    commit: string
    pull_request: string
    comment_failure: string
  outputs: { summary: string, commit: string, pull_request: string }

templates:
  own_branch: fixbook/repair/${{ steps.event.branch }}
  # A file or link in place of `.github` counts too.
  refused_files:
    value: >-
      ${{ steps.apply.files.filter(file, policy.refused_folders.exists(folder,
      (file.lowerAscii() + '/').startsWith(folder + '/') || folder.startsWith(file.lowerAscii() + '/'))) }}
  report: |-
    ${{ vars.news }}

    ${{ truncate(steps.received.summary, 60000) }}
  outputs:
    value:
      summary: "${{ trim(vars.comment_failure + '\\n\\n' + templates.report) }}"
      commit: ${{ vars.commit }}
      pull_request: ${{ vars.pull_request }}

start: event
states:
  event: { do: ci.event, next: received }

  received:
    do: ci.unpack
    with: { path: "${{ inputs.received }}" }
    next:
      none: { when: "!result.found", to: nothing_received }
      other_commit: { when: result.head != steps.event.head, to: other_commit }
      no_patch: { when: "!result.has_patch", set: { outcome: nothing, news: fixbook changed nothing. }, to: comment }
      patch: { to: apply }

  apply:
    do: ci.apply
    with:
      path: ${{ inputs.received }}
      head: ${{ steps.event.head }}
      # Without the mark, Dependabot would stop rebasing its branch.
      message: |-
        ${{ truncate(steps.received.message, 10000) }}
        ${{ if steps.event.branch.startsWith('dependabot/') }}

        [dependabot skip]
        ${{ end }}
    next:
      on_repair:
        when: result.on_repair
        set: { news: "The repair was not pushed, since the branch ends in a repair already." }
        to: comment
      does_not_apply:
        when: result.commit == ''
        set: { news: "The repair was not pushed, since its patch does not apply.\n\n${{ fence(result.detail) }}" }
        to: comment
      workflows:
        when: size(templates.refused_files) > 0
        set:
          news: |-
            The repair was not pushed, since it changes what workflows run. The artifact fixbook-repair has its patch.

            ${{ fence(templates.refused_files.join('\n')) }}
        to: comment
      acceptable: { to: branch }

  branch:
    do: ci.tip
    with: { store: "${{ steps.apply.store }}", branch: "${{ steps.event.branch }}" }
    next:
      moved: { when: result.commit != steps.event.head, to: stale }
      # Nothing reaches the default branch unreviewed.
      propose: { when: inputs.delivery == 'pull-request' || steps.event.branch == steps.event.default_branch, to: own_branch }
      push: { to: push }

  push:
    do: ci.push
    with:
      store: ${{ steps.apply.store }}
      commit: ${{ steps.apply.commit }}
      branch: ${{ steps.event.branch }}
      from: ${{ steps.event.head }}
    next:
      pushed:
        when: result.pushed
        set: { outcome: pushed, commit: "${{ steps.apply.commit }}", news: "fixbook pushed ${{ steps.apply.commit }} to this branch." }
        to: comment
      rejected:
        set:
          outcome: not_delivered
          news: |-
            The repair could not be pushed. This job needs `contents: write`, and a protected branch needs `delivery: pull-request`.

            ${{ fence(result.detail) }}
        to: comment

  # An earlier repair there is replaced, unless someone has built on it.
  own_branch:
    do: ci.tip
    with: { store: "${{ steps.apply.store }}", branch: "${{ templates.own_branch }}" }
    next:
      built_on:
        when: result.commit != '' && !result.is_repair
        set:
          outcome: not_delivered
          news: The repair was not pushed, since `${{ templates.own_branch }}` has someone's commits. Merge or delete that branch.
        to: comment
      free: { to: push_own }

  push_own:
    do: ci.push
    with:
      store: ${{ steps.apply.store }}
      commit: ${{ steps.apply.commit }}
      branch: ${{ templates.own_branch }}
      from: ${{ steps.own_branch.commit }}
    next:
      pushed: { when: result.pushed, set: { commit: "${{ steps.apply.commit }}" }, to: propose }
      rejected:
        set:
          outcome: not_delivered
          news: "The repair could not be pushed. This job needs `contents: write`.\n\n${{ fence(result.detail) }}"
        to: comment

  propose:
    call: open-pull-request
    with:
      repository: ${{ steps.event.repository }}
      head: ${{ templates.own_branch }}
      base: ${{ steps.event.branch }}
      commit: ${{ steps.apply.commit }}
      title: ${{ steps.received.title }}
      body: ${{ steps.received.summary }}
    next:
      not_opened:
        when: result.outcome == 'not_opened'
        set: { outcome: not_delivered, news: "The repair is on `${{ templates.own_branch }}`. ${{ result.outputs.note }}" }
        to: comment
      proposed:
        set:
          outcome: proposed
          pull_request: ${{ result.outputs.url }}
          news: fixbook proposes a repair in ${{ result.outputs.url }}
        to: comment

  comment:
    if: inputs.comment == 'true' && steps.event.pull != 0
    do: pull_request.comment
    with:
      repository: ${{ steps.event.repository }}
      number: ${{ steps.event.pull }}
      key: repair
      body: ${{ templates.report }}
      # A branch that needed nothing gets no comment, but an earlier one must not go on saying that it is broken.
      create: ${{ steps.received.has_patch || steps.received.outcome != 'pass' }}
    on_error:
      set: { comment_failure: "No comment was left. ${{ error.message }} ${{ error.hint }}" }
    next: end

  end:
    next:
      pushed: { when: vars.outcome == 'pushed', to: pushed }
      proposed: { when: vars.outcome == 'proposed', to: proposed }
      nothing: { when: vars.outcome == 'nothing', to: nothing }
      not_delivered: { when: vars.outcome == 'not_delivered', to: not_delivered }
      refused: { to: refused }

  pushed: { outcome: pushed, say: "${{ vars.news }}", outputs: "${{ templates.outputs }}" }
  proposed: { outcome: proposed, say: "${{ vars.news }}", outputs: "${{ templates.outputs }}" }
  nothing: { outcome: nothing, say: "${{ vars.news }}", outputs: "${{ templates.outputs }}" }
  not_delivered: { outcome: not_delivered, exit: 1, say: "${{ vars.news }}", outputs: "${{ templates.outputs }}" }
  refused: { outcome: refused, exit: 1, say: "${{ vars.news }}", outputs: "${{ templates.outputs }}" }

  nothing_received:
    outcome: nothing
    say: "No repair was handed over. This job must have the one with `stage: fix` in its `needs`, and that one's summary says why it made none."
  other_commit:
    outcome: refused
    exit: 1
    say: The artifact was not made for ${{ steps.event.head }}, so nothing of it was used.
  stale:
    outcome: stale
    say: The branch has moved on from ${{ steps.event.head }}, so the repair was not pushed.
