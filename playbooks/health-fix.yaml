# yaml-language-server: $schema=../schemas/playbook.schema.json
playbook: health-fix
format: 1
description: >-
  Fixes lint, type, build and test errors. It goes on while it makes progress, undoes whatever makes things worse,
  files what it cannot fix, and commits what it did.

inputs:
  error_source:
    type: array
    items: { type: string }
    default: []
    description: >-
      The checks to run: tsc, eslint, ruff, ty, pyright, a name from the config's `checks`, or a command. Join several
      with +, as in eslint+tsc. By default, those that the project has.
  error_list:
    type: string
    from_file: true
    default: ""
    description: Output of checks that you have run. It says which checks to run; they are still run.
  only:
    type: string
    from_file: true
    description: Fix just these diagnostics, given as a checker's output or as JSON, and introduce no others.
  scope:
    enum: [blocking-only, all]
    default: blocking-only
    description: Whether warnings are fixed too.

policy:
  # What to commit: `own` is only what the run changed, `all` is all uncommitted work, and `none` is nothing.
  commit: own
  # Push the commit. When the remote is ahead, rebase once and push again.
  push: false
  # Skip the commit hooks when errors remain, since a hook that runs the checks would refuse the commit.
  partial_no_verify: false
  # So many rounds in a row without progress are a stall.
  flat_rounds: 2
  # The most errors that one prompt lists.
  errors_per_prompt: 40
  # How long each check may take.
  check_timeout: 10m
  # The TypeScript fixes to apply with no model. These keep behaviour and hide nothing.
  typescript_fixes:
    - type-only-import # import { T } becomes import type { T }; a module with side effects stays loaded
    - type-only-export # export { T } becomes export type { T }
    - add-override # adds the override modifier, and never removes one
    - unused-import # removes unused imports, but no variable or parameter
    - missing-import # imports an unknown name when exactly one module declares it
    - import-extension # './a' becomes './a.js' or './a/index.js'
    - index-signature-access # env.HOME becomes env['HOME']

vars:
  sources: []
  only: null # The fingerprints that --only picks.
  editor: nobody # Whose change is being measured: nobody, fixer, agent, hook or rebase.
  found: [] # What the checks have just reported.
  # Measurements: of the files as they are being judged, as they were before that change, and at their best.
  measured: null
  now: null
  best: null
  # Snapshots: from before the run, from before the change being judged, and of the best tree.
  start_snapshot: ""
  edit_snapshot: ""
  best_snapshot: ""
  edited: [] # The files that kept changes touched.
  touched: [] # The files that the change being judged touched.
  initial: 0
  fixed: 0
  round: 0
  flat: 0 # Rounds in a row without progress.
  stalls: 0
  approach: ""
  approaches: []
  setback: ""
  blockers: []
  commit: null
  commit_tries: 0
  rebased: false
  notes: []

progress:
  round: "${{ vars.round > 0 ? vars.round : null }}"
  errors: "${{ vars.now == null ? null : size(vars.now.errors) }}"

tables:
  # What each diagnostic is. Code cannot fix the environment, so such errors are reported and left.
  error_classes:
    native_module:
      when: >-
        conditions.came_from_running
        && item.message.matches('NODE_MODULE_VERSION|invalid ELF header|ERR_DLOPEN_FAILED|Could not locate the bindings file')
      then: { class: environment }
    no_connection:
      when: >-
        conditions.came_from_running
        && item.message.matches('(?i)ECONNREFUSED|ENOTFOUND|EAI_AGAIN|connection refused|could not connect to')
      then: { class: environment }
    wrong_runtime_version:
      when: >-
        conditions.came_from_running
        && item.message.matches('(?i)unsupported engine|engine "node" is incompatible|requires (node|python)\\S* (version )?[>v0-9]')
      then: { class: environment }
    package_not_installed:
      when: >-
        item.code in ['TS2307', 'TS2688', 'unresolved-import', 'reportMissingImports']
        && !item.message.matches('^[^\'"`]*[\'"`](\\.|/|@/|~|#|src/)')
      then: { class: environment }
    warning:
      when: item.severity != 'error'
      then: { class: warning }
    blocking:
      then: { class: blocking }

conditions:
  came_from_running: item.kind in ['test', 'collection', 'config', 'unreadable']
  has_agent: run.agent != null
  green: size(vars.now.errors) == 0
  stalled: vars.flat >= policy.flat_rounds
  # A syntax, config or collection error hides others, so the count says nothing until it is mended.
  unhid_errors: size(vars.measured.hiding) < size(vars.now.hiding)
  worse: vars.measured.rank > vars.now.rank

templates:
  hiding: { params: [found], text: "${{ found.filter(d, d.kind in ['syntax', 'config', 'collection', 'unreadable']) }}" }
  in_scope:
    params: [d]
    text: "${{ vars.only != null ? d.fingerprint in vars.only : d.class != 'warning' || inputs.scope == 'all' }}"
  # Trees are ranked by the errors that hide others, then by blocking errors, then by all that are in scope.
  rank:
    params: [errors]
    text: "${{ [size(templates.hiding(steps.classify)), size(errors.filter(d, d.class == 'blocking')), size(errors)] }}"
  to_fix: ${{ steps.classify.filter(d, d.class != 'environment' && templates.in_scope(d)) }}
  measurement:
    value:
      all: ${{ steps.classify }}
      errors: ${{ templates.to_fix }}
      environment: ${{ steps.classify.filter(d, d.class == 'environment' && templates.in_scope(d)) }}
      hiding: ${{ templates.hiding(steps.classify) }}
      rank: ${{ templates.rank(templates.to_fix) }}
  new_in:
    params: [list]
    text: ${{ cel.bind(known, vars.now[list].map(d, d.fingerprint), vars.measured[list].filter(d, !(d.fingerprint in known))) }}
  error_line:
    params: [d]
    text: >-
      ${{ d.file == '' ? d.source : d.file + (d.line > 0 ? ':' + string(d.line) : '') }}:
      ${{ trim(d.code + ' ' + d.message.truncate(2000)) }}
  headline: { params: [d], text: "${{ templates.error_line(d).split('\\n')[0].truncate(200) }}" }
  some_of:
    params: [errors]
    text: >-
      ${{ errors.slice(0, 5).map(d, '  ' + templates.headline(d)).join('\n') }}${{
      size(errors) > 5 ? '\n  and ' + string(size(errors) - 5) + ' more' : '' }}
  checks: ${{ vars.sources.join('+') }}
  actor: "${{ vars.editor == 'fixer' ? 'Built-in fixes' : 'Round ' + string(vars.round) }}"
  total: ${{ vars.fixed + size(vars.now.errors) }}
  commit_message: >-
    ${{ conditions.green
    ? 'chore: fix ' + templates.checks + ' errors (' + string(vars.fixed) + ' resolved)'
    : 'chore: partial fix — ' + string(vars.fixed) + '/' + string(templates.total) + ' ' + templates.checks + ' errors resolved' }}
  notes: ${{ vars.notes.map(note, '\n' + note).join('') }}
  prompt: { file: prompts/fix-errors.md }
  outputs:
    value:
      initial: ${{ vars.initial }}
      remaining: ${{ size(vars.now.errors) }}
      environment: ${{ size(vars.now.environment) }}
      rounds: ${{ vars.round }}
      blockers: ${{ vars.blockers }}
      commit: ${{ vars.commit }}

start: choose_checks
finally: clean_up
states:
  # ── Measure ────────────────────────────────────────────────────────────────────────────────────────────────────────
  choose_checks:
    call: choose-checks
    with:
      named: ${{ inputs.error_source }}
      output: ${{ inputs.?only.orValue(inputs.error_list) }}
    next:
      no_checks: { when: result.outcome == 'none', to: nothing_to_run }
      unreadable_only:
        when: has(inputs.only) && size(result.outputs.reported) == 0
        to: nothing_to_pick
      chosen:
        set:
          sources: ${{ result.outputs.sources }}
        to: note_start

  note_start:
    do: git.snapshot
    set:
      start_snapshot: ${{ result.id }}
    next: measure_first

  measure_first:
    do: check.run
    with:
      sources: ${{ vars.sources }}
      timeout: ${{ policy.check_timeout }}
    set:
      found: ${{ result.diagnostics }}
      sources: ${{ distinct(result.checks.map(check, check.source)) }}
    next: classify

  measure:
    do: check.run
    with: &remeasure
      sources: ${{ vars.sources }}
      baseline: ${{ vars.now.all }}
      timeout: ${{ policy.check_timeout }}
    set:
      found: ${{ result.diagnostics }}
    on_error: broke_the_checks
    next: classify

  classify:
    table: error_classes
    each: ${{ vars.found }}
    next:
      pick:
        when: has(inputs.only) && (vars.now == null || size(templates.hiding(result)) < size(vars.now.hiding))
        to: pick_only
      everything: { to: count }

  pick_only:
    do: check.select
    with:
      diagnostics: ${{ vars.found }}
      wanted: ${{ steps.choose_checks.outputs.reported }}
    next:
      # What was asked for may be there still, behind an error that hides it.
      some_unseen:
        when: size(result.absent) > 0
        set:
          only: ${{ result.selected + templates.hiding(vars.found).map(d, d.fingerprint) }}
        to: count
      all_seen:
        set:
          only: ${{ result.selected }}
        to: count

  count:
    set:
      measured: ${{ templates.measurement }}
    next:
      first:
        when: vars.editor == 'nobody'
        set:
          now: ${{ vars.measured }}
          best: ${{ vars.measured }}
          best_snapshot: ${{ vars.start_snapshot }}
          initial: ${{ size(vars.measured.errors) }}
        say: "${{ templates.checks }}: ${{ plural(vars.initial, 'error') }} to fix."
        to: begin
      after_hook: { when: vars.editor == 'hook', to: judge_hook }
      after_rebase: { when: vars.editor == 'rebase', to: judge_rebase }
      after_edit: { to: judge }

  begin:
    next:
      nothing_to_fix: { when: conditions.green, to: conclude }
      work_to_do: { to: before_fixer }

  # ── Fix ────────────────────────────────────────────────────────────────────────────────────────────────────────────
  before_fixer:
    do: git.snapshot
    set:
      edit_snapshot: ${{ result.id }}
    next: run_fixer

  run_fixer:
    do: check.fix
    with:
      diagnostics: ${{ vars.now.errors }}
      typescript_fixes: ${{ policy.typescript_fixes }}
    say: "${{ result.skipped.map(skip, 'Built-in fixes, ' + skip.tool + ': ' + skip.reason).join('\\n') }}"
    next:
      # A dry run cannot know what the fixer would do, and shows the agent's part when there is one.
      applied:
        when: size(result.applied) > 0 || (run.dry_run && !conditions.has_agent)
        set:
          editor: fixer
          approach: "The built-in fixes (${{ result.applied.map(one, one.fix).slice(0, 8).join(', ') }})"
        to: note_fixed_files
      nothing_applied: { to: plan_round }

  note_fixed_files:
    do: git.diff
    with:
      since: ${{ vars.edit_snapshot }}
    set:
      touched: ${{ result.paths }}
    next: measure

  plan_round:
    next:
      no_agent:
        when: "!conditions.has_agent"
        set:
          notes:
            - "No agent is configured, so only the built-in fixes were tried. To add one, set `agent: { use: ... }` in .fixbook/config.yaml."
        to: give_up
      exhausted: { when: vars.stalls >= 2, to: give_up }
      another_round:
        set:
          round: ${{ vars.round + 1 }}
          editor: agent
        to: attempt

  attempt:
    call: inspected-edit
    with:
      prompt: ${{ templates.prompt }}
      task: fix-errors
    set:
      edit_snapshot: ${{ result.outputs.snapshot }}
      touched: ${{ result.outputs.files }}
      approach: "${{ result.outputs.summary == '' ? 'An edit with no summary' : result.outputs.summary.truncate(300) }}"
    next:
      accepted: { when: result.outcome == 'accepted', to: measure }
      restored:
        set:
          setback: "${{ result.outcome }}, and was undone. ${{ result.outputs.reason }}"
        to: no_progress

  # ── Judge ──────────────────────────────────────────────────────────────────────────────────────────────────────────
  judge:
    next:
      mended:
        when: conditions.unhid_errors
        set:
          fixed: ${{ vars.fixed + size(vars.now.hiding) - size(vars.measured.hiding) }}
        say: "${{ templates.actor }}: mended an error that hid others; ${{ plural(size(vars.measured.errors), 'error') }} left."
        to: keep
      broke_a_file:
        when: size(vars.measured.hiding) > size(vars.now.hiding)
        set:
          setback: "caused an error that hides others, and was undone: ${{ templates.headline(vars.measured.hiding[size(vars.measured.hiding) - 1]) }}"
        to: roll_back
      broke_the_environment:
        when: size(templates.new_in('environment')) > 0
        set:
          setback: "needs something that is not there, and was undone: ${{ templates.headline(templates.new_in('environment')[0]) }}"
        to: roll_back
      strayed:
        when: has(inputs.only) && size(templates.new_in('all')) > 0
        set:
          setback: "introduced another diagnostic, and was undone: ${{ templates.headline(templates.new_in('all')[0]) }}"
        to: roll_back
      regressing:
        when: conditions.worse
        set:
          setback: took the errors from ${{ size(vars.now.errors) }} to ${{ size(vars.measured.errors) }}, and was undone.
        to: roll_back
      progress:
        when: vars.measured.rank < vars.best.rank
        set:
          fixed: ${{ vars.fixed + max(0, size(vars.now.errors) - size(vars.measured.errors)) }}
        say: "${{ templates.actor }}: ${{ size(vars.now.errors) }} → ${{ plural(size(vars.measured.errors), 'error') }}."
        to: keep
      flat:
        set:
          now: ${{ vars.measured }}
          edited: ${{ distinct(vars.edited + vars.touched) }}
          setback: left ${{ plural(size(vars.measured.errors), 'error') }}, as before.
        to: no_progress

  broke_the_checks:
    set:
      setback: "kept the checks from running, and was undone: ${{ error.message }}"
    next: roll_back

  keep:
    do: git.snapshot
    set:
      now: ${{ vars.measured }}
      best: ${{ vars.measured }}
      best_snapshot: ${{ result.id }}
      edited: ${{ distinct(vars.edited + vars.touched) }}
      flat: 0
      stalls: 0
    next:
      green: { when: conditions.green, to: decide_commit }
      # The agent's edit may have uncovered errors that need no model.
      after_agent: { when: vars.editor == 'agent', to: before_fixer }
      after_fixer: { to: plan_round }

  roll_back:
    do: git.restore
    with:
      snapshot: ${{ vars.edit_snapshot }}
    next: no_progress

  no_progress:
    set:
      approaches: "${{ vars.approaches + [vars.approach + ': ' + vars.setback] }}"
      flat: "${{ vars.editor == 'agent' ? vars.flat + 1 : vars.flat }}"
    say: "${{ templates.actor }}: ${{ vars.setback }}"
    next:
      stalled:
        when: vars.editor == 'agent' && conditions.stalled
        set:
          stalls: ${{ vars.stalls + 1 }}
        to: plan_round
      not_yet: { to: plan_round }

  # ── Give up on what remains ────────────────────────────────────────────────────────────────────────────────────────
  give_up:
    do: git.restore
    with:
      snapshot: ${{ vars.best_snapshot }}
    set:
      now: ${{ vars.best }}
    next: file_blockers

  file_blockers:
    call: file-blockers
    with:
      errors: ${{ vars.now.errors }}
      approaches: ${{ vars.approaches }}
    set:
      blockers: ${{ result.outputs.ids }}
      notes: >-
        ${{ ['Filed ' + plural(size(result.outputs.ids), 'blocker') + ':\n'
        + result.outputs.locations.slice(0, 5).map(place, '  ' + place).join('\n')
        + (size(result.outputs.ids) > 5 ? '\n  and ' + string(size(result.outputs.ids) - 5) + ' more' : '')] + vars.notes }}
    on_error: blockers_not_filed
    next: after_blockers

  blockers_not_filed:
    set:
      notes: "${{ ['The blockers could not be filed. ' + error.message] + vars.notes }}"
    next: after_blockers

  after_blockers:
    next:
      nothing_fixed: { when: vars.best_snapshot == vars.start_snapshot, to: fail }
      some_fixed: { to: decide_commit }

  # ── Commit and push ────────────────────────────────────────────────────────────────────────────────────────────────
  decide_commit:
    next:
      not_wanted:
        when: policy.commit == 'none'
        set:
          notes: ${{ vars.notes + ['The changes are in the work tree, uncommitted.'] }}
        to: conclude
      wanted: { to: list_changes }

  list_changes:
    do: git.diff
    with:
      since: ${{ vars.start_snapshot }}
    next: commit

  commit:
    do: git.commit
    with:
      message: ${{ templates.commit_message }}
      mode: ${{ policy.commit }}
      since: ${{ vars.start_snapshot }}
      # New files that only the checks made, such as build output, are no part of the fix.
      paths: "${{ policy.commit == 'all' ? null : steps.list_changes.files.map(f, f.status != 'added' || f.path in vars.edited, f.path) }}"
      no_verify: ${{ policy.partial_no_verify && !conditions.green }}
    set:
      commit_tries: ${{ vars.commit_tries + 1 }}
    next:
      committed:
        when: result.status == 'committed'
        set:
          commit: ${{ result.commit }}
          notes: "${{ vars.notes + [trim('Committed ' + result.commit.slice(0, 10) + '. ' + result.detail)] }}"
        to: decide_push
      hook_rewrote_files:
        when: result.status == 'rewritten' && vars.commit_tries < 3
        set:
          editor: hook
          edited: ${{ distinct(vars.edited + result.files) }}
        say: A commit hook rewrote ${{ plural(size(result.files), 'file') }}. Measuring again.
        to: measure_after_hook
      hook_never_settles: { when: result.status == 'rewritten', to: undo_hook }
      not_committed:
        set:
          notes: "${{ vars.notes + ['The changes are in the work tree, uncommitted. ' + result.detail] }}"
        to: conclude

  measure_after_hook:
    do: check.run
    with: *remeasure
    set:
      found: ${{ result.diagnostics }}
    on_error: undo_hook
    next: classify

  judge_hook:
    next:
      hook_broke_it: { when: conditions.worse, to: undo_hook }
      still_good:
        set:
          now: ${{ vars.measured }}
        to: list_changes

  undo_hook:
    do: git.restore
    with:
      snapshot: ${{ vars.best_snapshot }}
    set:
      now: ${{ vars.best }}
      notes: >-
        ${{ vars.notes + ['The changes are in the work tree, uncommitted. A commit hook rewrote them into something
        that could not be verified, and its rewrite was undone.'] }}
    next: conclude

  decide_push:
    next:
      wanted: { when: policy.push, to: push }
      not_wanted: { to: conclude }

  push:
    do: git.push
    next:
      pushed:
        when: result.status == 'pushed'
        set:
          notes: ${{ vars.notes + [result.detail] }}
        to: conclude
      remote_is_ahead: { when: result.status == 'rejected' && !vars.rebased, to: rebase }
      not_pushed:
        set:
          notes: "${{ vars.notes + ['Not pushed. ' + result.detail] }}"
        to: conclude

  rebase:
    do: git.rebase
    set:
      rebased: true
    next:
      rebased:
        when: result.status == 'rebased'
        set:
          editor: rebase
        to: note_new_commit
      not_rebased:
        set:
          notes: "${{ vars.notes + ['Not pushed, since the remote is ahead. ' + result.detail] }}"
        to: conclude

  note_new_commit:
    do: git.status
    set:
      commit: ${{ result.head }}
      notes: "${{ vars.notes + ['The remote was ahead. Rebased, the commit is ' + result.head.slice(0, 10) + '.'] }}"
    next: measure_after_rebase

  measure_after_rebase:
    do: check.run
    with: *remeasure
    set:
      found: ${{ result.diagnostics }}
    on_error: unverified
    next: classify

  judge_rebase:
    next:
      upstream_broke_it:
        when: conditions.worse
        set:
          now: ${{ vars.measured }}
          notes: ${{ vars.notes + ['The rebase brought new errors, so nothing was pushed. Run health-fix again.'] }}
        to: conclude
      still_good:
        set:
          now: ${{ vars.measured }}
        to: push

  # ── End ────────────────────────────────────────────────────────────────────────────────────────────────────────────
  conclude:
    next:
      errors_remain: { when: "!conditions.green", to: partial }
      only_environment: { when: size(vars.now.environment) > 0, to: environment }
      all_clear: { to: pass }

  pass:
    outcome: pass
    say: >-
      ${{ vars.initial == 0 ? 'Nothing to fix' : 'Fixed ' + plural(vars.fixed, 'error') }}:
      ${{ has(inputs.only) ? 'none of those listed is left' : templates.checks + ' reports no errors' }}.${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  partial:
    outcome: partial
    exit: 1
    say: |-
      Fixed ${{ vars.fixed }} of ${{ plural(templates.total, 'error') }}. Still there:
      ${{ templates.some_of(vars.now.errors) }}${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  unverified:
    outcome: partial
    exit: 1
    say: |-
      Fixed ${{ plural(vars.fixed, 'error') }}, but after the rebase the checks do not run, so nothing was pushed.
      ${{ error.message }}${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  fail:
    outcome: fail
    exit: 1
    say: |-
      Fixed nothing, and left the files as they were. ${{ plural(size(vars.now.errors), 'error') }} still there:
      ${{ templates.some_of(vars.now.errors) }}${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  environment:
    outcome: environment
    exit: 1
    say: |-
      ${{ vars.fixed > 0 ? 'Fixed ' + plural(vars.fixed, 'error') + '. ' : '' }}What is left comes from the environment, and no edit can fix it:
      ${{ templates.some_of(vars.now.environment) }}
      Install or start what is missing, then run health-fix again.${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  nothing_to_run:
    outcome: error
    say: |-
      This project has no check that fixbook knows: no tsconfig.json, and no ESLint, Ruff, ty or Pyright config.
      Name one, as in --error-source 'npm test'.

  nothing_to_pick:
    outcome: error
    say: |-
      No diagnostic could be read from --only.
      Give it a checker's output, or a JSON list such as [{"file": "a.ts", "code": "TS2322"}].

  # A failure that no rule expects must not leave an edit behind that was never shown to help.
  clean_up:
    next:
      unfinished_work: { when: vars.best_snapshot != '' && vars.commit == null, to: back_to_best }
      nothing_to_undo: { to: cleaned_up }

  back_to_best:
    do: git.restore
    with:
      snapshot: ${{ vars.best_snapshot }}
    next: cleaned_up

  cleaned_up:
    outcome: error

invariants:
  measure-before-editing: { before: [check.fix, agent.edit], require: count }
  every-edit-is-measured-or-undone: { after: [check.fix, agent.edit], require: [check.run, git.restore, run_fixer.nothing_applied] }
  commit-only-what-was-measured: { before: git.commit, require: [count, git.restore], since: [run_fixer.applied, agent.edit] }
  failure-files-blockers: { before: fail, require: [file_blockers, blockers_not_filed] }
  pass-only-when-green: { before: pass, assert: conditions.green && size(vars.now.environment) == 0 }
  push-only-when-asked: { before: git.push, assert: policy.push }
  commit-policy-is-known: { before: note_start, assert: "policy.commit in ['own', 'all', 'none']" }
