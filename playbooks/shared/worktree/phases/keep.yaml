# yaml-language-server: $schema=../../../../schemas/phase.schema.json
states:
  cannot_merge:
    set:
      reason: ${{ error.message }}
    next: keep

  keep:
    do: git.worktree_keep
    with:
      path: ${{ inputs.path }}
      branch: fixbook/${{ run.id }}/${{ if conditions.is_whole_run }}result${{ else }}step-${{ slug(inputs.key) }}${{ end }}
      message: "chore: keep the uncommitted work of run ${{ run.id }}"
    # A caller may go on and never show the message.
    say: { if: "!conditions.is_whole_run && !inputs.failed", text: "${{ trim(templates.kept) }}" }
    next: discard_kept

  discard_kept:
    do: git.discard
    with:
      path: ${{ inputs.path }}
    next: unmerged

templates:
  kept: |
    Not merged into your work tree. ${{ vars.reason }}
    ${{ if steps.keep.branch != null }}
    The result is on the branch ${{ steps.keep.branch }}. To take it: git merge ${{ steps.keep.branch }}
      ${{ if steps.keep.patch != null && size(steps.keep.left_out) > 0 }}
    ${{ templates.left_out }}
      ${{ end }}
    ${{ else if steps.keep.patch != null }}
    The result is in ${{ steps.keep.patch }}
    ${{ end }}
    ${{ if steps.keep.saved != null }}
    The results that git ignores are in ${{ steps.keep.saved }}
    ${{ end }}
  left_out: >-
    The branch lacks the change to ${{ templates.some(steps.keep.left_out) }}, which builds on your uncommitted work.
    All of it is in ${{ steps.keep.patch }}
