# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: fix
format: 1
description: >-
  Fixes a bug in a feature of a .claude-harness project, with that feature's memory and verification commands. Given the
  id of a fix, it takes that fix up again.

inputs:
  id:
    {
      type: string,
      minLength: 1,
      required: true,
      positional: true,
      description: "The feature that has the bug, or a fix to take up.",
    }
  description:
    { type: string, default: "", positional: true, description: What is wrong. Its first line names the fix. }
  test_pattern: { type: string, default: "", description: "Run only the tests that the runner's own filter matches." }
  verify: { type: string, default: "", description: A command in place of the test command. }
  max_attempts: { type: integer, minimum: 1, description: "How many attempts to make, in place of the policy's." }

policy:
  # How many attempts a fix gets before it is escalated.
  max_attempts: 10
  # It is escalated sooner when a check could not run in this many attempts in a row.
  max_unrunnable: 3
  # And when so many attempts have needed the same review or permission.
  max_refusals: 2
  # An error is a recurring issue once this many attempts have met it.
  recurring_after: 2
  # The most of the feature's past successes, and of its failures, that a prompt lists. The newest are kept.
  max_memories: 10
  # The most characters of the description in the branch's name.
  slug_length: 30
  # The name of a new fix's branch, with any of {feature}, {slug}, {id} and {run}. One that is taken gets a number.
  branch: fix/{feature}-{slug}
  # The commit's first line, with any of {feature}, {name}, {id} and {run}. The account of the fix follows it.
  commit_message: "fix({feature}): {name}"
  # The name, under the config's `agents`, of a second agent that must accept the fix. Empty is none.
  reviewer: ""

schema:
  policy:
    branch: { type: string, minLength: 1, placeholders: [feature, slug, id, run] }
    commit_message: { type: string, minLength: 1, placeholders: [feature, name, id, run] }
    reviewer: string

vars:
  feature: null
  earlier: null # The fix as it was, when it is taken up.
  id: ""
  name: ""
  description: ""
  branch: null
  issue: null
  verification: null
  baseline: { build: not_checked, errors: [] }
  failed: [] # The attempts that failed, in this run and before it.
  attempt: 0
  max_attempts: 0
  unrunnable: 0
  records: [] # The harness's files that this run wrote, but for the loop state.
  reason: ""
  advice: ""

progress:
  attempts: "${{ vars.verification == null ? null : string(vars.attempt) + '/' + string(vars.max_attempts) }}"

conditions:
  is_new: vars.earlier == null
  is_finished: vars.earlier != null && (vars.earlier.status == 'passing' || vars.earlier.archived)
  loop_is_ours: vars.earlier != null && steps.read_loop.feature == vars.id
  has_test_flags: inputs.verify.trim() != '' || inputs.test_pattern != ''

templates:
  refused_alike: >-
    ${{ vars.failed.filter(a, a.?tags == templates.last.tags
        && templates.last.tags.exists(tag, tag in ['review', 'touched_protected', 'weakened_check', 'edited_test', 'changed_check'])) }}

  set_aside: ${{ vars.failed.map(a, a.?set_aside.orValue('')).filter(note, note != '').slice(-1).map(note, '\n' + note).join('') }}

  # ── Names ──
  id_prefix: fix-${{ inputs.id }}-
  numbers_in_use: >-
    ${{ steps.find.fix_ids.map(id, id.startsWith(templates.id_prefix), id.slice(size(templates.id_prefix)))
        .map(number, number.matches('^[0-9]+$'), int(number)) }}
  first_line: { params: [text], text: "${{ text.trim().split('\\n')[0].trim() }}" }
  feature_in_branch: "${{ vars.feature.id.matches('^[A-Za-z0-9_]+([.-][A-Za-z0-9_]+)*$') ? vars.feature.id : vars.feature.id.slug(40) }}"
  slug: "${{ vars.name.slug() == '' ? vars.id.split('-').slice(-1)[0] : vars.name.slug(policy.slug_length) }}"
  new_branch: "${{ fill(policy.branch, {'feature': templates.feature_in_branch, 'slug': templates.slug, 'id': vars.id, 'run': run.id}) }}"

  # ── A fix that is taken up ──
  saved_flag: { params: [name], text: "${{ vars.earlier.?record.?testSelection[?name].orValue('') }}" }
  in_history: "${{ conditions.loop_is_ours ? steps.read_loop.history.filter(a, a.result != 'passed') : [] }}"
  # Another loop may have replaced the history since, and the memory still has the failures.
  only_in_memory: ${{ steps.recall.failures.filter(f, f.feature == vars.id && !templates.in_history.exists(a, a.attempt == f.attempt)) }}
  attempts_made: ${{ max([vars.earlier.attempts, size(vars.failed)] + vars.failed.map(a, a.attempt)) }}
  dirty_sources: ${{ steps.note_dirty.dirty.filter(path, !path.startsWith('.claude-harness/')) }}
  limit: "${{ inputs.?max_attempts.orValue(vars.earlier.max_attempts > 0 ? vars.earlier.max_attempts : policy.max_attempts) }}"
  another_round: ${{ vars.attempt + inputs.?max_attempts.orValue(min(templates.limit, policy.max_attempts)) }}

  # ── Records ──
  entry_verification: "${{ merge(vars.verification.commands, {'inherited': true, 'notChecked': vars.verification.not_checked}) }}"
  from_flags: "${{ conditions.has_test_flags ? {'verification': templates.entry_verification, 'testSelection': vars.verification.test_selection} : {} }}"
  new_entry:
    value:
      name: ${{ vars.name }}
      description: ${{ vars.description }}
      linkedTo:
        featureId: ${{ vars.feature.id }}
        featureName: ${{ vars.feature.name }}
        issueNumber: ${{ vars.feature.issue }}
      type: bugfix
      status: pending
      phase: implementation
      verification: ${{ templates.entry_verification }}
      attempts: 0
      maxAttempts: ${{ vars.max_attempts }}
      relatedFiles: ${{ vars.feature.related_files }}
      github: { issueNumber: "${{ vars.issue }}", prNumber: null, branch: "${{ vars.branch }}" }
      createdAt: ${{ run.now }}
      updatedAt: ${{ run.now }}
  reopened_entry:
    value:
      status: pending
      maxAttempts: ${{ vars.max_attempts }}
      github: { issueNumber: "${{ vars.issue }}", branch: "${{ vars.branch }}" }
      updatedAt: ${{ run.now }}
  history_entry:
    params: [a, verdict]
    value:
      attempt: ${{ a.attempt }}
      timestamp: ${{ a.timestamp }}
      approach: ${{ a.approach }}
      filesModified: ${{ a.files.filter(path, !(path in a.?created.orValue([]))) }}
      filesCreated: ${{ a.?created.orValue([]) }}
      result: ${{ verdict }}
      errors: ${{ a.errors }}
  last: ${{ steps.attempt.outputs }}
  helpful: ${{ steps.?attempt.outputs.?helpful.orValue('') }}

  # ── Words ──
  linked_to: "${{ vars.feature.name }}${{ vars.feature.issue == null ? '' : ' (#' + string(vars.feature.issue) + ')' }}"
  short: { params: [text], text: "${{ templates.first_line(text).truncate(120) }}" }
  bullets:
    {
      params: [heading, lines],
      text: "${{ size(lines) == 0 ? '' : '\\n' + heading + '\\n' + lines.map(line, '- ' + line + '\\n').join() }}",
    }
  lesson:
    params: [a]
    text: >-
      ${{ [['', a.approach], ['Error: ', templates.first_line(a.errors[?0].orValue(''))], ['Cause: ', a.root_cause], ['Instead: ', a.prevention]]
          .map(part, part[1] != '', part.join().truncate(600)).join(' | ') }}
  # GitHub would close any issue that the agent says it fixes.
  closing_nothing:
    params: [text]
    text: ${{ text.replaceMatches(r'(?i)(?<=\b(close|fix|resolve)\w*:?\s+)#', 'issue ') }}
  # The most frequent first.
  usual_files: >-
    ${{ cel.bind(counts, (vars.feature.related_files + (steps.recall.successes + steps.recall.failures).map(e, e.files).flatten()).countBy(path, path),
        counts.keys().sortBy(path, -counts[path]).slice(0, 10)) }}
  # An error is the same one though its line or a duration differs.
  error_key:
    params: [text]
    text: ${{ templates.first_line(text).replaceMatches(r'(?<=:)\d+|\b[\d.]+ ?m?s\b', '') }}
  errors_met: >-
    ${{ vars.failed.indices().map(i, vars.failed[i].errors.map(text, {'during': i, 'error': text})).flatten()
        .groupBy(met, templates.error_key(met.error)).values()
        .map(same, {'error': same.slice(-1)[0].error, 'attempts': size(same.map(met, met.during).distinct())}) }}
  recurring: ${{ templates.errors_met.filter(e, e.attempts >= policy.recurring_after).sortBy(e, -e.attempts).slice(0, 5) }}
  checklist:
    params: [results]
    text: >-
      ${{ [['Build', 'build'], ['Tests', 'tests'], ['Lint', 'lint'], ['Typecheck', 'typecheck'], ['Custom', 'custom']]
          .map(row, row[1] in results, {'label': row[0] + ':', 'passed': results[row[1]] == 'passed'}) }}
  verdicts:
    params: [results]
    text: |-
      ${{ templates.checklist(results).map(row, row.label.pad(11) + (row.passed ? '✅ PASSED' : 'not checked')).join('\n') }}
      ${{ templates.bullets('Also asked for, and not checked:', vars.verification.not_checked.map(text, templates.short(text))) }}
  context_box:
    value:
      - |-
        FIX CONTEXT: ${{ vars.id }}
        Linked to: ${{ templates.linked_to }}
      - |-
        Previous learnings for this feature:
          ✓ ${{ size(steps.recall.successes) }} successful approaches
          ✗ ${{ size(steps.recall.failures) }} failed approaches to avoid
        Files commonly affected: ${{ size(templates.usual_files) == 0 ? 'none known' : templates.usual_files.join(', ') }}
  verified_box:
    value:
      - ✅ FIX VERIFIED
      - ${{ templates.verdicts(templates.last.results) }}
      - |-
        Fix complete in ${{ plural(vars.attempt, 'attempt') }}!
        Linked to: ${{ vars.feature.name }}
  next_step: >-
    Committed ${{ steps.commit.outputs.commit.slice(0, 10) }}${{ vars.branch == null ? '' : ' on ' + vars.branch }}.
    Next, push it and open a pull request, as /claude-harness:checkpoint does.
  prompt: { file: prompts/fix-bug.md }
  subject: "${{ fill(policy.commit_message, {'feature': vars.feature.id, 'name': vars.name, 'id': vars.id, 'run': run.id}) }}"
  commit_message: { file: prompts/bugfix-commit.txt }
  escalation: { file: prompts/fix-escalation.txt }
  report:
    value:
      fix: ${{ vars.id }}
      feature: ${{ vars.feature.id }}
      branch: ${{ vars.branch }}
      issue: ${{ vars.issue }}
      attempts: ${{ vars.attempt }}
      commit: ${{ steps.?commit.outputs.commit }}
      results: ${{ steps.?attempt.outputs.results.orValue(steps.?recheck.outputs.results) }}
      verification: ${{ vars.verification }}
      not_checked: ${{ vars.verification.not_checked }}
      recurring: "${{ templates.recurring.map(e, templates.first_line(e.error)) }}"

start: find
states:
  # ── Phase 0: the feature, or the fix to take up ──
  find:
    do: harness.find
    with:
      id: ${{ inputs.id }}
    set:
      feature: ${{ result.feature }}
      earlier: ${{ result.fix }}
    next:
      unknown:
        when: result.feature == null
        set:
          reason: |-
            ${{ result.fix == null ? 'There is no feature or fix "' + inputs.id + '".' : inputs.id + ' has no `linkedTo`, so its feature is unknown.' }}
            ${{ result.hint }}
        to: cannot_start
      no_description:
        when: conditions.is_new && inputs.description.trim() == ''
        set:
          reason: |-
            A new fix needs a description of the bug.
            Give one, as in: fixbook run fix ${{ inputs.id }} "Totals ignore the discount"
        to: cannot_start
      new_fix:
        when: conditions.is_new
        set:
          id: ${{ templates.id_prefix }}${{ pad(max([0] + templates.numbers_in_use) + 1, 3, '0') }}
          name: ${{ templates.first_line(inputs.description) }}
          description: ${{ inputs.description.trim() }}
          max_attempts: ${{ inputs.?max_attempts.orValue(policy.max_attempts) }}
        to: recall
      second_description:
        when: inputs.description.trim() != ''
        set:
          reason: |-
            ${{ inputs.id }} is a fix, and has its description.
            Leave the description out to take it up, or name its feature, ${{ result.feature.id }}, to start another.
        to: cannot_start
      off_its_branch:
        {
          when: "!conditions.is_finished && result.fix.branch != '' && !has(steps.return_to_branch)",
          to: return_to_branch,
        }
      taken_up:
        set:
          id: ${{ result.fix.id }}
          name: ${{ templates.first_line(result.fix.name) }}
          description: "${{ result.fix.description == '' ? result.fix.name : result.fix.description }}"
          issue: ${{ result.fix.issue }}
        to: recall

  # That branch may know more of the fix than this one, so it is looked up again.
  return_to_branch:
    call: open-fix-branch
    with:
      name: ${{ vars.earlier.branch }}
      is_new: false
    next:
      ready:
        when: result.outcome == 'ready'
        set:
          branch: ${{ result.outputs.branch }}
        to: find
      blocked: &cannot_start
        set:
          reason: ${{ result.outputs.reason }}
        to: cannot_start

  # ── Phase 4: memory. It is read before any write, so that a broken file stops the run with nothing changed ──
  recall:
    do: harness.recall
    with:
      id: ${{ vars.feature.id }}
    next: read_loop

  read_loop:
    do: harness.loop
    next:
      new_fix: { when: conditions.is_new, to: inherit_commands }
      taken_up:
        set:
          failed: ${{ (templates.only_in_memory + templates.in_history).sortBy(a, a.attempt) }}
        to: count_attempts

  count_attempts:
    set:
      attempt: ${{ templates.attempts_made }}
    next:
      some_left:
        when: templates.limit > vars.attempt
        set:
          max_attempts: ${{ templates.limit }}
        to: inherit_commands
      used_up:
        set:
          max_attempts: ${{ templates.another_round }}
        to: inherit_commands

  # ── Phase 1: verification ──
  inherit_commands:
    call: inherit-verification
    with:
      statements: "${{ size(vars.earlier.?verification.orValue([])) > 0 ? vars.earlier.verification : vars.feature.verification }}"
      project: ${{ steps.find.project_verification }}
      verify: "${{ inputs.verify.trim() != '' ? inputs.verify.trim() : templates.saved_flag('command') }}"
      test_pattern: "${{ conditions.has_test_flags ? inputs.test_pattern : templates.saved_flag('pattern') }}"
    next:
      unusable: { when: result.outcome == 'unusable', <<: *cannot_start }
      chosen:
        set:
          verification: ${{ result.outputs }}
        to: choose_course

  choose_course:
    next:
      finished_before: { when: conditions.is_finished, to: recheck }
      to_do: { say: "${{ box(templates.context_box) }}", to: open_branch }

  # The file's word that it passes is not a measurement.
  recheck:
    call: run-verification
    with:
      verification: ${{ vars.verification }}
    next:
      only_assumed: { when: run.dry_run, to: rehearsed }
      still_passes: { when: result.outcome == 'passed' && vars.earlier.status == 'passing', to: already_verified }
      does_not:
        set:
          reason: |-
            ${{ vars.id }} is closed, and ${{ result.outcome == 'passed' ? 'was never verified' : 'its checks fail now: ' + templates.short(result.outputs.errors[0]) }}.
            Start a new fix: fixbook run fix ${{ vars.feature.id }} "<description>"
        to: cannot_start

  # ── Phase 2: the branch and the issue ──
  open_branch:
    call: open-fix-branch
    with:
      name: ${{ vars.branch.orValue(templates.new_branch) }}
      is_new: ${{ vars.branch == null }}
    next:
      ready:
        when: result.outcome == 'ready'
        set:
          branch: ${{ result.outputs.branch }}
        to: note_dirty
      blocked: *cannot_start

  note_dirty:
    do: git.status
    next:
      # Without a journal, what an interrupted attempt left cannot be told from a person's work.
      work_found:
        when: "!conditions.is_new && size(templates.dirty_sources) > 0"
        say: >-
          Uncommitted changes count as yours, and as no attempt: ${{ templates.dirty_sources.join(', ').truncate(300) }}.
          If a run of this fix made them, `fixbook resume` takes that run up.
        to: note_start
      as_expected: { to: note_start }

  note_start:
    do: git.snapshot
    next:
      has_issue: { when: vars.issue != null, to: save_entry }
      has_none: { to: report_bug }

  report_bug:
    call: report-bug
    with:
      fix_id: ${{ vars.id }}
      name: ${{ vars.name }}
      description: ${{ vars.description }}
      feature: ${{ vars.feature }}
    set:
      issue: ${{ result.outputs.number }}
    next: save_entry

  # ── Phase 3: the fix entry ──
  save_entry:
    do: harness.save_fix
    with:
      id: ${{ vars.id }}
      fields: "${{ merge(conditions.is_new ? templates.new_entry : templates.reopened_entry, templates.from_flags) }}"
    set: &note_record
      records: ${{ distinct(vars.records + [result.path]) }}
    next:
      loop_is_ours: { when: conditions.loop_is_ours, to: continue_loop }
      other_loop_unfinished: { when: "steps.read_loop.status in ['in_progress', 'escalated']", to: keep_other_loop }
      no_loop: { to: start_loop }

  # ── Phase 5: the loop state ──
  keep_other_loop:
    do: file.attach
    with:
      name: loop-state.json
      content: ${{ toJson(steps.read_loop.record) }}
    say: The unfinished loop of ${{ steps.read_loop.feature }} is replaced. Its state is kept in ${{ result.path }}
    next: start_loop

  start_loop:
    do: harness.save_loop
    with:
      fields:
        version: 3
        feature: ${{ vars.id }}
        featureName: ${{ vars.name }}
        type: fix
        linkedTo: { featureId: "${{ vars.feature.id }}", featureName: "${{ vars.feature.name }}" }
        status: in_progress
        attempt: ${{ vars.attempt + 1 }}
        maxAttempts: ${{ vars.max_attempts }}
        startedAt: ${{ run.now }}
        lastAttemptAt: null
        verification: ${{ vars.verification.commands }}
        history: ${{ vars.failed.map(a, templates.history_entry(a, 'failed')) }}
        lastCheckpoint: null
        escalationRequested: false
      remove: &endings [healthCheck, finalCommit, escalationReason, escalatedAt]
    next: check_health

  continue_loop:
    do: harness.save_loop
    with:
      fields:
        status: in_progress
        attempt: ${{ vars.attempt + 1 }}
        maxAttempts: ${{ vars.max_attempts }}
        verification: ${{ vars.verification.commands }}
        escalationRequested: false
      remove: *endings
    next: check_health

  # ── Phase 6: the loop ──
  check_health:
    next:
      has_build: { when: vars.verification.commands.build != null, to: build_first }
      has_none: { to: attempt }

  build_first:
    call: run-one-check
    with:
      slot: build
      command: ${{ vars.verification.commands.build }}
    set:
      baseline: { build: "${{ result.outputs.verdict }}", errors: "${{ result.outputs.errors }}" }
    next:
      sound: { when: result.outputs.verdict == 'passed', to: record_health }
      broken:
        say: The build fails before any attempt. ${{ templates.short(result.outputs.errors[0]) }}
        to: record_health

  record_health:
    do: harness.save_loop
    with:
      fields: { healthCheck: "${{ vars.baseline }}" }
    next: attempt

  attempt:
    call: attempt-fix
    with:
      number: ${{ vars.attempt + 1 }}
      bug: ${{ vars.description }}
      prompt: ${{ templates.prompt }}
      verification: ${{ vars.verification }}
      answers: ${{ steps.?attempt.outputs.?answers.orValue({}) }}
      helpful: ${{ templates.helpful }}
      reviewer: ${{ policy.reviewer }}
    set:
      attempt: ${{ vars.attempt + 1 }}
    next:
      passed:
        when: result.outcome == 'passed'
        say: Attempt ${{ vars.attempt }} of ${{ vars.max_attempts }} passed.
        to: mark_passing
      # With no edit to judge there was no attempt, so none is counted or remembered.
      not_made:
        when: run.finishing && size(result.outputs.files) == 0
        set:
          attempt: ${{ vars.attempt - 1 }}
        to: stop_early
      failed:
        set:
          failed: ${{ vars.failed + [result.outputs] }}
          unrunnable: "${{ 'not_run' in result.outputs.tags ? vars.unrunnable + 1 : 0 }}"
        say: Attempt ${{ vars.attempt }} of ${{ vars.max_attempts }} failed. ${{ templates.short(result.outputs.errors[0]) }}
        to: record_failure

  # ── Phase 7: failure. The attempt has been restored by now, so no restore takes these records back ──
  record_failure:
    do: harness.record
    with:
      memory: failures
      entry:
        timestamp: ${{ run.now }}
        feature: ${{ vars.id }}
        type: fix
        linkedTo: ${{ vars.feature.id }}
        attempt: ${{ vars.attempt }}
        approach: ${{ templates.last.approach }}
        files: ${{ templates.last.files }}
        errors: ${{ templates.last.errors }}
        rootCause: ${{ templates.last.root_cause }}
        tags: ${{ templates.last.tags }}
        prevention: ${{ templates.last.prevention }}
    set: *note_record
    next: log_failure

  log_failure:
    do: harness.save_loop
    with:
      fields:
        attempt: ${{ min(vars.attempt + 1, vars.max_attempts) }}
        lastAttemptAt: ${{ templates.last.timestamp }}
      add_to_history: >-
        ${{ merge(templates.history_entry(templates.last, 'failed'),
            {'verificationResults': templates.last.results, 'rootCause': templates.last.root_cause, 'prevention': templates.last.prevention}) }}
    next: count_failure

  count_failure:
    do: harness.save_fix
    with:
      id: ${{ vars.id }}
      fields: { attempts: "${{ vars.attempt }}", updatedAt: "${{ run.now }}" }
    next:
      attempts_spent:
        when: vars.attempt >= vars.max_attempts
        set:
          reason: Max attempts (${{ vars.max_attempts }}) reached without success
          advice: ${{ templates.last.prevention }}
        to: mark_escalated
      checks_cannot_run:
        when: vars.unrunnable >= policy.max_unrunnable
        set:
          reason: A check did not run in ${{ plural(vars.unrunnable, 'attempt') }} in a row
          advice: Mend that command, or give another with --verify or --test-pattern.
        to: mark_escalated
      finishing: { when: run.finishing, to: stop_early }
      agent_cannot:
        when: templates.last.?obstacle.orValue('') != ''
        set:
          reason: ${{ templates.last.obstacle }}
          advice: Give what is needed, then take the fix up again.
        to: mark_escalated
      permission_lacking:
        when: size(templates.refused_alike) >= policy.max_refusals
        set:
          reason: ${{ templates.last.errors[0] }}
          advice: Review that change, or see inspected-edit.${{ templates.last.allow.split('=')[0] }} in the policy.
        to: mark_escalated
      retry: { to: attempt }

  stop_early:
    set:
      reason: The run was told to finish before any attempt had passed
      advice: ${{ vars.failed.slice(-1)[?0].prevention.orValue('Take the fix up again.') }}
    next: mark_escalated

  mark_escalated:
    do: harness.save_fix
    with:
      id: ${{ vars.id }}
      fields: { status: escalated, updatedAt: "${{ run.now }}" }
    next: escalate_loop

  escalate_loop:
    do: harness.save_loop
    with:
      fields:
        status: escalated
        attempt: ${{ vars.attempt }}
        escalationRequested: true
        escalationReason: ${{ vars.reason }}
        escalatedAt: ${{ run.now }}
    next: escalated

  # ── Phase 7: success ──
  mark_passing:
    do: harness.save_fix
    with:
      id: ${{ vars.id }}
      fields: { status: passing, phase: complete, attempts: "${{ vars.attempt }}", updatedAt: "${{ run.now }}" }
    next: record_success

  record_success:
    do: harness.record
    with:
      memory: successes
      entry:
        timestamp: ${{ run.now }}
        feature: ${{ vars.id }}
        type: fix
        linkedTo: ${{ vars.feature.id }}
        approach: ${{ templates.last.approach }}
        files: ${{ templates.last.files }}
        verificationResults: ${{ templates.last.results }}
        patterns: ${{ templates.last.patterns }}
    set: *note_record
    next: commit

  commit:
    call: commit-bugfix
    with:
      message: ${{ templates.commit_message }}
      since: ${{ steps.note_start.id }}
      dirty: ${{ steps.note_dirty.dirty }}
      edited: ${{ templates.last.files }}
      records: ${{ vars.records }}
      verification: ${{ vars.verification }}
    next: complete_loop

  complete_loop:
    do: harness.save_loop
    with:
      fields:
        status: completed
        lastAttemptAt: ${{ templates.last.timestamp }}
        finalCommit: ${{ steps.commit.outputs.commit }}
      add_to_history: "${{ merge(templates.history_entry(templates.last, 'passed'), {'verificationResults': templates.last.results}) }}"
    next:
      only_assumed: { when: run.dry_run, to: rehearsed }
      issue_stayed_local: { when: "steps.?report_bug.outputs.local_id != null", to: close_local_issue }
      done: { to: verified }

  # No commit message can close an issue that GitHub never got.
  close_local_issue:
    do: tracker.close
    with:
      id: ${{ string(steps.report_bug.outputs.local_id) }}
      reason: ${{ vars.id }} is verified.
    on_error: verified
    next: verified

  verified:
    outcome: verified
    say: |-
      ${{ box(templates.verified_box) }}
      ${{ ((steps.commit.outputs.commit == null ? [] : [templates.next_step]) + steps.commit.outputs.notes).join('\n') }}
    outputs: ${{ templates.report }}

  already_verified:
    outcome: verified
    say: ${{ box([vars.id + ' was verified before, and still passes.', templates.verdicts(steps.recheck.outputs.results)]) }}
    outputs: ${{ templates.report }}

  rehearsed:
    outcome: verified
    say: |-
      No command was run. The steps shown are those that follow when every check passes.
      ${{ templates.bullets('Also asked for, and not checked:', vars.verification.not_checked) }}
    outputs: "${{ merge(templates.report, {'commit': null, 'results': null}) }}"

  escalated:
    outcome: escalated
    exit: 1
    say: |-
      ${{ box(['⚠️  FIX ESCALATION REQUIRED', templates.escalation]) }}
      Every attempt was undone. To try again: fixbook run fix ${{ vars.id }}${{ templates.set_aside }}
    outputs: ${{ templates.report }}

  cannot_start:
    outcome: error
    say: ${{ vars.reason }}

invariants:
  write-nothing-without-commands:
    { before: [open_branch, tracker.create, harness.save_fix, harness.save_loop], require: inherit_commands.chosen }
  edit-on-the-fix-branch: { before: agent.edit, require: open_branch.ready }
  record-the-fix-before-editing: { before: agent.edit, require: save_entry }
  start-the-loop-before-editing: { before: agent.edit, require: [start_loop, continue_loop] }
  consult-memory-before-editing: { before: agent.edit, require: harness.recall }
  build-before-the-first-attempt: { before: agent.edit, require: [record_health, check_health.has_none] }
  stay-within-max-attempts: { before: attempt, assert: vars.attempt < vars.max_attempts }
  succeed-only-when-verified:
    { before: [mark_passing, record_success, git.commit, verified], require: attempt.passed, since: agent.edit }
  commit-only-what-the-reviewer-accepted:
    { before: [mark_passing, git.commit], assert: "policy.reviewer == '' || templates.last.?accepted_by == policy.reviewer" }
  record-every-failure: { after: attempt.failed, require: record_failure }
  record-every-success: { after: attempt.passed, require: record_success }
  close-the-loop: { after: [start_loop, continue_loop], require: [complete_loop, escalate_loop] }
