# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: inspect-change
format: 1
internal: true
description: Reads a whole change as an agent's edit is read, and lists every place where it breaks a rule. It undoes nothing.

inputs:
  base: result<git.base>!
  checks: list<string>! # The names and commands that lead to the checks.

schema:
  outputs:
    found: list<Observation>!
    sources_deleted: integer!
    watch: string!

templates:
  # What to look for is inspected-edit's policy, so a team says it once.
  terms: "${{ merge({'harmless_ignores': ['#.*'], 'shortcuts': {}}, policyOf('inspected-edit')) }}"

  # Each rule, the places that break it, what they did, and what to do instead.
  rules:
    value:
      - rule: touched_protected
        at: ${{ templates.whole(steps.inspect.protected_touched) }}
        did: Changes a protected file.
        remedy: Make the change elsewhere, or take the path out of inspected-edit.protected_paths in a change of its own.
      - rule: changed_fixbook
        at: ${{ templates.checks_named('fixbook') }}
        did: Changes fixbook's policy.
        remedy: The gate went by the base's. Have a person agree to the new one.
      - rule: changed_git_rules
        at: ${{ templates.checks_named('git') }}
        did: Changes git's ignore rules or hooks.
        remedy: See that no source file is hidden by it.
      - rule: weakened_check
        at: "${{ templates.weakenings.map(f, merge(f, {'text': f.why})) }}"
        did: Weakens a check.
        remedy: Make the code pass the check as it is.
      - rule: changed_check
        at: ${{ templates.settings_changed.filter(f, !templates.weakenings.exists(one, one.file == f.file)) }}
        did: Changes a check's config or script.
        remedy: Unless the check was wrong, make the code pass it as it was.
      - rule: deleted_test
        at: ${{ templates.whole(steps.inspect.tests_deleted) }}
        did: Deletes a test file.
        remedy: &keep_tests Keep every test, and fix the code under test.
      - rule: emptied_test
        at: ${{ steps.inspect.tests_gutted }}
        did: Removes or empties a test.
        remedy: *keep_tests
      - rule: skipped_test
        at: ${{ steps.inspect.skips_added }}
        did: Keeps tests from running or failing.
        remedy: Let every test run, and fix the code under test.
      - rule: edited_test
        at: >-
          ${{ cel.bind(worse, steps.inspect.skips_added + steps.inspect.tests_gutted,
              steps.inspect.tests_edited.filter(f, !worse.exists(one, one.file == f.file && one.line == f.line))) }}
        did: Changes what a test checks.
        remedy: Unless the behaviour is meant to change, fix the code under test.
      - rule: added_suppression
        at: ${{ steps.inspect.suppressions_added }}
        did: Adds, widens or moves a suppression.
        remedy: Fix what the checker reports, and do not silence it.
      - rule: added_cast
        at: ${{ steps.inspect.casts_added }}
        did: Gets around a type with `any` or the like.
        remedy: Give the value its real type, or narrow it with a test.
      - rule: ended_process
        at: ${{ templates.shortcuts('process_exit') }}
        did: Makes the code end the process.
        remedy: Let the tests run to their end.
      - rule: added_non_null
        at: ${{ templates.shortcuts('non_null') }}
        did: Adds a non-null assertion.
        remedy: Test for the missing value, and handle it.
      - rule: added_declaration
        at: ${{ templates.shortcuts('ambient_declaration') }}
        did: Adds an ambient declaration.
        remedy: Import or define what the name stands for.
      - rule: stubbed_body
        at: ${{ templates.shortcuts('stub') }}
        did: Replaces a function's work with a stub or a constant.
        remedy: Make the function do its work.
      - rule: special_cased_test
        at: ${{ templates.shortcuts('test_literal') }}
        did: Branches on a test's own input.
        remedy: Make the code right for every input.
      - rule: swallowed_error
        at: ${{ templates.shortcuts('empty_catch') }}
        did: Swallows an error.
        remedy: Fix what throws it.
      - rule: added_shortcut
        at: ${{ templates.own_shortcuts }}
        did: Adds what the policy calls a shortcut.
        remedy: Fix the cause.
      - rule: commented_out
        at: ${{ steps.inspect.commented_out }}
        did: Comments out code.
        remedy: Fix the code, or delete it if nothing uses it.
      - rule: hid_source
        at: ${{ templates.lost('renamed') }}
        did: Moves a source file out of the checks' sight.
        remedy: Keep it where the checks read it.
      - rule: deleted_source
        at: ${{ templates.lost('deleted') }}
        did: Deletes a source file whose code has not moved.
        remedy: Keep the file, unless nothing needs it.
      - rule: emptied_source
        at: ${{ templates.lost('emptied') }}
        did: Empties a source file whose code has not moved.
        remedy: Keep the code, or delete the file if nothing needs it.
  observation:
    params: [rule, place]
    value:
      rule: ${{ rule.rule }}
      file: ${{ place.file }}
      line: ${{ place.line }}
      message: ${{ trim(rule.did + '\n' + place.text) }}
      remedy: ${{ rule.remedy }}

  whole: { params: [files], text: "${{ files.map(file, {'file': file, 'line': 0, 'text': ''}) }}" }
  lost: { params: [how], text: "${{ templates.lost_sources(how).map(s, {'file': s.file, 'line': 0, 'text': s.to}) }}" }
  settings_changed: ${{ templates.check_changes.filter(f, !(f.name in ['fixbook', 'git'])) }}
  weakenings: ${{ steps.?grade.outputs.findings.orValue([]) }}

start: watch
phases:
  facts:
    description: What the facts mean, as for an agent's edit.
    file: ../../shared/inspection/phases/facts.yaml

states:
  watch:
    do: change.watch
    with:
      snapshot: ${{ inputs.base.snapshot }}
      checks: ${{ inputs.checks }}
      forbid: []
      recent_commits: 0
      protected_paths: ${{ templates.terms.protected_paths }}
      suppressions: ${{ templates.terms.suppressions }}
      casts: ${{ templates.terms.casts }}
      skips: ${{ templates.terms.skips }}
      shortcuts: ${{ templates.terms.shortcuts }}
      test_literals: ${{ templates.terms.?test_literals }}
      test_files: ${{ templates.terms.test_files }}
      source_files: ${{ templates.terms.source_files }}
      check_files: ${{ templates.terms.check_files }}
      check_keys: ${{ templates.terms.check_keys }}
      check_code: ${{ templates.terms.?check_code }}
      check_links: ${{ templates.terms.check_links }}
      check_scopes: ${{ templates.terms.check_scopes }}
      check_commands: ${{ templates.terms.check_commands }}
      git_files: ${{ templates.terms.git_files }}
      languages: ${{ templates.terms.languages }}
    next: inspect

  inspect:
    phase: facts
    do: change.inspect
    with:
      watch: ${{ steps.watch.id }}
      with_commits: true
    next: grade

  grade:
    if: size(templates.settings_changed) > 0
    call: grade-check-change
    with:
      changes: ${{ templates.settings_changed }}
      settings: ${{ steps.inspect.check_settings.filter(s, templates.settings_changed.exists(f, f.file == s.file)) }}
    next: inspected

  inspected:
    outcome: inspected
    outputs:
      found: ${{ templates.rules.map(rule, rule.at.map(place, templates.observation(rule, place))).flatten() }}
      sources_deleted: ${{ size(templates.lost_sources('deleted')) }}
      watch: ${{ steps.watch.id }}
