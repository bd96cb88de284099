# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: attempt-fix
format: 1
internal: true
description: >-
  One attempt at a bug. It is kept if every check passes, or else that part of it with which they do. Otherwise it is
  restored, its failure is explained, and the part that helps is handed on as a patch.

inputs:
  number: { type: integer, required: true, description: Which attempt this is. }
  bug: { type: string, required: true, description: What is wrong. }
  prompt: { type: string, required: true, description: What the agent is told. }
  verification: { type: object, required: true, description: What inherit-verification gave. }
  answers: { type: object, default: {}, description: "What a person has said in earlier reviews, by rule." }
  helpful: { type: string, default: "", description: "The part of earlier attempts that helps, as a patch. This one starts from it." }
  reviewer: { type: string, default: "", description: The agent that must accept it. Empty is none. }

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
  taken_up: [] # The files of `helpful`.
  files: [] # Of the attempt, or of the part of it that passes.
  helpful: ""
  accepted_by: ""
  obstacle: "" # Why another attempt would be wasted.
  results: { build: not_run, tests: not_run, lint: not_run, typecheck: not_run }

conditions:
  in_doubt: size(templates.doubts) > 0 && !has(steps.review) && !has(steps.divide)

templates:
  edit: ${{ steps.edit.outputs }}
  doubts: ${{ templates.edit.?doubts.orValue([]) }}
  protects: ${{ policy.protected_paths + policyOf('inspected-edit').protected_paths }}
  since: ${{ steps.?take_up.outputs.snapshot.orValue(templates.edit.snapshot) }}
  all_files: ${{ distinct(vars.taken_up + vars.files) }}
  # A snapshot with the attempt, once it is undone.
  whole: ${{ steps.?restore.replaced.orValue(steps.?withdraw.outputs.?replaced.orValue(templates.edit.?replaced.orValue(''))) }}
  refused: ${{ templates.edit.?places.orValue([]) + templates.doubts.map(doubt, vars.answers[?doubt.rule] != true, doubt.places).flatten() }}
  part: "${{ steps.?divide.outputs.orValue({'files': [], 'tests': [], 'dropped': []}) }}"
  dropped: "${{ size(templates.part.dropped) == 0 ? '' : ' Dropped: ' + templates.part.dropped.slice(0, 8).join('; ') + '.' }}"
  obstacle: >-
    ${{ [vars.obstacle, templates.unreviewed, templates.leftover, templates.edit.?irreversible.orValue(''), templates.edit.?install_problem.orValue(''), templates.needs]
        .filter(text, text != '').join(' ') }}
  unreviewed: ${{ vars.errors.filter(text, steps.?ask_reviewer.outcome == 'unanswered').join() }}
  needs: ${{ templates.edit.?needs.orValue([]).map(line, 'The agent needs ' + line).join(' ') }}
  leftover: >-
    ${{ cel.bind(files, steps.?restore.left.orValue([]) + steps.?withdraw.outputs.?left.orValue([]) + steps.?put_away.outputs.?left.orValue([]),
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
  diagnosis_prompt: { file: ../prompts/diagnose-attempt.md }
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
      files: ${{ templates.all_files }}
      created: ${{ vars.created.filter(path, path in templates.all_files) }}
      helpful: ${{ vars.helpful }}
      helpful_files: ${{ distinct(vars.taken_up + templates.part.files) }}
      dropped: ${{ templates.dropped }}
      results: ${{ vars.results }}
      errors: ${{ vars.errors }}
      tags: ${{ vars.tags }}
      root_cause: ${{ vars.root_cause }}
      prevention: ${{ vars.prevention }}
      patterns: ${{ templates.labelled('Pattern') }}
      answers: ${{ vars.answers }}
      allow: ${{ templates.doubts[?0].allow.orValue(templates.edit.?allow.orValue('')) }}
      set_aside: "${{ steps.?review.outcome == 'set_aside' ? steps.review.outputs.reason : '' }}"
      obstacle: ${{ templates.obstacle }}
      accepted_by: ${{ vars.accepted_by }}

start: consider_earlier
states:
  consider_earlier:
    next:
      some_helped: { when: inputs.helpful != '', to: take_up }
      afresh: { to: consider_tests }

  take_up:
    call: inspected-edit
    with:
      patch: ${{ inputs.helpful }}
      checks: ${{ templates.commands }}
      caller_reviews: true # Whatever was in doubt has been approved.
    set:
      taken_up: "${{ result.outcome == 'accepted' ? result.outputs.files : [] }}"
    next: consider_tests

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
      protects: ${{ templates.protects }}
      caller_reviews: true
    policy:
      protected_paths: ${{ policy.protected_paths }}
    set:
      files: ${{ result.outputs.files }}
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
        to: consider_parts
      edited: { to: read_change }

  # The attempt has been restored, so what is missing now was new.
  find_new_files:
    each: ${{ templates.edit.files }}
    do: file.exists
    with:
      path: ${{ item }}
    set:
      created: ${{ result.indices().map(i, !result[i].exists, templates.edit.files[i]) }}
    on_error: consider_parts
    next: consider_parts

  read_change:
    do: git.diff
    with:
      whose: own
      since: ${{ templates.since }}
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
      edited: ${{ templates.all_files }}
      tests_before: ${{ steps.?record_tests.records }}
    set:
      results: ${{ result.outputs.results }}
      errors: ${{ result.outputs.errors }}
      tags: ${{ result.outputs.tags }}
    next:
      worth_a_review: { when: result.outcome == 'passed' && conditions.in_doubt, to: review }
      for_the_reviewer: { when: result.outcome == 'passed' && vars.accepted_by != inputs.reviewer, to: ask_reviewer }
      passed: { when: result.outcome == 'passed', to: passed }
      failed:
        set:
          root_cause: With this change, ${{ templates.one_line(vars.errors[0]) }}
          prevention: Do not repeat this change. Find the cause of that error first.
        to: restore

  # The files may change while a person thinks, so an approved change is verified again.
  review:
    call: review-change
    with:
      edit: ${{ templates.edit }}
      answers: ${{ vars.answers }}
      gain: With it, every check passes.
    set:
      answers: ${{ result.outputs.answers }}
    next:
      approved: { when: result.outcome == 'approved', to: verify }
      not_approved:
        set:
          tags: [review, "${{ templates.doubts[0].rule }}"]
          root_cause: ${{ templates.doubts.map(doubt, doubt.what).join(' ') }}
          prevention: ${{ templates.doubts.map(doubt, doubt.advice).join(' ') }}
          errors: ["${{ result.outcome == 'declined' ? 'declined in' : 'needs' }} review: ${{ templates.doubts.map(doubt, doubt.what).join(' ') }}"]
        to: withdraw

  # As after a person's review, what is accepted is verified again.
  ask_reviewer:
    call: second-opinion
    with:
      agent: ${{ inputs.reviewer }}
      since: ${{ templates.since }}
      files: ${{ templates.all_files }}
      goal: "To fix this bug: ${{ inputs.bug }}"
    next:
      accepted:
        when: result.outcome == 'accepted'
        set:
          accepted_by: ${{ inputs.reviewer }}
        to: verify
      rejected:
        when: result.outcome == 'rejected'
        set:
          errors: ["rejected by the reviewer: ${{ result.message }}"]
          tags: [reviewer, rejected]
          root_cause: Every check passed, but the reviewer rejected the change.
          prevention: ${{ result.message }}
        to: withdraw
      unanswered:
        set:
          errors: ["${{ result.message }}"]
          tags: [reviewer, unanswered]
          root_cause: Every check passed, but the change could not be reviewed.
          prevention: See that the reviewer works.
        to: withdraw

  withdraw:
    call: go-back
    with:
      snapshot: ${{ templates.edit.snapshot }}
    set:
      obstacle: "${{ result.outcome == 'back' ? '' : result.message }}"
    next: consider_parts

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
    next: consider_parts

  consider_parts:
    next:
      # They say whether the fix passes, so no part of such an attempt is trusted.
      wrote_the_records: { when: "templates.edit.files.exists(path, glob(path, policy.protected_paths))", to: wind_up }
      some_may_help:
        when: >-
          !has(steps.divide) && !has(steps.ask_reviewer) && templates.whole != '' && templates.obstacle == ''
          && (steps.edit.outcome == 'accepted' || size(templates.refused) > 0)
        to: divide
      none_can: { to: wind_up }

  divide:
    call: divide-attempt
    with:
      since: ${{ templates.edit.snapshot }}
      until: ${{ templates.whole }}
      refused: ${{ templates.refused }}
      commands: ${{ templates.commands }}
      protects: ${{ templates.protects }}
      answers: ${{ vars.answers }}
    next:
      part_helps: { when: result.outcome == 'kept', to: verify_part }
      no_part_helps: { to: wind_up }

  verify_part:
    call: run-verification
    with:
      verification: ${{ inputs.verification }}
      edited: ${{ vars.taken_up + templates.part.files }}
      tests_before: ${{ steps.?record_tests.records }}
    next:
      # Only `verify` passes an attempt, since an override may ask for more there.
      passed:
        when: result.outcome == 'passed'
        set:
          files: ${{ templates.part.files + templates.part.tests }}
        say: A part of the attempt passes every check, and only that is kept.${{ templates.dropped }}
        to: read_change
      not_enough: { to: wind_up }

  wind_up:
    next:
      something_helps: { when: size(vars.taken_up + templates.part.files) > 0, to: hand_on }
      all_undone: { to: failed }

  # Without the attempt's tests, or the next one would need a review to correct them.
  hand_on:
    do: git.patch
    with:
      whose: own
      since: ${{ templates.since }}
      paths: ${{ distinct(vars.taken_up + templates.part.files) }}
    set:
      helpful: ${{ result.patch }}
    next: put_away

  put_away:
    call: go-back
    with:
      snapshot: ${{ templates.since }}
    set:
      obstacle: "${{ result.outcome == 'back' ? vars.obstacle : result.message }}"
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
