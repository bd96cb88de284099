# yaml-language-server: $schema=../../../../schemas/phase.schema.json
conditions:
  is_last_try: vars.tries >= policy.tries
  declares_dependencies: >-
    cel.bind(globs, templates.dependency_files.map(name, '**/' + name),
      steps.merge.files.exists(path, glob(path.replaceMatches(r'^(\.\./)+', ''), globs)))
  checked_with_old_packages: >-
    conditions.claims_success && policyOf('open-worktree').link_dependencies && size(templates.redeclared) > 0

states:
  land:
    steps:
      # The private tree has links to the user's packages, so nothing was installed there.
      - { name: note_installed, if: conditions.declares_dependencies, do: git.snapshot }
      - do: git.worktree_land
        with:
          path: ${{ inputs.path }}
          exact: ${{ vars.checked && !conditions.is_last_try }}
        on_error: cannot_merge
    next:
      partly_unchecked:
        when: result.landed && vars.checked && size(result.others) > 0
        set: { checked: false }
        append:
          caveats: It is unverified together with your latest changes to ${{ templates.some(result.others) }}.
        to: settle
      landed: { when: result.landed, to: settle }
      overtaken:
        when: vars.tries <= policy.tries
        say: The work tree has changed again. Merging once more.
        to: merge
      never_still:
        set: { reason: Its files or your branch kept changing. }
        to: keep

  settle:
    steps:
      - do: git.discard
        with:
          path: ${{ inputs.path }}

      # A commit that is made again on the user's new HEAD has another id.
      - if: steps.merge.commit != null && steps.land.commit != null
        set:
          message: ${{ templates.with_new_id(templates.with_new_id(vars.message, 10), 7) }}
        next:
          in_the_outputs_too:
            when: vars.outputs.?commit == steps.merge.commit
            set:
              outputs: "${{ merge(vars.outputs, {'commit': steps.land.commit}) }}"

      - name: reinstall
        call: sync-installed
        with:
          since: ${{ steps.?note_installed.id.orValue('') }}

      - if: conditions.checked_with_old_packages
        set: { checked: false }
        append:
          caveats: >-
            It is unverified: it changes the dependencies in ${{ templates.some(templates.redeclared) }},
            and its checks ran with the packages that were installed before. Run them again.
    next: merged

templates:
  dependency_files: ${{ policyOf('sync-installed').ecosystems.values().map(one, keys(one.manifests) + one.locks).flatten() }}
  # Only these installs are linked. Go and Cargo fetch what they need in the private tree.
  redeclared: >-
    ${{ steps.reinstall.outputs.?due.orValue([]).map(one, one.ecosystem in ['javascript', 'python'], one.changed).flatten() }}
  with_new_id:
    params: [text, digits]
    text: ${{ text.replace(steps.merge.commit.slice(0, digits), steps.land.commit.slice(0, digits)) }}
  merged: >-
    Merged into your work tree${{
    if steps.merge.new_branch != null }}, which is now on ${{ steps.merge.new_branch }}${{ end }}${{
    if vars.checked && size(steps.merge.meanwhile.files) > 0 }}, and checked together with your changes${{ end }}.
