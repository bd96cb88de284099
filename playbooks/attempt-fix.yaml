# yaml-language-server: $schema=../schemas/playbook.schema.json
playbook: attempt-fix
format: 1
internal: true
description: One attempt at a bug. It is kept if every check passes; otherwise it is restored, and its failure explained.

inputs:
  number: { type: integer, required: true, description: Which attempt this is. }
  bug: { type: string, required: true, description: What is wrong. }
  prompt: { type: string, required: true, description: What the agent is told. }
  verification: { type: object, required: true, description: What inherit-verification gave. }
  answers: { type: object, default: {}, description: "What a person has said in earlier reviews, by rule." }

policy:
  # Globs of files that the agent must not touch.
  protected_paths: [".claude-harness/**"]
  # Whether to ask the agent why an attempt failed its checks. It costs one more call. Without it, the errors must say.
  diagnose: true
  # Whether a reply that does not meet its schema is asked for once more. It costs one more call.
  ask_again: true
  # The most characters of a failed attempt's patch that the agent is shown.
  max_patch_length: 12000

vars:
  created: []
  errors: []
  tags: []
  root_cause: ""
  prevention: ""
  answers: ${{ inputs.answers }}
  obstacle: "" # Why another attempt would be wasted.
  results: { build: not_run, tests: not_run, lint: not_run, typecheck: not_run }

templates:
  edit: ${{ steps.edit.outputs }}
  doubts: ${{ templates.edit.?doubts.orValue([]) }}
  needs: ${{ templates.edit.?needs.orValue([]).map(line, 'The agent needs ' + line).join(' ') }}
  leftover: >-
    ${{ cel.bind(files, steps.?restore.left.orValue([]) + steps.?withdraw.outputs.?left.orValue([]),
        size(files) == 0 ? '' : 'The attempt is partly still in ' + files.slice(0, 5).join(', ') + ', since someone else has changed the same lines.') }}
  one_line:
    params: [text]
    text: ${{ text.replaceMatches(r'\s+', ' ').trim().truncate(300) }}
  labelled:
    params: [label]
    text: ${{ templates.edit.summary.findAll(r'(?im)^\W*' + label + r':\W*? +(.+)').map(line, templates.one_line(line)) }}
  unexplained: "${{ size(templates.edit.files) == 0 ? 'No change' : 'Edited ' + templates.edit.files.join(', ') }}"
  approach: >-
    ${{ (templates.labelled('Approach') + [templates.edit.summary, templates.unexplained].map(text, templates.one_line(text)))
        .filter(text, text != '')[0] }}
  commands: ${{ inputs.verification.commands.values().flatten().filter(command, command != null) }}
  diagnosis_prompt: { file: prompts/diagnose-attempt.md }
  answered:
    {
      params: [field, otherwise],
      text: "${{ steps.diagnose.reply[?field].orValue('').trim() == '' ? otherwise : steps.diagnose.reply[field] }}",
    }
  report:
    value:
      attempt: ${{ inputs.number }}
      timestamp: ${{ run.now }}
      approach: ${{ templates.approach }}
      files: ${{ templates.edit.files }}
      created: ${{ vars.created }}
      results: ${{ vars.results }}
      errors: ${{ vars.errors }}
      tags: ${{ vars.tags }}
      root_cause: ${{ vars.root_cause }}
      prevention: ${{ vars.prevention }}
      patterns: ${{ templates.labelled('Pattern') }}
      answers: ${{ vars.answers }}
      allow: ${{ templates.doubts[?0].allow.orValue(templates.edit.?allow.orValue('')) }}
      set_aside: ${{ steps.?set_aside.outputs.note.orValue('') }}
      obstacle: ${{ [vars.obstacle, templates.leftover, templates.edit.?irreversible.orValue(''), templates.edit.?install_problem.orValue(''), templates.needs].filter(text, text != '').join(' ') }}

start: consider_tests
states:
  consider_tests:
    next:
      has_tests: { when: inputs.verification.commands.tests != null, to: record_tests }
      has_none: { to: edit }

  record_tests:
    do: test.record
    with:
      command: ${{ inputs.verification.test_selection.?command.orValue(inputs.verification.commands.tests) }}
      pattern: ${{ inputs.verification.test_selection.?pattern }}
    next: edit

  edit:
    call: inspected-edit
    with:
      prompt: ${{ inputs.prompt }}
      task: fix-bug
      checks: ${{ templates.commands }}
      protects: ${{ policy.protected_paths + policyOf('inspected-edit').protected_paths }}
      caller_reviews: true
    policy:
      protected_paths: ${{ policy.protected_paths }}
    next:
      agent_failed:
        when: result.outcome == 'failed'
        set:
          errors: ["agent: ${{ result.outputs.reason }}"]
          tags: [agent, "${{ result.outputs.rule }}"]
          root_cause: The agent did not finish, so nothing was verified.
          prevention: Make a smaller change, and see that the agent itself works.
        to: find_new_files
      rejected:
        when: result.outcome == 'rejected'
        set:
          errors: ["rejected: ${{ result.outputs.reason }}"]
          tags: [rejected, "${{ result.outputs.rule }}"]
          root_cause: The edit broke the rule ${{ result.outputs.rule }}, so it was not verified.
          prevention: ${{ result.outputs.reason }}
        to: find_new_files
      # The bug is still there, whatever the commands would say.
      changed_nothing:
        when: size(result.outputs.files) == 0
        set:
          errors: [The attempt changed no file.]
          tags: [agent, no_change]
          root_cause: No file was changed, so the bug is still there.
          prevention: Reproduce the bug with a test, then change the code that causes it.
        to: failed
      edited: { to: read_change }

  # The attempt has been restored, so what is missing now was new.
  find_new_files:
    each: ${{ templates.edit.files }}
    do: file.exists
    with:
      path: ${{ item }}
    set:
      created: ${{ result.indices().map(i, !result[i].exists, templates.edit.files[i]) }}
    on_error: failed
    next: failed

  read_change:
    do: git.diff
    with:
      whose: own
      since: ${{ templates.edit.snapshot }}
    set:
      created: ${{ result.files.map(f, f.status == 'added', f.path) }}
    next: keep_patch

  keep_patch:
    do: git.patch
    with:
      whose: own
      since: ${{ templates.edit.snapshot }}
    next: verify

  verify:
    call: run-verification
    with:
      verification: ${{ inputs.verification }}
      edited: ${{ templates.edit.files }}
      tests_before: ${{ steps.?record_tests.records }}
    set:
      results: ${{ result.outputs.results }}
      errors: ${{ result.outputs.errors }}
      tags: ${{ result.outputs.tags }}
    next:
      passed: { when: result.outcome == 'passed', to: weigh_doubts }
      failed:
        set:
          root_cause: With this change, ${{ templates.one_line(vars.errors[0]) }}
          prevention: Do not repeat this change. Find the cause of that error first.
        to: restore

  weigh_doubts:
    next:
      no_doubt: { when: size(templates.doubts) == 0, to: passed }
      someone_to_ask: { when: templates.edit.?on_review == 'ask', to: ask_for_review }
      nobody_there: { to: set_aside }

  ask_for_review:
    call: ask-for-review
    with:
      since: ${{ templates.edit.snapshot }}
      doubts: ${{ templates.doubts }}
      answers: ${{ vars.answers }}
      gain: With it, every check passes.
    set:
      answers: ${{ result.outputs.answers }}
    next:
      approved: { when: result.outcome == 'approved', to: after_review }
      unanswered: { when: run.finishing, to: set_aside }
      declined:
        set:
          <<: &unreviewed
            tags: [review, "${{ templates.doubts[0].rule }}"]
            root_cause: ${{ templates.doubts.map(doubt, doubt.what).join(' ') }}
            prevention: ${{ templates.doubts.map(doubt, doubt.advice).join(' ') }}
          errors: ["declined in review: ${{ templates.doubts.map(doubt, doubt.what).join(' ') }}"]
        to: withdraw

  after_review:
    next:
      someone_took_time: { when: has(steps.verify.outputs.snapshot) && !has(steps.confirm), to: confirm }
      answered_before: { to: passed }

  confirm:
    call: still-measured
    with:
      since: ${{ steps.verify.outputs.snapshot }}
    next:
      holds: { when: result.outcome == 'same', to: passed }
      outdated: { to: verify }

  set_aside:
    call: set-aside
    with:
      since: ${{ templates.edit.snapshot }}
      doubts: ${{ templates.doubts }}
    set:
      <<: *unreviewed
      errors: ["needs review: ${{ templates.doubts.map(doubt, doubt.what).join(' ') }}"]
    next: withdraw

  withdraw:
    call: go-back
    with:
      snapshot: ${{ templates.edit.snapshot }}
    set:
      obstacle: "${{ result.outcome == 'back' ? '' : result.message }}"
    next: failed

  restore:
    do: git.restore
    with:
      snapshot: ${{ templates.edit.snapshot }}
    next:
      # A person is not made to answer a question after every attempt.
      ask_why: { when: "policy.diagnose && !(run.agent in [null, 'manual'])", to: diagnose }
      errors_say_why: { to: reinstall }

  diagnose:
    do: agent.ask
    with:
      prompt: ${{ templates.diagnosis_prompt }}
      task: diagnose-attempt
      reply_schema:
        type: object
        properties: { root_cause: { type: string }, prevention: { type: string } }
        required: [root_cause, prevention]
      ask_again: ${{ policy.ask_again }}
    set:
      root_cause: ${{ templates.answered('root_cause', vars.root_cause).truncate(600) }}
      prevention: ${{ templates.answered('prevention', vars.prevention).truncate(600) }}
    on_error: reinstall
    next: reinstall

  reinstall:
    call: sync-installed
    with:
      since: ${{ steps.restore.replaced }}
      undone: true
    set:
      obstacle: ${{ result.outputs.?reason.orValue('') }}
    next: failed

  passed:
    outcome: passed
    outputs: ${{ templates.report }}
  failed:
    outcome: failed
    exit: 1
    outputs: ${{ templates.report }}

invariants:
  verification-is-never-skipped: { before: passed, require: verify.passed, since: agent.edit }
  a-failed-attempt-is-restored: { after: verify.failed, require: restore }
  no-change-is-no-fix: { before: passed, assert: size(templates.edit.files) > 0 }
