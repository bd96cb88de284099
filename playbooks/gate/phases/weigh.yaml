# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  weigh:
    steps:
      - name: count_lines
        if: vars.seen.exists(one, one.rule in templates.losses)
        do: git.diff
        with:
          since: ${{ steps.find_base.snapshot }}
          until: ${{ steps.find_base.now }}
    table: levels
    match: all
    each: ${{ vars.seen }}
    set:
      findings: >-
        ${{ result.filter(one, one.level != 'accept').map(one, templates.finding(one))
            .sortBy(one, [one.level, one.file, one.line]) }}
    next: write_reports

tables:
  # Each rule that holds amends those before it.
  levels:
    # A feature that is removed takes its tests along. Whether it should be is for a person to say.
    retired_with_its_code:
      when: item.rule in templates.losses && conditions.removes_code
      then: { rule: retired_test, remedy: "Keep it, unless the code that it tested is meant to go." }
    # Tests often pass what the types forbid, to see it refused.
    in_a_test:
      when: item.rule in ['added_suppression', 'added_cast'] && glob(item.file, templates.inspected.test_files)
      then: { rule: shortcut_in_test }
    by_the_policy:
      then: { level: "${{ policy.levels[item.rule] }}" }
    as_for_an_agent:
      when: item.level == 'inherit'
      then: { level: "${{ templates.inspected.?levels[?item.rule].orValue('reject') }}" }
    tests_may_change:
      when: >-
        templates.inspected.allow_test_edits
        && item.rule in ['deleted_test', 'emptied_test', 'skipped_test', 'edited_test', 'retired_test']
      then: { level: accept }
    checks_may_change:
      when: templates.inspected.allow_check_edits && item.rule in ['weakened_check', 'changed_check']
      then: { level: accept }
    rejected:
      when: item.level == 'reject'
      then: { level: fail }

vars:
  findings: []

schema:
  vars: { findings: list<GateFinding> }

conditions:
  removes_code: >-
    steps.?inspect.outputs.sources_deleted.orValue(0) > 0
    || sum(templates.source_changes.map(f, f.removed - f.added)) >= policy.min_retired_lines

templates:
  inspected: ${{ policyOf('inspected-edit') }}
  losses: { value: [deleted_test, emptied_test, lost_test] }
  source_changes: >-
    ${{ cel.bind(terms, templates.inspected, steps.?count_lines.files.orValue([]).filter(f,
        terms.source_files.values().exists(globs, glob(f.path, globs)) && !glob(f.path, terms.test_files))) }}
  finding:
    params: [one]
    value:
      level: ${{ one.level }}
      rule: ${{ one.rule }}
      file: ${{ one.file }}
      line: ${{ one.line }}
      message: ${{ one.message }}
      remedy: ${{ one.remedy }}
      fingerprint: ${{ hash([one.rule, one.file, one.message]) }}
