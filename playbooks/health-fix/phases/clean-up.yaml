# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  clean_up:
    next:
      unfinished_work: { when: vars.initial > 0 && !vars.settled, to: back_to_best }
      nothing_to_undo: { to: check_issue }

  back_to_best:
    do: git.restore
    with:
      snapshot: ${{ vars.best_snapshot }}
    next: reinstall_after_failure

  reinstall_after_failure:
    call: sync-installed
    with:
      since: ${{ steps.back_to_best.replaced }}
      undone: true
    say: ${{ result.outputs.?reason.orValue('') }}
    next: check_issue

  check_issue:
    next:
      tracked: { when: vars.issue != null, to: abandon_issue }
      untracked: { to: cleaned_up }

  abandon_issue:
    do: tracker.close
    with:
      id: ${{ vars.issue }}
      reason: The run failed. ${{ error.message }}
    next: cleaned_up

  cleaned_up:
    outcome: error
