# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: resolve-finding
format: 1
description: Fixes one finding of a code review, runs the tests of its slice, and writes a resolution record.

inputs:
  finding_id: { type: string, required: true, positional: true, description: The id of a finding in docs/findings.json. }
  summary: { type: string, description: "The record's fix_summary, in place of the agent's. For a fix that you adjusted by hand." }
  deviation_reason: { type: string, pattern: '\S', description: Why your adjusted fix departs from the suggested one. }

policy:
  # The review's findings. The file is only ever read.
  findings_file: docs/findings.json
  # The plan, whose slices say which tests belong to a path.
  slices_file: docs/plan.slices.yml
  # The folders that may hold anti-patterns, with an INDEX.md.
  anti_pattern_folders: [.substrate/anti-patterns, .substrate/anti-pattern]
  # Where the records go.
  resolutions_folder: docs/resolutions
  # Globs of what a fix must not touch, besides all of the above.
  protected_paths: []
  # The most files that a fix may change. 0 is no limit.
  max_files: 5
  # The most lines that a fix may add and remove, its new tests included. 0 is no limit.
  max_lines: 200
  # Which of the config's `agent.models` makes the fix.
  tier: standard
  # The name, under the config's `agents`, of a second agent that must accept the fix. Empty is none.
  reviewer: ""
  # The most characters of source code in the prompt.
  max_source_characters: 20000
  # When a re-run finds that the kept fix still fails, whether the agent is asked to adjust it.
  agent_adjusts_kept_fix: true

schema:
  policy: { reviewer: string }
  vars: { accepted: string? }

vars:
  finding: {}
  anti_patterns: []
  forbid: []
  # The fix in the work tree: the snapshots `before` it and as last `tested`, its `files`, those `adjusted` by hand,
  # those `made_by_tests`, and what the agent said of it. It is stored, so that a re-run can take it up.
  fix: {}
  earlier_fix: {} # The same, before this run's attempt.
  attempted: false
  unreviewed: null # What the inspection gave, while it has doubts that nobody has settled.
  changes: [] # By others, one list for each time that they made the tests run again.
  accepted: null # The snapshot that the reviewer accepted,
  rejection: "" # or its reasons against.
  failures: ""
  problem: ""

conditions:
  has_suggestion: vars.finding.suggested_fix != ''
  has_kept_fix: has(vars.fix.before)
  in_doubt: vars.unreviewed != null
  awaits_reviewer: policy.reviewer != '' && vars.accepted != vars.fix.tested
  edited_by_hand: run.agent == null || run.agent == 'manual'
  agent_may_adjust: policy.agent_adjusts_kept_fix && !vars.attempted && !conditions.edited_by_hand

templates:
  prompt: { file: prompts/resolve-finding.md }
  section: { params: [title, body], text: "${{ body == '' ? '' : '\\n## ' + title + '\\n\\n' + body + '\\n' }}" }
  bullets: { params: [lines], text: "${{ lines.map(line, '- ' + line).join('\\n') }}" }
  anti_pattern:
    params: [entry]
    text: |-
      ### ${{ entry.id }}

      ${{ entry.body == '' ? entry.description : entry.body }}${{
      entry.forbid.map(pattern, '\n\nNo added line may match: ' + pattern).join('') }}
  last_line: "${{ vars.finding.line_end > vars.finding.line_start ? '-' + string(vars.finding.line_end) : '' }}"
  lines: "${{ vars.finding.line_start == 0 ? '' : ':' + string(vars.finding.line_start) + templates.last_line }}"
  source: |-
    Lines ${{ steps.read_source.start_line }} to ${{ steps.read_source.end_line }} of ${{ vars.finding.path }}:

    ${{ fence(truncate(steps.read_source.source, policy.max_source_characters)) }}
  out_of_scope: ${{ flatten(steps.read_slices.slices.map(slice, glob(vars.finding.path, slice.touched_paths), slice.out_of_scope)) }}
  siblings: "${{ steps.read_finding.outputs.siblings.map(sibling, sibling.id + ': ' + sibling.title) }}"
  limits: >-
    ${{ (policy.max_files > 0 ? [plural(policy.max_files, 'changed file')] : [])
    + (policy.max_lines > 0 ? [plural(policy.max_lines, 'line') + ' added and removed'] : []) }}
  ask_about_deviation: >-
    Say in `deviated_from_suggested_fix` whether your fix differs in substance from the suggested one. If it does, name
    in `deviation_reason` the anti-pattern or the fact that made you depart from it.

  reply_schema:
    value:
      type: object
      properties:
        summary: { type: string, description: What was wrong and what the fix does. }
        deviated_from_suggested_fix: { type: boolean }
        deviation_reason: { type: [string, "null"], description: Needed when the fix deviates. }
      required: [summary, deviated_from_suggested_fix]
  # A person who leaves out the reason is asked again, where an agent's attempt is undone.
  reason_required:
    value:
      if: { properties: { deviated_from_suggested_fix: { const: true } } }
      then: { required: [deviation_reason], properties: { deviation_reason: { type: string, pattern: '\S' } } }
  reply_wanted: "${{ merge(templates.reply_schema, conditions.edited_by_hand ? templates.reason_required : {}) }}"
  reply: ${{ steps.attempt.outputs.reply }}
  agent_deviated: ${{ conditions.has_suggestion && templates.reply.?deviated_from_suggested_fix.orValue(false) == true }}
  agents_reason: "${{ type(templates.reply.?deviation_reason.orValue('')) == 'string' ? trim(templates.reply.?deviation_reason.orValue('')) : '' }}"

  review_files: >-
    ${{ [policy.findings_file, policy.slices_file]
    + (policy.anti_pattern_folders + [policy.resolutions_folder]).map(folder, folder + '/**') }}
  # A later review may give the same id to another finding.
  note_key: resolve-finding/${{ inputs.finding_id }}/${{ hash([vars.finding.path, vars.finding.title]) }}
  amend: { params: [fields], text: "${{ merge(vars.fix, fields) }}" }
  # In a dry run there is no edit to measure.
  edited_files: "${{ run.dry_run ? [vars.finding.path] : steps.attempt.outputs.files }}"
  new_fix:
    value:
      run: ${{ vars.fix.?run.orValue(run.id) }}
      before: ${{ vars.fix.?before.orValue(steps.attempt.outputs.snapshot) }}
      files: ${{ sort(distinct(vars.fix.?files.orValue([]) + templates.edited_files)) }}
      made_by_tests: ${{ vars.fix.?made_by_tests.orValue([]) }}
      tests_before: ${{ vars.fix.?tests_before.orValue(steps.?record_tests.outputs.?tests.orValue([])) }}
      adjusted: []
      summary: ${{ trim(steps.attempt.outputs.summary) }}
      deviation_reason: "${{ templates.agent_deviated ? templates.agents_reason : null }}"

  record_path: ${{ policy.resolutions_folder }}/${{ inputs.finding_id }}.json
  fix_summary: >-
    ${{ vars.fix.summary == '' ? 'Changed ' + vars.fix.files.join(', ') + ' to resolve: ' + vars.finding.title : vars.fix.summary
    }}${{ size(vars.fix.adjusted) == 0 ? '' : ' (Adjusted by hand afterwards: ' + vars.fix.adjusted.join(', ') + '.)' }}
  deviation_reason: "${{ conditions.has_suggestion ? inputs.?deviation_reason.orValue(vars.fix.deviation_reason) : null }}"
  record:
    value:
      finding_id: ${{ inputs.finding_id }}
      status: resolved
      resolved_at: ${{ run.now }}
      files_changed: ${{ vars.fix.files }}
      fix_summary: ${{ inputs.?summary.orValue(templates.fix_summary) }}
      deviated_from_suggested_fix: ${{ templates.deviation_reason != null }}
      deviation_reason: ${{ templates.deviation_reason }}
      anti_patterns_consulted: ${{ distinct(vars.anti_patterns.map(entry, entry.id)) }}
      tests_run: ${{ steps.run_tests.outputs.tests_run }}
      tests_passed: true

  deviation_note: "\n\n  Note: fix deviated from suggested_fix — see deviation_reason in the resolution record."
  confirmation: |-
    Resolved: ${{ inputs.finding_id }} (${{ vars.finding.priority == '' ? 'no priority' : vars.finding.priority }})
      Title:          ${{ vars.finding.title }}
      Files changed:  ${{ vars.fix.files.join(', ') }}
      Tests run:      ${{ steps.run_tests.outputs.tests_run }}
      Resolution record: ${{ templates.record_path }}${{ templates.deviation_reason == null ? '' : templates.deviation_note }}
  fix_stays: |-
    The fix has been applied to the working tree but the resolution record has NOT been written.
    Review the failure above, adjust the fix, and re-run resolve-finding.
  tests_failed: |-
    Resolution aborted: tests failed after applying fix for '${{ inputs.finding_id }}'.

    Failing tests:
    ${{ vars.failures }}

    ${{ templates.fix_stays }}
  not_accepted: |-
    Resolution aborted: the fix for '${{ inputs.finding_id }}' passes its tests, but was not accepted.
    ${{ vars.rejection }}

    ${{ templates.fix_stays }}
  undone:
    params: [reason]
    text: |-
      Resolution aborted: the attempt to fix '${{ inputs.finding_id }}' was not accepted.
      ${{ reason }}

      ${{ conditions.has_kept_fix ? 'That attempt was undone, and the earlier fix stays.\n\n' + (vars.rejection == '' ? templates.tests_failed : templates.not_accepted)
      : 'The files are as they were, and the resolution record has NOT been written.' }}

start: read_finding
states:
  # ── May it be resolved? Nothing is changed in this part. ──
  read_finding:
    call: read-finding
    with:
      id: ${{ inputs.finding_id }}
      file: ${{ policy.findings_file }}
    next:
      found:
        when: result.outcome == 'found'
        set:
          finding: ${{ result.outputs.finding }}
        to: read_record
      refused:
        when: result.outcome == 'refused'
        set: &relay
          problem: ${{ result.outputs.problem }}
        to: refused
      unusable: { set: *relay, to: cannot_resolve }

  read_record:
    do: file.read
    with:
      path: ${{ templates.record_path }}
      format: json
    next:
      none_yet: { when: "!result.exists", to: load_anti_patterns }
      not_a_record:
        when: type(result.data) != 'map'
        set:
          problem: |-
            Cannot resolve: ${{ templates.record_path }} exists, and is not a resolution record.
            Move it away, and re-run.
        to: cannot_resolve
      already_resolved: { when: "result.data.?status.orValue('') == 'resolved'", to: already_resolved }
      still_open: { to: load_anti_patterns }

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

  # ── A re-run starts with the tests ──
  find_kept_fix:
    call: find-kept-fix
    with:
      key: ${{ templates.note_key }}
      path: ${{ vars.finding.path }}
      review_files: ${{ templates.review_files }}
      resolutions_folder: ${{ policy.resolutions_folder }}
      forbid: ${{ vars.forbid }}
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

  # ── The fix ──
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

  read_source:
    do: code.scope
    with:
      path: ${{ vars.finding.path }}
      line: ${{ vars.finding.line_start }}
      end_line: ${{ vars.finding.line_end }}
      depth: "${{ vars.finding.line_start == 0 ? 'module' : 'function' }}"
      context_lines: 20
    next: find_runner

  find_runner:
    do: test.command
    next:
      adjusting: { when: conditions.has_kept_fix, to: attempt }
      default: { to: record_tests }

  record_tests:
    call: run-slice-tests
    with:
      changed: ["${{ vars.finding.path }}"]
      slices: ${{ steps.read_slices.slices }}
      only_record: true
    next: attempt

  attempt:
    call: inspected-edit
    with:
      prompt: ${{ templates.prompt }}
      task: resolve-finding
      tier: ${{ policy.tier }}
      reply_schema: "${{ conditions.has_suggestion ? templates.reply_wanted : null }}"
      forbid: ${{ vars.forbid }}
      checks: "${{ steps.find_runner.command == null ? [] : [steps.find_runner.command] }}"
      protects: ${{ policy.protected_paths + policyOf('inspected-edit').protected_paths }}
      caller_reviews: true
    policy:
      allow_new_tests: true
      protected_paths: ${{ templates.review_files + policy.protected_paths }}
      # Unlike protected paths, these are copied even when git ignores them, and so can be put back.
      check_files:
        review: ${{ templates.review_files }}
      max_files: ${{ policy.max_files }}
      max_lines: ${{ policy.max_lines }}
    set: { attempted: true }
    next:
      not_accepted:
        when: result.outcome != 'accepted'
        set:
          problem: ${{ templates.undone(result.outputs.reason) }}
        to: aborted
      changed_nothing:
        when: size(result.outputs.files) == 0
        set:
          problem: ${{ templates.undone(trim('It changed nothing. ' + truncate(result.outputs.summary, 500))) }}
        to: undo_attempt
      # A project's config can replace the protected paths of inspected-edit.
      touched_the_review:
        when: result.outputs.files.exists(path, glob(path, templates.review_files))
        set:
          problem: ${{ templates.undone('It changed ' + result.outputs.files.filter(path, glob(path, templates.review_files)).join(', ') + '.') }}
        to: undo_attempt
      deviated_without_reason:
        when: templates.agent_deviated && templates.agents_reason == ''
        set:
          problem: ${{ templates.undone('It deviated from suggested_fix, and gave no deviation_reason.') }}
        to: undo_attempt
      accepted:
        set:
          earlier_fix: ${{ vars.fix }}
          fix: ${{ templates.new_fix }}
          unreviewed: "${{ size(result.outputs.?doubts.orValue([])) > 0 ? result.outputs : null }}"
        to: snapshot_fix

  undo_attempt:
    do: git.restore
    with:
      snapshot: ${{ steps.attempt.outputs.snapshot }}
    next: reinstall

  reinstall:
    call: sync-installed
    with:
      since: ${{ steps.undo_attempt.replaced }}
      undone: true
    say: ${{ result.outputs.?reason.orValue('') }}
    next: aborted

  # ── The tests. From here on the fix stays, whatever happens, unless it is in doubt. ──
  snapshot_fix:
    do: git.snapshot
    set:
      fix: "${{ templates.amend({'tested': result.id}) }}"
    next:
      # A re-run must not take up what nobody has approved.
      unreviewed: { when: conditions.in_doubt, to: run_tests }
      default: { to: note_fix }

  note_fix:
    do: store.set
    with: &note
      key: ${{ templates.note_key }}
      value: ${{ vars.fix }}
    next: run_tests

  run_tests:
    call: run-slice-tests
    with:
      changed: ${{ vars.fix.files }}
      tests_before: ${{ vars.fix.?tests_before }}
      slices: ${{ steps.read_slices.slices }}
    next:
      worth_a_review: { when: conditions.in_doubt && result.outcome == 'passed', to: review }
      passed: { when: result.outcome == 'passed', say: The tests pass with the fix., to: confirm }
      doubtful:
        when: conditions.in_doubt
        set:
          problem: |-
            ${{ vars.unreviewed.doubts.map(doubt, doubt.what).join(' ') }} That needs review, and the tests do not pass with it:
            ${{ result.outputs.details }}
        to: withdraw
      not_passed:
        set:
          failures: ${{ result.outputs.details }}
          rejection: ""
        to: see_what_tests_made

  review:
    call: review-change
    with:
      edit: ${{ vars.unreviewed }}
      gain: With it, the tests pass.
    next:
      approved: { when: result.outcome == 'approved', set: { unreviewed: null }, to: snapshot_fix }
      not_approved:
        set:
          problem: ${{ result.outputs.reason }}
        to: withdraw

  withdraw:
    call: go-back
    with:
      snapshot: ${{ vars.unreviewed.snapshot }}
    set:
      fix: ${{ vars.earlier_fix }}
    say: ${{ result.message }}
    next: explain_withdrawal

  explain_withdrawal:
    set:
      problem: ${{ templates.undone(vars.problem) }}
    next: aborted

  confirm:
    call: still-measured
    with:
      since: ${{ vars.fix.tested }}
      earlier: ${{ vars.changes }}
    set:
      changes: ${{ result.outputs.changes }}
    next:
      for_the_reviewer: { when: result.outcome == 'same' && conditions.awaits_reviewer, to: ask_reviewer }
      holds: { when: result.outcome == 'same', to: write_record }
      outdated: { when: result.outcome == 'changed', to: snapshot_fix }
      never_settles:
        set:
          problem: |-
            Resolution aborted: the fix for '${{ inputs.finding_id }}' could not be verified.
            ${{ result.message }}

            ${{ templates.fix_stays }}
        to: aborted

  ask_reviewer:
    call: second-opinion
    with:
      agent: ${{ policy.reviewer }}
      since: ${{ vars.fix.before }}
      files: ${{ vars.fix.files }}
      goal: "To resolve this finding of a review: ${{ vars.finding.title }}\n\n${{ vars.finding.description }}"
    next:
      accepted:
        when: result.outcome == 'accepted'
        set:
          accepted: ${{ vars.fix.tested }}
        to: confirm
      rejected:
        when: result.outcome == 'rejected'
        set:
          rejection: "The reviewer rejected it: ${{ result.message }}"
        to: see_what_tests_made
      unanswered:
        set:
          rejection: ${{ result.message }}
        to: see_what_tests_made

  # Coverage reports and caches must not count as part of the fix in a re-run.
  see_what_tests_made:
    do: git.diff
    with:
      since: ${{ vars.fix.tested }}
    set:
      fix: "${{ templates.amend({'made_by_tests': distinct(vars.fix.made_by_tests + result.paths)}) }}"
    next: note_failure

  note_failure:
    do: store.set
    with: *note
    next:
      nothing_ran:
        when: steps.run_tests.outcome == 'not_run'
        set:
          problem: |-
            Resolution aborted: no tests ran after applying fix for '${{ inputs.finding_id }}'.

            ${{ vars.failures }}

            ${{ templates.fix_stays }}
        to: aborted
      kept_fix_rejected:
        when: conditions.agent_may_adjust && steps.?ask_reviewer.outcome == 'rejected'
        say: ${{ vars.rejection }} The agent is asked to adjust the fix.
        to: read_source
      not_accepted:
        when: vars.rejection != ''
        set:
          problem: ${{ templates.not_accepted }}
        to: aborted
      kept_fix_still_fails:
        when: conditions.agent_may_adjust
        say: The tests still fail, so the agent is asked to adjust the fix.
        to: read_source
      tests_failed:
        set:
          problem: ${{ templates.tests_failed }}
        to: aborted

  # ── The record ──
  write_record:
    do: file.write
    with:
      path: ${{ templates.record_path }}
      format: json
      data: "${{ merge(steps.read_record.exists ? steps.read_record.data : {}, templates.record) }}"
    next: forget_fix

  forget_fix:
    do: store.set
    with:
      key: ${{ templates.note_key }}
    next: resolved

  resolved:
    outcome: resolved
    say: "${{ run.dry_run ? 'Would resolve ' + inputs.finding_id + ' in ' + vars.finding.path + ', if the tests pass.' : templates.confirmation }}"
    outputs:
      finding_id: ${{ inputs.finding_id }}
      already_resolved: false
      record: ${{ templates.record_path }}
      files_changed: ${{ vars.fix.files }}
  already_resolved:
    outcome: resolved
    say: |-
      Already resolved: ${{ inputs.finding_id }}
        Resolution record: ${{ templates.record_path }}
      To resolve it again, delete that record.
    outputs:
      finding_id: ${{ inputs.finding_id }}
      already_resolved: true
      record: ${{ templates.record_path }}
      files_changed: []
  refused:
    outcome: refused
    exit: 1
    say: ${{ vars.problem }}
    outputs: &unresolved
      finding_id: ${{ inputs.finding_id }}
      already_resolved: false
      record: null
      files_changed: ${{ vars.fix.?files.orValue([]) }}
  cannot_resolve: { outcome: cannot_resolve, exit: 1, say: "${{ vars.problem }}", outputs: *unresolved }
  aborted: { outcome: aborted, exit: 1, say: "${{ vars.problem }}", outputs: *unresolved }

invariants:
  one-finding-a-run: { before: write_record, require: read_finding.found, since: write_record }
  only-findings-in-scope: { before: &changes [agent.edit, test.run, file.write, store.set], require: read-finding/check_scope.in_scope }
  only-findings-with-a-path: { before: *changes, require: read-finding/check_location.located }
  anti-patterns-before-source: { before: [code.scope, git.patch, agent.edit], require: load_anti_patterns.loaded }
  one-attempt-a-run: { before: attempt, assert: "!vars.attempted" }
  no-record-without-passing-tests: { before: file.write, require: run-slice-tests/run_tests.passed, since: agent.edit }
  no-record-without-a-review: { before: write_record, assert: "!conditions.in_doubt" }
  no-record-without-the-reviewer: { before: write_record, assert: "!conditions.awaits_reviewer" }
  no-success-without-a-record: { before: resolved, require: write_record, since: agent.edit }
  failing-tests-undo-nothing: { before: undo_attempt, require: attempt, since: test.run }
  findings-are-read-only: { before: write_record, assert: "!(policy.findings_file in vars.fix.files + [templates.record_path])" }
  the-record-names-a-change: { before: write_record, assert: size(vars.fix.files) > 0 }
  a-deviation-has-a-reason: { before: write_record, assert: templates.deviation_reason != '' }
  no-suggestion-no-deviation: { before: write_record, assert: conditions.has_suggestion || templates.deviation_reason == null }
