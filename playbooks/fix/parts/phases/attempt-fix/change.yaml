# yaml-language-server: $schema=../../../../../schemas/phase.schema.json
vars:
  taken_up: [] # The files of `inputs.helpful`.

schema:
  vars: { taken_up: list<string> }

templates:
  edit: ${{ steps.edit.outputs }}
  commands: ${{ inputs.verification.commands.values().flatten().filter(command, command != null) }}
  protects: ${{ policy.protected_paths + policyOf('inspected-edit').protected_paths }}
  # The snapshot from before both what was put back and the edit.
  since: ${{ steps.?take_up.outputs.snapshot.orValue(templates.edit.snapshot) }}
  tests_before: ${{ steps.?record_tests.records.orValue(inputs.?tests_before) }}
  all_files: ${{ distinct(vars.taken_up + vars.files) }}

  # ── What the agent says that it did ──
  approach: >-
    ${{ (templates.labelled('Approach') + [templates.edit.summary, templates.unexplained].map(text, templates.one_line(text)))
        .filter(text, text != '')[0] }}
  labelled:
    params: [label]
    text: ${{ templates.edit.summary.findAll(r'(?im)^\W*' + label + r':\W*? +(.+)').map(line, templates.one_line(line)) }}
  unexplained: |-
    ${{ if size(templates.edit.files) > 0 }}
    Edited ${{ templates.edit.files.join(', ') }}
    ${{ else }}
    No change
    ${{ end }}
  one_line:
    params: [text]
    text: ${{ text.replaceMatches(r'\s+', ' ').trim().truncate(300) }}

states:
  set_up:
    steps:
      - name: take_up
        if: inputs.helpful != ''
        call: inspected-edit
        with:
          patch: ${{ inputs.helpful }}
          checks: ${{ templates.commands }}
          caller_reviews: true # Whatever was in doubt has been approved.
        next:
          applied:
            when: result.outcome == 'accepted'
            set:
              taken_up: ${{ result.outputs.files }}

      - name: record_tests
        if: inputs.verification.commands.tests != null && !has(inputs.tests_before)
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
