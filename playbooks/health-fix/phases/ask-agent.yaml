# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # So many edits of one file are THRASH.
  thrash_edits: 3
  # An error that outlasts so many attempts without progress is SAME ERROR.
  same_error_attempts: 3
  # How many of the latest tool calls are searched for a LOOP, which is one run of three made twice.
  loop_window: 6

states:
  # Is the agent getting anywhere, or going in circles?
  read_signals:
    call: read-signals
    with:
      attempts: ${{ vars.attempts }}
      errors: ${{ templates.open.filter(d, size(vars.files_to_go) == 0 || d.file == vars.files_to_go[0]) }}
      stalled: ${{ vars.level != 'direct' }}
      thrash_edits: ${{ policy.thrash_edits }}
      same_error_attempts: ${{ policy.same_error_attempts }}
      loop_window: ${{ policy.loop_window }}
    set:
      signals: ${{ result.outputs.signals }}
      file: ${{ vars.files_to_go[?0] }}
      files_to_go: ${{ vars.files_to_go.slice(1) }}
      before_agent: "${{ vars.before_agent.orValue({'snapshot': vars.best_snapshot, 'errors': vars.now.errors}) }}"
    next: write_prompt

  write_prompt:
    call: write-fix-prompt
    with:
      errors: ${{ templates.at_hand }}
      sent: ${{ vars.attempts.map(a, a.sent).flatten() }}
      # Samples of different errors often fall in one file, which is no thrashing.
      signals: ${{ templates.sample_signal + vars.signals.filter(signal, vars.group == null || signal.name != 'THRASH') }}
      approaches: ${{ templates.skipped_fixes.slice(0, 6) + templates.approaches }}
      # Lessons of other errors help only once the usual way has gone wrong.
      skills: "${{ vars.recalled.skills + (conditions.going_in_circles ? vars.recalled.lessons : []) }}"
      research: ${{ vars.research }}
      excerpts: ${{ inputs.excerpts }}
      intent: ${{ vars.intent }}
      jobs: ${{ vars.now.jobs }}
      assessment: ${{ vars.assessment }}
      allow_test_edits: ${{ policy.allow_test_edits }}
    set:
      sent: ${{ result.outputs.sent }}
    next:
      in_a_copy: { when: vars.level == 'rearchitect', to: rearchitect }
      more_prompts:
        when: conditions.in_parallel && size(vars.files_to_go) > 0
        append:
          drafts: ${{ templates.next_draft }}
        to: read_signals
      last_prompt:
        when: conditions.in_parallel
        append:
          drafts: ${{ templates.next_draft }}
        to: make_drafts
      in_place: { to: attempt }

  # inspected-edit undoes an edit that cheats, as by suppressing an error or deleting a test.
  attempt:
    call: inspected-edit
    with:
      prompt: ${{ steps.write_prompt.outputs.prompt }}
      task: fix-errors
      tier: ${{ vars.tier }}
      checks: ${{ templates.guarded }}
      branch: ${{ templates.branch_at_stake }}
      caller_reviews: true
    policy: &inspection
      allow_test_edits: ${{ policy.allow_test_edits }}
      allow_check_edits: ${{ templates.inspection.allow_check_edits }}
      on_review: ${{ templates.inspection.on_review }}
    set:
      findings: ${{ templates.findings_of(result.outputs) }}
      change: ${{ templates.change_of(result.outputs) }}
    next:
      never_made:
        when: result.outputs.?rule == 'finishing'
        set:
          round: ${{ vars.round - 1 }}
        to: give_up
      irreversible:
        when: result.outputs.?irreversible.orValue('') != ''
        set: { verified: false }
        append:
          notes: ${{ result.outputs.reason }} ${{ result.outputs.?irreversible.orValue('') }}
        to: give_up
      accepted: &accepted { when: result.outcome == 'accepted', to: before_judging }
      restored: &restored
        set:
          setback: ${{ templates.refusal_of(result) }}
          undone: true
          refused: ${{ result.outcome != 'failed' }}
          install_problem: ${{ result.outputs.?install_problem.orValue('') }}
        to: weigh_rest

  # The top rung: another design is tried in a throwaway copy, and brought here only if it fixed something there.
  rearchitect:
    call: rearchitect
    with:
      brief: ${{ steps.write_prompt.outputs.brief }}
      sources: ${{ vars.now.sources }}
      plan: ${{ vars.now.plan }}
      baseline: ${{ vars.now.all }}
      tier: ${{ vars.tier }}
      allow_test_edits: ${{ policy.allow_test_edits }}
    set:
      assessment: |-
        ${{ if result.outputs.analysis != '' }}
        ${{ result.outputs.analysis }}
        ${{ else }}
        ${{ vars.assessment }}
        ${{ end }}
      findings: ${{ templates.findings_of({}) }}
    on_error: prototype_failed
    next:
      promising: { when: result.outcome == 'promising', to: apply_prototype }
      fruitless:
        set:
          change: "${{ templates.change_of({'snapshot': '', 'summary': result.outputs.summary, 'files': [], 'tool_calls': []}) }}"
          setback: ${{ result.outputs.setback }}
          undone: true
        to: after_change

  prototype_failed:
    set:
      change: { snapshot: "", summary: A prototype in a copy., files: [], calls: [] }
      findings: ${{ templates.findings_of({}) }}
      setback: could not be made. ${{ error.message }}
      undone: true
    next: after_change

  apply_prototype:
    call: inspected-edit
    with:
      patch: ${{ steps.rearchitect.outputs.patch }}
      checks: ${{ templates.guarded }}
      branch: ${{ templates.branch_at_stake }}
      caller_reviews: true
    policy: *inspection
    set:
      findings: ${{ templates.findings_of(result.outputs) }}
      change: "${{ templates.change_of(merge(result.outputs, {'summary': steps.rearchitect.outputs.summary})) }}"
    next: { accepted: *accepted, restored: *restored }

vars:
  file: null # When the errors are taken one file at a time: the file at hand,
  files_to_go: [] # and the others.
  signals: []
  sent: [] # The fingerprints of the errors in the prompt.
  before_agent: null # What the agent's first attempt started from.

schema:
  vars:
    file: string
    files_to_go: list<string>
    signals: outputs<read-signals>.signals
    sent: list<string>
    before_agent: { snapshot: string, errors: list<ClassedDiagnostic> }

conditions:
  going_in_circles: vars.signals.exists(signal, signal.name in ['THRASH', 'SAME ERROR'])

templates:
  at_hand: >-
    ${{ cel.bind(sample, templates.sample,
        templates.open.filter(d, (vars.file == null || d.file == vars.file) && (size(sample) == 0 || d.fingerprint in sample))) }}
  files_with_errors: ${{ templates.open.map(d, d.file).distinct() }}

  # What the inspection is told. `guarded` is what leads to the checks, which an edit must leave as it is.
  guarded: ${{ distinct(vars.now.sources + vars.now.jobs.map(job, job.via)) }}
  inspected: ${{ policyOf('inspected-edit') }}
  inspection:
    value:
      allow_test_edits: ${{ policy.allow_test_edits }}
      allow_check_edits: ${{ policy.allow_check_edits || templates.inspected.allow_check_edits }}
      on_review: "${{ policy.on_review == 'auto' ? templates.inspected.?on_review.orValue('auto') : policy.on_review }}"

  # What is made of its report. An ejected copy of it may give fewer fields.
  change_of:
    params: [attempt]
    value:
      snapshot: ${{ attempt.snapshot }}
      summary: |-
        ${{ if trim(attempt.summary) == '' }}
        No account was given.
        ${{ else }}
        ${{ attempt.summary.replaceMatches(r'\s+', ' ').trim().truncate(400) }}
        ${{ end }}
      files: ${{ attempt.files }}
      # An agent that reports no tool calls is known by the files that it changed.
      calls: >-
        ${{ size(attempt.tool_calls) == 0 ? attempt.files.map(file, 'edit ' + file)
        : attempt.tool_calls.map(c, [c.tool, c.operation, c.path].filter(part, part != '').join(' ')) }}
  findings_of:
    params: [attempt]
    value:
      rule: ${{ attempt.?rule.orValue('') }}
      reason: ${{ attempt.?reason.orValue('') }}
      lacks_permission: >-
        ${{ attempt.?rule.orValue('') != '' && (attempt.?verdict == 'review' || attempt.?rule == 'touched_protected') }}
      allow: ${{ attempt.?allow.orValue('') }}
      places: ${{ attempt.?places.orValue([]) }}
      doubts: ${{ attempt.?doubts.orValue([]).filter(doubt, vars.answers[?doubt.rule] != true) }}
      on_review: ${{ attempt.?on_review.orValue('') }}
      needs: ${{ attempt.?needs.orValue([]) }}
      growth: ${{ attempt.?lines_added.orValue(0) - attempt.?lines_removed.orValue(0) }}
      whole: ${{ attempt.?replaced.orValue('') }}
      up_for_review: false
      by_tests: false
      fixes: []
      harm: []
      divided: false
      part: null
  refusal_of:
    params: [attempt]
    text: >-
      ${{ if attempt.outcome == 'failed' }}failed${{ else }}was rejected${{ end }}, and was undone.
      ${{ attempt.outputs.reason.replace('\n', ' ').truncate(600) }}
