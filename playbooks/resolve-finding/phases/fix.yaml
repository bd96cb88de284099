# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  attempted: false
  depth: function # How much of the code around the finding the agent is shown.
  checks: [] # The project's test command, if it has one.

schema:
  vars: { checks: list<string> }

conditions:
  has_suggestion: vars.finding.suggested_fix != ''
  has_kept_fix: has(vars.fix.before)
  edited_by_hand: run.agent == null || run.agent == 'manual'
  may_edit_own_test: policy.edit_own_test && glob(vars.finding.path, policyOf('inspected-edit').test_files)
  has_lines: vars.finding.line_start != 0

states:
  read_source:
    steps:
      - { if: "!conditions.has_lines", set: { depth: module } }
    do: code.scope
    with:
      path: ${{ vars.finding.path }}
      line: ${{ vars.finding.line_start }}
      end_line: ${{ vars.finding.line_end }}
      depth: ${{ vars.depth }}
      context_lines: 20
    next: find_runner

  find_runner:
    do: test.command
    append:
      checks: ${{ result.command }}
    next:
      no_test_command:
        when: result.command == null && !conditions.has_kept_fix
        set:
          problem: |-
            Cannot resolve: the project has no test command, so no fix for '${{ inputs.finding_id }}' could be verified.
            Set checks.test in .fixbook/config.yaml, and re-run.
        to: cannot_resolve
      adjusting: { when: conditions.has_kept_fix, to: attempt }
      default: { to: scan_first }

  # Before anything that a dry run only assumes.
  scan_first:
    if: policy.rescan && has(vars.finding.scanner)
    call: scan-for-finding
    with:
      finding: ${{ vars.finding }}
    say: ${{ result.message }}
    next: record_tests

  # So that a fix cannot pass by making a test disappear.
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
      checks: ${{ vars.checks }}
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
        when: size(templates.touched_review_files) > 0
        set:
          problem: ${{ templates.undone('It changed ' + templates.touched_review_files.join(', ') + '.') }}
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
          unreviewed: "${{ merge(result.outputs, {'doubts': result.outputs.doubts.filter(one, !templates.is_own_test(one))}) }}"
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

templates:
  # ── What the agent is told ──
  prompt: { file: ../prompts/resolve-finding.md }
  # The prompt's sections after the finding itself. One with an empty body is left out.
  background:
    value:
      - title: Reproducer
        body: ${{ vars.finding.reproducer }}
      - title: Suggested fix (advice only)
        body: ${{ vars.finding.suggested_fix }}
      - title: The code
        body: ${{ if steps.read_source.source != '' }}${{ templates.source }}${{ end }}
      - title: Out of the slice's scope
        body: ${{ templates.bullets(distinct(templates.out_of_scope)) }}
      - title: Other findings in this file, which are not yours to fix
        body: ${{ templates.bullets(templates.siblings) }}
      - title: An earlier fix is in the files, and fails these tests. Adjust it
        body: ${{ if vars.failures != '' }}${{ fence(vars.failures) }}${{ end }}
      - title: An earlier fix is in the files, and was not accepted. Adjust it
        body: ${{ vars.rejection.orValue('') }}
  section:
    params: [title, body]
    text: |
      ${{ if body != '' }}

      ## ${{ title }}

      ${{ body }}
      ${{ end }}
  bullets: { params: [lines], text: "${{ lines.map(line, '- ' + line).join('\\n') }}" }
  anti_pattern:
    params: [entry]
    text: |-
      ### ${{ entry.id }}

      ${{ if entry.body != '' }}${{ entry.body }}${{ else }}${{ entry.description }}${{ end }}${{ for pattern in entry.forbid }}

      No added line may match: ${{ pattern }}${{ end }}
  lines: ${{ if conditions.has_lines }}:${{ vars.finding.line_start }}${{ templates.last_line }}${{ end }}
  last_line: ${{ if vars.finding.line_end > vars.finding.line_start }}-${{ vars.finding.line_end }}${{ end }}
  source: |-
    Lines ${{ steps.read_source.start_line }} to ${{ steps.read_source.end_line }} of ${{ vars.finding.path }}:

    ${{ fence(truncate(steps.read_source.source, policy.max_source_characters)) }}
  out_of_scope: >-
    ${{ flatten(steps.read_slices.slices.map(slice, glob(vars.finding.path, slice.touched_paths), slice.out_of_scope)) }}
  siblings: "${{ steps.read_finding.outputs.siblings.map(sibling, sibling.id + ': ' + sibling.title) }}"
  measures:
    value:
      - { most: "${{ policy.max_files }}", words: "${{ plural(policy.max_files, 'changed file') }}" }
      - { most: "${{ policy.max_lines }}", words: "${{ plural(policy.max_lines, 'line') }} added and removed" }
  limits: ${{ templates.measures.map(measure, measure.most > 0, measure.words) }}
  ask_about_deviation: >-
    Say in `deviated_from_suggested_fix` whether your fix differs in substance from the suggested one. If it does, name
    in `deviation_reason` the anti-pattern or the fact that made you depart from it.

  # ── What it answers ──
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
  agents_reason: >-
    ${{ if type(templates.reply.?deviation_reason) == 'string' }}${{ trim(templates.reply.deviation_reason) }}${{ end }}

  # ── What it has done ──
  touched_review_files: ${{ steps.attempt.outputs.files.filter(path, glob(path, templates.review_files)) }}
  # Deleting, emptying and skipping a test are other rules, which still hold.
  is_own_test:
    params: [doubt]
    value: >-
      ${{ conditions.may_edit_own_test && doubt.rule == 'edited_test' && doubt.places.all(place, place.file == vars.finding.path) }}
  # In a dry run there is no edit to measure.
  edited_files: "${{ run.dry_run ? [vars.finding.path] : steps.attempt.outputs.files }}"
  # An adjustment adds to the kept fix.
  new_fix:
    value:
      run: ${{ vars.fix.?run.orValue(run.id) }}
      before: ${{ vars.fix.?before.orValue(steps.attempt.outputs.snapshot) }}
      files: ${{ sort(distinct(vars.fix.?files.orValue([]) + templates.edited_files)) }}
      made_by_tests: ${{ vars.fix.?made_by_tests.orValue([]) }}
      tests_before: ${{ vars.fix.?tests_before.orValue(steps.?record_tests.outputs.?tests.orValue([])) }}
      scan: ${{ vars.fix.?scan.orValue(steps.?scan_first.outputs.scan) }}
      adjusted: []
      summary: ${{ trim(steps.attempt.outputs.summary) }}
      deviation_reason: "${{ templates.agent_deviated ? templates.agents_reason : null }}"
  undone:
    params: [reason]
    text: |-
      Resolution aborted: the attempt to fix '${{ inputs.finding_id }}' was not accepted.
      ${{ reason }}

      ${{ if conditions.has_kept_fix }}
      That attempt was undone, and the earlier fix stays.

      ${{ templates.shortfall }}${{ else }}The files are as they were, and the resolution record has NOT been written.${{ end }}
