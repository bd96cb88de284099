# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  anti_patterns: [] # Those in force for the finding's path,
  forbid: [] # and the lines that they forbid.

schema:
  vars: { anti_patterns: list<AntiPattern>, forbid: list<ForbiddenLine> }

states:
  load_anti_patterns:
    call: load-anti-patterns
    with:
      path: ${{ vars.finding.path }}
      folders: ${{ policy.anti_pattern_folders }}
    next:
      loaded:
        when: result.outcome == 'loaded'
        set:
          anti_patterns: ${{ result.outputs.entries }}
          forbid: ${{ result.outputs.forbid }}
        to: read_slices
      unreadable:
        set:
          problem: |-
            Cannot resolve: an anti-pattern that may apply to '${{ vars.finding.path }}' cannot be read.
            ${{ result.outputs.problems.join('\n') }}
            Mend the entry, or take it out of the index, and re-run.
        to: cannot_resolve

  read_slices:
    do: findings.slices
    with:
      file: ${{ policy.slices_file }}
    next: locate_file

  locate_file:
    do: file.exists
    with:
      path: ${{ vars.finding.path }}
    on_error: bad_path
    next: find_kept_fix

  bad_path:
    set:
      problem: |-
        Cannot resolve: finding '${{ inputs.finding_id }}' has a location.path that cannot be used.
        ${{ error.message }} Update the finding's location before re-running.
    next: cannot_resolve

  find_kept_fix:
    call: find-kept-fix
    with:
      key: ${{ templates.note_key }}
      path: ${{ vars.finding.path }}
      review_files: ${{ templates.review_files }}
      resolutions_folder: ${{ policy.resolutions_folder }}
      forbid: ${{ vars.forbid }}
      edit_own_test: ${{ conditions.may_edit_own_test }}
    next:
      none: { when: result.outcome == 'none', to: check_file }
      adjusted_badly:
        when: result.outcome == 'rejected'
        set:
          problem: |-
            Resolution aborted: the adjusted fix for '${{ inputs.finding_id }}' was not accepted.
            ${{ result.outputs.fault }}

            ${{ templates.fix_stays }}
        to: aborted
      kept:
        set:
          fix: ${{ result.outputs.fix }}
        say: Taking up the fix that run ${{ result.outputs.fix.run }} left in the work tree.
        to: snapshot_fix

  # Only a first attempt needs the file: a kept fix may have removed it.
  check_file:
    next:
      missing:
        when: "!steps.locate_file.exists"
        set:
          problem: |-
            Cannot resolve: file '${{ vars.finding.path }}' does not exist.
            The finding's location may be stale. Re-run review-fanout or update the finding's location before re-running.
        to: cannot_resolve
      not_a_file:
        when: steps.locate_file.kind != 'file'
        set:
          problem: |-
            Cannot resolve: '${{ vars.finding.path }}' is not a file.
            Update the finding's location to name one before re-running.
        to: cannot_resolve
      there: { to: read_source }

templates:
  # What the review wrote or goes by, and the records. None of it is ever part of a fix.
  review_files: >-
    ${{ [policy.findings_file, policy.slices_file]
    + (policy.anti_pattern_folders + [policy.resolutions_folder]).map(folder, folder + '/**') }}
  # A later review may give the same id to another finding.
  note_key: resolve-finding/${{ inputs.finding_id }}/${{ hash([vars.finding.path, vars.finding.title]) }}
