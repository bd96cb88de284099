# yaml-language-server: $schema=../../../schemas/phase.schema.json
templates:
  # ── The commit ──
  commit_message: { file: ../prompts/bugfix-commit.txt }
  subject: "${{ fill(policy.commit_message, {'feature': vars.feature.id, 'name': vars.name, 'id': vars.id, 'run': run.id}) }}"
  # GitHub would close any issue that the agent says it fixes.
  closing_nothing:
    params: [text]
    text: ${{ text.replaceMatches(r'(?i)(?<=\b(close|fix|resolve)\w*:?\s+)#', 'issue ') }}

  # ── The report ──
  verified_box:
    value:
      - ${{ if templates.proof.?kind == 'none' }}⚠️  FIX VERIFIED BY THE CHECKS ONLY, AND NOT PROVEN${{ else }}✅ FIX VERIFIED${{ end }}
      - |-
        ${{ templates.verdicts(templates.last.results).trim() }}
        ${{ if size(templates.left_failing) > 0 }}
        ${{ templates.bullets('These failed before the fix, and still do:', templates.left_failing) }}
        ${{ end }}
        ${{ if templates.proof != null }}

        ${{ templates.proof_in_words }}
        ${{ end }}
      - |-
        Fix complete in ${{ plural(vars.attempt, 'attempt') }}!
        ${{ if conditions.has_feature }}
        Linked to: ${{ vars.feature.name }}
        ${{ end }}
  still_failing: ${{ templates.last.?still_failing.orValue([]) }}
  left_failing: >-
    ${{ templates.some(templates.still_failing.map(check, check.?old.orValue([])).flatten().map(one, templates.short(one.error))) }}
  proof_in_words: |-
    ${{ if templates.proof.?kind == 'none' }}
    Not proven: nothing shows that the bug is gone. ${{ templates.proof.?reason }}
    ${{ else }}
    Proof, which fails on the old code and passes on the new:
    ${{ for line in templates.some(templates.proof.?evidence.orValue([])) }}
    - ${{ templates.short(line) }}
    ${{ end }}
    ${{ end }}
  some:
    params: [lines]
    text: ${{ lines.slice(0, 5) + [size(lines) - 5].map(more, more > 0, 'and ' + string(more) + ' more') }}
  verdicts:
    params: [results]
    text: |-
      ${{ for row in templates.checklist(results) }}
      ${{ (row.label + ' ').pad(11) }}${{ if row.passed }}✅ PASSED${{ else }}${{ row.otherwise }}${{ end }}
      ${{ end }}
      ${{ templates.bullets('Also asked for, and not checked:', vars.verification.not_checked.map(text, templates.short(text))) }}
  checklist:
    params: [results]
    text: >-
      ${{ [['Build', 'build'], ['Tests', 'tests'], ['Lint', 'lint'], ['Typecheck', 'typecheck'], ['Custom', 'custom'],
           ['Acceptance', 'acceptance']].map(row, row[1] in results, {'label': row[0] + ':', 'passed': results[row[1]] == 'passed',
            'otherwise': {'failed': 'fails, as it did before', 'not_run': 'cannot run, as before'}[?results[row[1]]].orValue('not checked')}) }}
  next_step: >-
    Committed ${{ steps.commit.outputs.commit.slice(0, 10) }}${{ if vars.branch != null }} on ${{ vars.branch }}${{ end }}.
    Next, push it and open a pull request${{ if conditions.has_feature }}, as /claude-harness:checkpoint does${{ end }}.

states:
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
    set:
      records: ${{ distinct(vars.records + result.paths) }}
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
      still_failing: ${{ templates.still_failing }}
    next: complete_loop

  complete_loop:
    do: harness.save_loop
    with:
      fields:
        status: completed
        lastAttemptAt: ${{ templates.last.timestamp }}
        finalCommit: ${{ steps.commit.outputs.commit }}
      add_to_history: >-
        ${{ merge(templates.history_entry(templates.last, 'passed'), {'verificationResults': templates.last.results}) }}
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
