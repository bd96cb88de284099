# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: land-worktree
format: 1
internal: true
description: >-
  Merges the result of a private work tree into the tree that it was made from, as that now is. One that does not fit
  stays on a branch. The message and the outputs become those of the run or the call.

inputs:
  path: { type: string, required: true, description: What open-worktree gave. }
  key: { type: string, default: "", description: "The key of the call's step, or '' for a whole run." }
  inputs: { type: object, default: {}, description: The inputs of the playbook that worked there. }
  policy: { type: object, default: {}, description: Its policy. }
  failed: { type: boolean, default: false, description: It came to no outcome. }
  exit: { type: integer, default: 0, description: The exit code of its outcome. }
  message: { type: string, default: "", description: Its message. }
  outputs: { type: object, default: {}, description: Its outputs. }

policy:
  # With false, every result stays on a branch.
  merge: true
  # Check the merged files first, when yours have changed meanwhile.
  check: true
  # A shell command for that, in place of the playbook's own checks.
  command: ""
  # How often to merge and check while the files keep changing. After that, the run says which were not checked.
  tries: 3
  # Merge into a branch that you switched to even when it lacks the commit that the run started from.
  any_branch: false
  # New files that are no part of a result, even where git does not ignore them.
  never_merge:
    - "**/{node_modules,.venv,venv,__pycache__,.pytest_cache,.ruff_cache}/**"
    - "**/{*.tsbuildinfo,.coverage,.eslintcache}"
    - coverage/**

vars:
  tries: 0
  checked: false # The merged files were checked, or are the very ones that the playbook left.
  caveat: ""
  reason: "" # Why it is not merged.
  install_problem: ""

conditions:
  # A playbook that gave up has no verdict for a merge to spoil.
  claims_success: inputs.exit == 0 || (has(inputs.outputs.blockers) && has(inputs.outputs.remaining))
  declares_dependencies: >-
    cel.bind(globs, policyOf('sync-installed').ecosystems.values().map(one, keys(one.manifests) + one.locks).flatten().map(name, '**/' + name),
      steps.merge.files.exists(path, glob(path.replaceMatches(r'^(\.\./)+', ''), globs)))
  is_last_try: vars.tries >= policy.tries

templates:
  some: { params: [paths], text: "${{ paths.slice(0, 5).join(', ') }}${{ size(paths) > 5 ? ' and more' : '' }}" }
  indented: { params: [lines], text: "${{ lines.join('\\n').split('\\n').slice(0, 8).map(line, '\\n  ' + line).join('') }}" }
  obstacles:
    value:
      pushed: Its commit has been pushed, and your branch has moved since.
      rewritten: It rebased or merged commits, which cannot be done again on your branch.
      branch_taken: The branch that it worked on has changed, or is checked out elsewhere.
  to_check:
    value:
      inputs: ${{ inputs.inputs }}
      outputs: ${{ inputs.outputs }}
      policy: ${{ inputs.policy }}
      command: ${{ policy.command }}
  new_problems: >-
    ${{ cel.bind(known, steps.check_alone.outputs.problems.countBy(one, one.id), steps.check_merged.outputs.problems.filter(one, !(one.id in known))) }}
  # Only these installs are linked. Go and Cargo fetch what they need in the private tree.
  redeclared: ${{ steps.reinstall.outputs.?due.orValue([]).filter(one, one.ecosystem in ['javascript', 'python']).map(one, one.changed).flatten() }}
  made: ${{ steps.?merge.commit }}
  # A commit that is made again on the user's new HEAD has another id.
  landed_as: "${{ templates.made == null ? null : steps.?land.commit }}"
  own_message: >-
    ${{ templates.landed_as == null ? inputs.message
    : inputs.message.replace(templates.made.slice(0, 10), templates.landed_as.slice(0, 10)).replace(templates.made.slice(0, 7), templates.landed_as.slice(0, 7)) }}
  lines: { params: [lines], text: "${{ lines.filter(line, line != '').join('\\n') }}" }
  merged: >-
    Merged into your work tree${{ steps.merge.new_branch == null ? '' : ', which is now on ' + steps.merge.new_branch }}${{
    vars.checked && size(steps.merge.meanwhile.files) > 0 ? ', and checked together with your changes' : '' }}.
  kept:
    value:
      - "Not merged into your work tree. ${{ vars.reason }}"
      - "${{ steps.keep.branch == null ? '' : 'The result is on the branch ' + steps.keep.branch + '. To take it: git merge ' + steps.keep.branch }}"
      - >-
        ${{ steps.keep.patch == null ? ''
        : steps.keep.branch == null ? 'The result is in ' + steps.keep.patch
        : size(steps.keep.left_out) == 0 ? ''
        : 'The branch lacks the change to ' + templates.some(steps.keep.left_out) + ', which builds on your uncommitted work. All of it is in ' + steps.keep.patch }}
      - "${{ steps.keep.saved == null ? '' : 'The results that git ignores are in ' + steps.keep.saved }}"
  outputs:
    params: [status]
    text: >-
      ${{ merge(inputs.outputs, templates.landed_as != null && inputs.outputs.?commit == templates.made ? {'commit': templates.landed_as} : {},
          {'worktree': {'status': status, 'files': steps.?merge.files.orValue([]), 'verified': status == 'merged' && vars.checked,
           'reason': vars.reason, 'branch': steps.?keep.branch, 'patch': steps.?keep.patch}}) }}

start: merge
states:
  merge:
    do: git.worktree_merge
    with:
      path: ${{ inputs.path }}
      dropped: ${{ policy.never_merge }}
    set:
      tries: ${{ vars.tries + 1 }}
      checked: false
      caveat: ""
    on_error: cannot_merge
    next:
      nothing_done: { when: result.is_empty, to: discard_unchanged }
      unfinished:
        when: inputs.failed
        set: { reason: The playbook did not finish. }
        to: keep
      not_wanted:
        when: "!policy.merge"
        set: { reason: The policy land-worktree.merge is false. }
        to: keep
      git_is_busy:
        when: result.meanwhile.operation != null
        set:
          reason: A ${{ result.meanwhile.operation }} is in progress there.
        to: keep
      other_branch:
        when: result.meanwhile.switched && (result.new_branch != null || !(result.meanwhile.has_start || policy.any_branch))
        set:
          reason: You have switched to ${{ result.meanwhile.branch.orValue('another commit') }}.
        to: keep
      in_conflict:
        when: size(result.conflicts) > 0
        set:
          reason: It conflicts with what has changed in ${{ templates.some(result.conflicts) }}.
        to: keep
      obstructed:
        when: result.obstacle != null
        set:
          reason: ${{ templates.obstacles[result.obstacle] }}
        to: keep
      same_files:
        when: size(result.meanwhile.files) == 0
        set: { checked: true }
        to: before_landing
      nothing_to_uphold: { when: "!conditions.claims_success", to: before_landing }
      check_not_wanted:
        when: "!policy.check"
        set: { caveat: "It was not checked together with your changes, since the policy land-worktree.check is false." }
        to: before_landing
      changed_meanwhile: { to: show_merged }

  # The checks run in the private tree, so that the user's never holds a merge that fails.
  show_merged:
    do: git.worktree_preview
    with:
      path: ${{ inputs.path }}
    on_error: cannot_merge
    next: check_merged

  check_merged:
    call: check-merged
    in: ${{ inputs.path }}
    with: ${{ templates.to_check }}
    next:
      holds: { when: result.outcome == 'passed', set: { checked: true }, to: before_landing }
      no_checks:
        when: result.outcome == 'not_checked'
        set: { caveat: "It is unverified together with your changes, since there are no checks to run." }
        to: before_landing
      fails: { to: show_alone }

  show_alone:
    do: git.worktree_preview
    with:
      path: ${{ inputs.path }}
      alone: true
    on_error: cannot_merge
    next: check_alone

  check_alone:
    call: check-merged
    in: ${{ inputs.path }}
    with: ${{ templates.to_check }}
    next:
      merge_broke_it:
        when: size(templates.new_problems) > 0
        set:
          reason: "Together with your changes, the checks fail:${{ templates.indented(templates.new_problems.map(one, one.text)) }}"
        to: keep
      same_errors:
        when: steps.check_merged.outputs.problems.all(one, one.id != '')
        set: { checked: true }
        to: before_landing
      failed_anyway:
        set: { caveat: "It is unverified together with your changes, since the checks fail without those too." }
        to: before_landing

  before_landing:
    next:
      changes_dependencies: { when: conditions.declares_dependencies, to: note_installed }
      only_files: { to: land }

  # The private tree has links to the user's packages, so nothing was installed there.
  note_installed:
    do: git.snapshot
    next: land

  land:
    do: git.worktree_land
    with:
      path: ${{ inputs.path }}
      exact: ${{ vars.checked && !conditions.is_last_try }}
    on_error: cannot_merge
    next:
      partly_unchecked:
        when: result.landed && vars.checked && size(result.others) > 0
        set:
          checked: false
          caveat: It is unverified together with your latest changes to ${{ templates.some(result.others) }}.
        to: discard_merged
      landed: { when: result.landed, to: discard_merged }
      overtaken:
        when: vars.tries <= policy.tries
        say: The work tree has changed again. Merging once more.
        to: merge
      never_still:
        set: { reason: Its files or your branch kept changing. }
        to: keep

  cannot_merge:
    set:
      reason: ${{ error.message }}
    next: keep

  keep:
    do: git.worktree_keep
    with:
      path: ${{ inputs.path }}
      branch: "fixbook/${{ run.id }}/${{ inputs.key == '' ? 'result' : 'step-' + slug(inputs.key) }}"
      message: "chore: keep the uncommitted work of run ${{ run.id }}"
    say: "${{ inputs.key == '' || inputs.failed ? '' : templates.lines(templates.kept) }}"
    next: discard_kept

  discard_unchanged: { <<: &discard { do: git.discard, with: { path: "${{ inputs.path }}" } }, next: unchanged }
  discard_kept: { <<: *discard, next: unmerged }
  discard_merged: { <<: *discard, next: reinstall }

  reinstall:
    call: sync-installed
    with:
      since: ${{ steps.?note_installed.id.orValue('') }}
    set:
      install_problem: ${{ result.outputs.?reason.orValue('') }}
    next:
      checked_with_old_packages:
        when: conditions.claims_success && policyOf('open-worktree').link_dependencies && size(templates.redeclared) > 0
        set:
          checked: false
          caveat: >-
            ${{ templates.lines([vars.caveat, 'It is unverified: it changes the dependencies in ' + templates.some(templates.redeclared)
            + ', and its checks ran with the packages that were installed before. Run them again.']) }}
        to: merged
      same_packages: { to: merged }

  unchanged:
    outcome: unchanged
    say: ${{ inputs.message }}
    outputs: ${{ templates.outputs('unchanged') }}
  merged:
    outcome: merged
    say: "${{ templates.lines([templates.own_message, inputs.key == '' ? templates.merged : '', vars.caveat, vars.install_problem]) }}"
    outputs: ${{ templates.outputs('merged') }}
  unmerged:
    outcome: unmerged
    exit: 1
    say: ${{ templates.lines([inputs.message] + templates.kept) }}
    outputs: ${{ templates.outputs('kept') }}

invariants:
  no-work-is-dropped: { before: git.discard, require: [merge.nothing_done, land.landed, land.partly_unchecked, keep] }
  land-only-what-fits:
    before: git.worktree_land
    require:
      [merge.same_files, merge.nothing_to_uphold, merge.check_not_wanted, check_merged.holds, check_merged.no_checks,
       check_alone.same_errors, check_alone.failed_anyway]
    since: git.worktree_merge
