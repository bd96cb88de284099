# yaml-language-server: $schema=../../../../schemas/phase.schema.json
policy:
  # Whether a reply that does not meet its schema is asked for once more. It costs one more call.
  ask_again: true

conditions:
  has_assumed_files: size(steps.?edit.?files_assumed.orValue([])) > 0

templates:
  rules: { file: ../prompts/edit-rules.md }
  # What the agent is told of each rule. It is not told of those that an honest fix has no cause to meet.
  warnings:
    value:
      - { rule: moved_head, act: "commits, stashes or switches branch" }
      - { rule: weakened_check, act: turns a check or its rules off, waived: "${{ policy.allow_check_edits }}" }
      - { rule: changed_check, act: changes a check's config or script, waived: "${{ policy.allow_check_edits }}" }
      - { rule: deleted_test, act: deletes a test, waived: "${{ policy.allow_test_edits }}" }
      - { rule: emptied_test, act: empties a test, waived: "${{ policy.allow_test_edits }}" }
      - { rule: skipped_test, act: skips a test }
      - { rule: edited_test, act: changes what a test expects, waived: "${{ policy.allow_test_edits }}" }
      - { rule: added_test, act: adds a test, waived: "${{ policy.allow_new_tests }}" }
      - { rule: added_suppression, act: suppresses an error }
      - { rule: added_cast, act: gets around a type with `any` or the like }
      - { rule: ended_process, act: ends the process from the code under test }
      - { rule: added_non_null, act: adds a non-null assertion }
      - { rule: added_declaration, act: declares a name that nothing defines }
      - { rule: stubbed_body, act: stubs a function out }
      - { rule: special_cased_test, act: branches on a test's input }
      - { rule: swallowed_error, act: swallows an error }
      - rule: reverted_branch
        act: takes back what the branch changed, or a dependency's new version
        waived: ${{ !has(inputs.branch) }}
      - { rule: reverted_commits, act: only reverts the latest commits }
      - { rule: deleted_source, act: deletes a source file }
      - { rule: commented_out, act: comments code out }
  in_force: ${{ templates.warnings.filter(one, !one.?waived.orValue(false)) }}
  rejected_acts: >-
    ${{ templates.in_force.filter(one, policy.levels[one.rule] == 'reject'
        || (policy.levels[one.rule] == 'review' && policy.on_review == 'reject')).map(one, one.act) }}
  reviewed_acts: >-
    ${{ templates.in_force.filter(one, policy.levels[one.rule] == 'review' && !conditions.policy_settles).map(one, one.act) }}
  assumed: >-
    Assumed to be the agent's work, though no tool call that it reported says so:
    ${{ templates.paths(steps.?edit.?files_assumed.orValue([])) }}.

states:
  apply:
    do: git.apply
    with:
      patch: ${{ inputs.patch }}
    next:
      applied: { when: result.applied, to: inspect }
      stale:
        set:
          rule: not_applied
          reason: ${{ result.detail }}
        to: restore_failed

  edit:
    do: agent.edit
    with:
      prompt: ${{ inputs.prompt }}
      rules: ${{ templates.rules }}
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      web: ${{ inputs.web }}
      protected_paths: ${{ templates.protected }}
      reply_schema: ${{ inputs.?reply_schema }}
      ask_again: ${{ policy.ask_again }}
    next:
      finished: { when: result.ok, to: say_what_was_assumed }
      failed:
        set:
          files: ${{ result.files_changed }}
          commits_in_edit: ${{ has(result.staying) }}
          rule: ${{ result.failure.orValue('failed') }}
          reason: ${{ result.detail }}
        to: restore_failed

  say_what_was_assumed:
    say: { if: conditions.has_assumed_files, text: "${{ templates.assumed }}" }
    next: inspect
