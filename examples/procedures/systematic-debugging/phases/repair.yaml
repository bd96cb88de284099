templates:
  write_test: { file: ../prompts/write-test.md }
  fix: { file: ../prompts/fix.md }

states:
  write_test:
    call: ../parts/write-failing-test.yaml
    with: { prompt: "${{ templates.write_test }}" }
    retry: { times: 2, until: result.outcome == 'red', feedback: "${{ result.message }}" }
    on_error: { append: { lessons: "${{ error.message }}" }, to: give_up }
    say: A test now fails for this bug.
    next: fix

  fix:
    call: inspected-edit
    with: { task: fix, prompt: "${{ templates.fix }}" }
    next:
      made: { when: result.outcome == 'accepted', to: verify }
      refused: { append: { lessons: "A fix was refused: ${{ result.message }}" }, to: count_fixes }

  verify:
    branches:
      tests: { do: test.run }
      symptom: { do: shell.run, with: { argv: "${{ templates.reproduction }}", writes: [] } }
    next:
      cured: { when: result.tests.passed && result.symptom.ok, say: The tests pass and the symptom is gone., to: commit }
      not_cured:
        say: The fix did not hold.
        append:
          lessons: >-
            A fix for "${{ steps.hypothesise.reply.cause }}" did not hold.
            ${{ if !result.symptom.ok }}The symptom stayed. ${{ end }}${{ result.tests.failures.map(f, f.message).join(' ').truncate(500) }}
        to: count_fixes

  count_fixes:
    do: git.restore
    with: { snapshot: "${{ steps.untouched.id }}" }
    set: { failed_fixes: "${{ vars.failed_fixes + 1 }}" }
    next:
      too_many: { when: vars.failed_fixes >= policy.max_fixes, to: question_design }
      look_again: { to: trace }

  question_design:
    ask: >-
      ${{ plural(vars.failed_fixes, 'fix', 'fixes') }} failed, so the design may be at fault.
      What should be tried instead? An empty answer ends the search.
    next:
      stop: { when: result.answer == '', to: stuck }
      go_on:
        set: { failed_fixes: 0 }
        append: { lessons: "A person's view of the design: ${{ result.answer }}" }
        to: trace

  give_up:
    do: git.restore
    with: { snapshot: "${{ steps.untouched.id }}" }
    next: stuck

  commit:
    steps:
      - do: git.commit
        with: { message: "fix: ${{ inputs.symptom }}\n\n${{ steps.hypothesise.reply.cause }}" }
    outcome: fixed
    say:
      - "Fixed. The cause: ${{ steps.hypothesise.reply.cause }}"
      - { if: result.status != 'committed', text: "It is not committed. ${{ result.detail }}" }
    outputs: { cause: "${{ steps.hypothesise.reply.cause }}", lessons: "${{ vars.lessons }}" }
