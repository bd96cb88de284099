# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: comment-on-pull-request
format: 1
internal: true
description: Keeps one comment on a pull request up to date.

inputs:
  body: { type: string, required: true, from_file: true, description: "Its text, in Markdown." }
  key: { type: string, default: report, description: Which comment it is. Each key has one. }
  number: { type: integer, minimum: 1, description: The pull request. The default is the open one of the branch. }
  head: { type: string, description: The branch. The default is the current one. }
  repository: { type: string, description: "owner/name, or a URL. The default is the remote's, or GITHUB_REPOSITORY." }
  only_update: { type: boolean, default: false, description: Write nothing unless the comment is there already. }

schema:
  outputs: { url: string?, number: integer? }

templates:
  outputs:
    value: { url: "${{ steps.comment.url }}", number: "${{ steps.comment.number }}" }

start: consider
states:
  consider:
    next:
      # The command that was to write the file has probably failed, and the last report is better than none.
      nothing_to_say: { when: trim(inputs.body) == '', to: empty }
      something_to_say: { to: comment }

  comment:
    do: pull_request.comment
    with:
      body: ${{ inputs.body }}
      key: ${{ inputs.key }}
      number: ${{ inputs.?number }}
      head: ${{ inputs.?head }}
      repository: ${{ inputs.?repository }}
      create: ${{ !inputs.only_update }}
    next:
      assumed: { when: run.dry_run, to: would_comment }
      none_to_update: { when: result.status == 'absent', to: skipped }
      kept: { to: commented }

  commented:
    outcome: commented
    say: "The comment is up to date: ${{ steps.comment.url }}"
    outputs: ${{ templates.outputs }}
  would_comment: { outcome: commented, say: A real run would write the comment. }
  skipped:
    outcome: skipped
    say: There is no comment to update on ${{ steps.comment.url }}
    outputs: ${{ templates.outputs }}
  empty: { outcome: error, say: "The comment's text is empty, so nothing was sent. Check the file that --body names." }
