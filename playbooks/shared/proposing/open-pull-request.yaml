# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: open-pull-request
format: 1
internal: true
description: Opens or updates the pull request of a pushed branch. On someone else's, it keeps one comment instead.

inputs:
  title: { type: string, required: true, description: Its title. }
  body: { type: string, required: true, from_file: true, description: "Its text, in Markdown." }
  head: { type: string, description: The branch. The default is the current one. }
  base: { type: string, description: The branch to merge it into. The default is the repository's default branch. }
  repository: { type: string, description: "owner/name, or a URL. The default is the remote's, or GITHUB_REPOSITORY." }
  commit: { type: string, description: What the branch must have on GitHub. The default is its tip here. }

policy:
  # Open a new pull request as a draft.
  draft: false
  # The key of the comment that is kept on someone else's pull request.
  key: proposal

vars:
  note: "" # A sentence or two for the caller's message.

schema:
  outputs: { url: string?, number: integer?, note: string! }

templates:
  outputs:
    value:
      url: ${{ steps.?open.url }}
      number: ${{ steps.?open.number }}
      note: ${{ vars.note }}

start: open
states:
  open:
    do: pull_request.open
    with:
      title: ${{ inputs.title }}
      body: ${{ inputs.body }}
      head: ${{ inputs.?head }}
      base: ${{ inputs.?base }}
      repository: ${{ inputs.?repository }}
      commit: ${{ inputs.?commit }}
      draft: ${{ policy.draft }}
    on_error:
      set: { note: "${{ trim('No pull request was opened. ' + error.message + ' ' + error.hint) }}" }
      to: not_opened
    next:
      assumed: { when: run.dry_run, set: { note: A real run would open or update a pull request. }, to: would_open }
      new: { when: result.status == 'opened', set: { note: "Opened ${{ result.url }}" }, to: opened }
      someone_elses: { when: result.status == 'theirs', to: comment }
      ours: { set: { note: "Updated ${{ result.url }}" }, to: updated }

  comment:
    do: pull_request.comment
    with:
      number: ${{ steps.open.number }}
      head: ${{ inputs.?head }}
      repository: ${{ inputs.?repository }}
      key: ${{ policy.key }}
      body: |-
        ### ${{ inputs.title.replaceMatches(r'\s+', ' ') }}

        ${{ inputs.body }}
    set: { note: "The branch has a pull request already, so this is in a comment: ${{ result.url }}" }
    on_error:
      set: { note: "${{ trim('No comment was left on ' + steps.open.url + '. ' + error.message + ' ' + error.hint) }}" }
      to: not_opened
    next: updated

  opened: { outcome: opened, say: "${{ vars.note }}", outputs: "${{ templates.outputs }}" }
  updated: { outcome: updated, say: "${{ vars.note }}", outputs: "${{ templates.outputs }}" }
  would_open:
    outcome: opened
    say: ${{ vars.note }}
    outputs: { url: null, number: null, note: "${{ vars.note }}" }
  not_opened:
    outcome: not_opened
    exit: 1
    say: ${{ vars.note }}
    outputs: { url: null, number: null, note: "${{ vars.note }}" }
