# yaml-language-server: $schema=../../../../schemas/phase.schema.json
# When an edit reverts the branch that it is to mend.
policy:
  # From this share, taking back the branch's changes to a file is a revert. In a file with no error, so is one hunk.
  min_branch_share: 0.5
  # When an edit changes one of these, the versions of its dependencies are compared with the branch's.
  dependency_files:
    - "**/{package.json,package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,pnpm-workspace.yaml,yarn.lock,bun.lock}"
    - "**/{pyproject.toml,*requirements*.txt,requirements/*.txt,uv.lock,poetry.lock,pdm.lock}"
    - "**/{go.mod,go.sum,Cargo.toml,Cargo.lock}"

conditions:
  versions_unread: has(inputs.branch) && !has(steps.edit_versions) && size(templates.dependency_files) > 0
  # Both rules would speak of the same lines, so the second has its turn only to reject the edit.
  revert_is_weighed: "!templates.is_new('reverted_branch') && policy.levels.reverted_commits != 'reject'"

templates:
  dependency_files: ${{ steps.inspect.files.filter(file, glob(file, policy.dependency_files)) }}
  opposite: { value: { upgraded: downgraded, downgraded: upgraded, added: removed, removed: added } }
  versions_undone: >-
    ${{ steps.?edit_versions.dependencies.orValue([]).filter(edited, steps.?branch_versions.dependencies.orValue([])
        .exists(made, made.name == edited.was && templates.opposite[?made.change] == edited.change)) }}
  # What is undone in a file with no error can only be the cause of errors elsewhere.
  files_undone: >-
    ${{ steps.inspect.?branch_reverted.orValue([]).filter(one, one.share >= policy.min_branch_share
        || (one.undoes_hunk && !(one.was in inputs.?branch.failing.orValue([])))) }}

  version_undone:
    params: [one]
    text: as ${{ one.name }} is ${{ one.change }}${{ if one.from != '' && one.to != '' }} from ${{ one.from }} to ${{ one.to }}${{ end }}
  file_undone:
    params: [one]
    text: in ${{ if size(one.restored) > 0 }}${{ templates.place(one.restored[0]) }}${{ else }}${{ one.file }}${{ end }}
  branch_reversals: >-
    ${{ templates.versions_undone.map(one, templates.version_undone(one))
        + templates.files_undone.filter(one, !templates.versions_undone.exists(undone, one.file in undone.manifests))
            .map(one, templates.file_undone(one)) }}
  # A lock file stays out with its manifest.
  branch_places: >-
    ${{ distinct(templates.whole_files(templates.dependency_files.filter(file, size(templates.versions_undone) > 0))
        + templates.files_of(templates.files_undone.filter(one, one.removes_more))
        + templates.lines_of(templates.files_undone.map(one, !one.removes_more, one.restored).flatten())) }}

states:
  read_versions:
    steps:
      - name: branch_versions
        do: install.changes
        with:
          since: ${{ inputs.?branch.snapshot }}
          until: ${{ inputs.?branch.now.orValue(vars.snapshot) }}
          declared_only: true
      - name: edit_versions
        do: install.changes
        with:
          since: ${{ vars.snapshot }}
          declared_only: true
    next: inspect
