# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  statements: []
  verify: ${{ inputs.verify.trim() }}
  test_pattern: ${{ inputs.test_pattern }}
  verification: null # What is made of those three.

schema:
  vars: { statements: list<Statement>, verification: Verification }

conditions:
  has_test_flags: inputs.verify.trim() != '' || inputs.test_pattern != ''

templates:
  saved_flag: { params: [name], text: "${{ vars.earlier.?record.?testSelection[?name].orValue('') }}" }
  linked_to: "${{ vars.feature.name }}${{ if vars.feature.issue != null }} (#${{ vars.feature.issue }})${{ end }}"
  affected: ${{ if size(templates.usual_files) > 0 }}${{ templates.usual_files.join(', ') }}${{ else }}none known${{ end }}
  plan: |-
    ${{ vars.id }}: ${{ vars.name }}
    ${{ templates.bullets('It is verified by:', vars.verification.commands.values().flatten().filter(command, command != null)) }}
    ${{ templates.bullets('Not checked:', vars.verification.not_checked) }}
  context_box:
    value:
      - |-
        FIX CONTEXT: ${{ vars.id }}
        Linked to: ${{ templates.linked_to }}
      - |-
        Previous learnings for this feature:
          ✓ ${{ size(steps.recall.successes) }} successful approaches
          ✗ ${{ size(steps.recall.failures) }} failed approaches to avoid
        Files commonly affected: ${{ templates.affected }}

states:
  inherit_commands:
    # A fix that is taken up keeps its own commands, and its flags unless others are given.
    steps:
      - if: steps.find.config_cut_short
        say: >-
          .claude-harness/config.json breaks off inside a value, as the harness's setup.sh can leave it.
          No command is taken from it until you complete it.
      - set:
          statements: ${{ vars.feature.verification }}
      # With no feature, they are the project's, and are found again.
      - if: conditions.has_feature && size(vars.earlier.?verification.orValue([])) > 0
        set:
          statements: ${{ vars.earlier.verification }}
      - if: vars.verify == ''
        set:
          verify: ${{ templates.saved_flag('command') }}
      - if: "!conditions.has_test_flags"
        set:
          test_pattern: ${{ templates.saved_flag('pattern') }}
    call: inherit-verification
    with:
      statements: ${{ vars.statements }}
      project: ${{ steps.find.project_verification }}
      verify: ${{ vars.verify }}
      test_pattern: ${{ vars.test_pattern }}
      whole_project: ${{ !conditions.has_feature }}
    next:
      unusable:
        when: result.outcome == 'unusable'
        set:
          reason: ${{ result.outputs.reason }}
        to: cannot_start
      chosen:
        set:
          verification: ${{ result.outputs }}
        to: choose_course

  choose_course:
    next:
      # Its record is the same on every branch, so checks that pass here do not show that the fix is here.
      closed_bug:
        when: conditions.is_finished && !conditions.has_feature
        set:
          reason: |-
            ${{ vars.id }} is closed${{ if vars.earlier.branch != '' }}. Its branch was ${{ vars.earlier.branch }}${{ end }}.
            Start a new fix: ${{ templates.new_fix_command }} "<description>"
        to: cannot_start
      finished_before: { when: conditions.is_finished, to: recheck }
      no_feature: { when: "!conditions.has_feature", say: "${{ templates.plan }}", to: open_branch }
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
            ${{ if result.outcome == 'passed' }}
            ${{ vars.id }} is closed, and was never verified.
            ${{ else }}
            ${{ vars.id }} is closed, and its checks fail now: ${{ templates.short(result.outputs.errors[0]) }}.
            ${{ end }}
            Start a new fix: ${{ templates.new_fix_command }} "<description>"
        to: cannot_start
