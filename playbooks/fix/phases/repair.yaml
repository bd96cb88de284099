# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  attempt: 0 # How many have been made.
  max_attempts: 0
  failed: [] # The attempts that failed, in this run and before it.
  unrunnable: 0 # In how many of them in a row a check could not run.
  before: [] # The checks, before this run's first attempt.

schema:
  vars: { failed: list<FixAttempt>, before: list<CheckOutcome> }

conditions:
  # Only a person can give what it lacked.
  last_was_refused: >-
    templates.last.tags.exists(tag, tag in ['review', 'touched_protected', 'weakened_check', 'edited_test', 'changed_check'])

templates:
  last: ${{ steps.attempt.outputs }}
  proof: ${{ steps.?attempt.outputs.?proof }}
  failed_before: ${{ vars.before.map(check, check.errors).flatten() }}
  # The build has been run by then.
  unmeasured: >-
    ${{ ['tests', 'lint', 'typecheck', 'custom', 'acceptance'].map(slot, [vars.verification.commands[?slot]].flatten()
        .map(command, command != null, {'slot': slot, 'command': command})).flatten() }}
  # Nothing has been edited since, so the first attempt need not run them again.
  fresh_tests: ${{ vars.before.filter(check, check.slot == 'tests' && !has(steps.attempt))[?0].?records }}
  helpful: ${{ steps.?attempt.outputs.?helpful.orValue('') }}
  obstacle: ${{ templates.last.?obstacle.orValue('') }}
  lacking_setting: ${{ templates.last.?allow.orValue('').split('=')[0] }}
  refused_alike: ${{ vars.failed.filter(a, a.?tags == templates.last.tags) }}

  # ── What the agent is told. Memories come newest first ──
  prompt: { file: ../prompts/fix-bug.md }
  what_worked: >-
    ${{ steps.recall.successes.filter(s, s.approach != '').reverse().slice(0, policy.max_memories)
        .map(s, ([s.approach] + s.patterns).join(' | ').truncate(600)) }}
  what_failed: >-
    ${{ steps.recall.failures.filter(f, f.feature != vars.id && f.approach != '').reverse().slice(0, policy.max_memories)
        .map(f, templates.lesson(f)) }}
  own_lessons: "${{ vars.failed.map(a, 'Attempt ' + string(a.attempt) + ': ' + templates.lesson(a)) }}"
  # A failed attempt in one line, without what is not known of it.
  lesson:
    params: [a]
    text: >-
      ${{ [['', a.approach],
           ['Error: ', templates.first_line(a.errors[?0].orValue(''))],
           ['Cause: ', a.root_cause],
           ['Instead: ', a.prevention]].map(part, part[1] != '', part.join().truncate(600)).join(' | ') }}
  in_a_line:
    params: [a]
    text: "${{ if 'not_mended' in a.?tags.orValue([]) }}Still failing, as before it: ${{ end }}${{ templates.short(a.errors[?0].orValue('failed')) }}"
  last_failed: ${{ vars.failed.slice(-1)[0] }}
  helped_in: ${{ templates.last_failed.helpful_files.join(', ') }}
  failed_besides_the_build: ${{ vars.before.map(check, check.slot != 'build', check.errors).flatten() }}
  must_pass: >-
    ${{ vars.before.map(check, check.verdict != 'passed' && check.slot in policyOf('prove-fix').must_pass,
        ' The ' + check.slot + ' command must pass.').distinct().join() }}
  commands: ${{ vars.verification.commands.values().flatten().filter(command, command != null) }}

states:
  attempt:
    steps:
      - name: measure_first
        if: "!has(steps.attempt)"
        each: ${{ templates.unmeasured }}
        call: run-one-check
        with:
          slot: ${{ item.slot }}
          command: ${{ item.command }}
          test_selection: ${{ vars.verification.test_selection }}
          is_baseline: true
        set:
          before: ${{ [steps.?build_first.outputs].filter(check, check != null) + result.map(call, call.outputs) }}
        say: ${{ templates.bullets('These fail before any attempt:', templates.failed_besides_the_build.map(text, templates.short(text))).trim() }}
    call: attempt-fix
    with:
      number: ${{ vars.attempt + 1 }}
      bug: ${{ vars.description }}
      prompt: ${{ templates.prompt }}
      verification: ${{ vars.verification }}
      answers: ${{ steps.?attempt.outputs.?answers.orValue({}) }}
      helpful: ${{ templates.helpful }}
      reviewer: ${{ policy.reviewer }}
      before: ${{ vars.before }}
      tests_before: ${{ templates.fresh_tests }}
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
        append:
          failed: ${{ result.outputs }}
        set:
          unrunnable: "${{ 'not_run' in result.outputs.tags ? vars.unrunnable + 1 : 0 }}"
        say: Attempt ${{ vars.attempt }} of ${{ vars.max_attempts }} failed. ${{ templates.in_a_line(result.outputs) }}
        to: record_failure

  # The attempt has been restored by now, so no restore takes these records back.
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
    set:
      records: ${{ distinct(vars.records + result.paths) }}
    next: log_failure

  log_failure:
    do: harness.save_loop
    with:
      fields:
        attempt: ${{ min(vars.attempt + 1, vars.max_attempts) }}
        lastAttemptAt: ${{ templates.last.timestamp }}
      add_to_history: >-
        ${{ merge(templates.history_entry(templates.last, 'failed'), {
              'verificationResults': templates.last.results,
              'rootCause': templates.last.root_cause,
              'prevention': templates.last.prevention}) }}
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
        when: templates.obstacle != ''
        set:
          reason: ${{ templates.obstacle }}
          advice: Give what is needed, then take the fix up again.
        to: mark_escalated
      permission_lacking:
        when: conditions.last_was_refused && size(templates.refused_alike) >= policy.max_refusals
        set:
          reason: ${{ templates.last.errors[0] }}
          advice: Review that change, or see inspected-edit.${{ templates.lacking_setting }} in the policy.
        to: mark_escalated
      retry: { to: attempt }
