# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  replaced: "" # A snapshot of the edit, once it is undone.
  install_problem: ""

conditions:
  edit_is_unjudged: (has(steps.edit) || has(steps.apply)) && !has(steps.restore_failed) && !has(steps.restore_rejected)

states:
  # ── An attempt that failed: the files, then what snapshots leave out, then the dependencies ──
  restore_failed:
    <<: &restore
      do: git.restore
      with: &snapshot
        snapshot: ${{ vars.snapshot }}
      set:
        replaced: ${{ result.replaced }}
    say: { if: conditions.has_assumed_files, text: "${{ templates.assumed }}" }
    next: put_back_failed

  put_back_failed:
    <<: &put_back
      do: change.put_back
      with:
        watch: ${{ vars.watch }}
    next: reinstall_failed

  reinstall_failed:
    <<: &reinstall
      call: sync-installed
      with:
        since: ${{ vars.replaced }}
        undone: true
      set:
        install_problem: ${{ result.outputs.?reason.orValue('') }}
    next: failed

  # ── One that was rejected: the same ──
  restore_rejected: { <<: *restore, next: put_back_rejected }
  put_back_rejected: { <<: *put_back, next: reinstall_rejected }
  reinstall_rejected: { <<: *reinstall, next: rejected }

  # ── A failure that no rule expects must not leave behind an edit that was never judged ──
  clean_up:
    next:
      unjudged_edit: { when: conditions.edit_is_unjudged, to: restore_unjudged }
      nothing_to_undo: { to: cleaned_up }

  restore_unjudged: { do: git.restore, with: *snapshot, next: put_back_unjudged }
  put_back_unjudged: { <<: *put_back, next: cleaned_up }
