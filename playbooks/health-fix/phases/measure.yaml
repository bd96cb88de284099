# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # Run the checks as the project's scripts, workspaces and CI do. With false, each tool runs at the root with no flags.
  discover: true
  # With more failed imports of packages that are not installed, the other errors cannot be trusted, and the run stops.
  max_failed_imports: 20

states:
  choose_checks:
    call: choose-checks
    with:
      named: ${{ inputs.error_source }}
      output: ${{ inputs.?only.orValue(inputs.error_list) }}
      discover: ${{ policy.discover }}
    next:
      unknown_commit_policy: { when: "!(policy.commit in ['own', 'all', 'none'])", to: bad_policy }
      no_checks: { when: result.outcome == 'none', to: nothing_to_run }
      unreadable_only: { when: has(inputs.only) && size(result.outputs.reported) == 0, to: nothing_to_pick }
      foreign_files: { when: size(templates.choice.unplaced) > 0, to: not_this_project }
      chosen: { to: note_start }

  note_start:
    do: git.snapshot
    with: { identify: true }
    set:
      best_tree: ${{ result.tree }}
      trees: ["${{ result.tree }}"]
      findings: ${{ templates.findings_of({}) }}
    next: measure_first

  measure_first:
    call: measure-errors
    with:
      sources: ${{ steps.choose_checks.outputs.sources }}
      plan: ${{ templates.choice.plan }}
      scope: ${{ inputs.scope }}
      wanted: ${{ templates.wanted }}
      ignore: ${{ templates.ignore([]) }}
      again: ${{ vars.unsorted }}
    set:
      unsorted: null
      now: ${{ templates.measurement(result.outputs) }}
      best: ${{ templates.measurement(result.outputs) }}
      best_snapshot: ${{ steps.note_start.id }}
      measured: ${{ steps.note_start.id }}
      initial: ${{ size(result.outputs.errors) }}
      flaky: ${{ distinct(vars.flaky + templates.measurement(result.outputs).flaky_tests.map(test, test.name)) }}
    say:
      if: size(vars.now.jobs) == 0 || vars.now.jobs.exists(job, job.evidence != 'not_run')
      text: |-
        ${{ if conditions.needs_the_base }}
        ${{ templates.checks }}: ${{ plural(vars.initial, 'error') }} in all.
        ${{ else }}
        ${{ templates.checks }}: ${{ plural(vars.initial, 'error') }}${{ templates.since }} to fix.
        ${{ end }}
    next:
      not_installed: { when: vars.now.failed_imports > policy.max_failed_imports, to: install_first }
      unknown_origin: { when: conditions.only_is_of_another_tool, to: cannot_tell }
      too_old_a_copy: { when: vars.base_due && result.outputs.?old == null, to: cannot_leave_old }
      some_may_be_old: { when: conditions.needs_the_base, to: measure_base }
      nothing_to_fix: { when: conditions.green, set: { ladder_left: true }, to: confirm }
      work_to_do: { to: open_issue }

  open_issue:
    do: tracker.create
    with:
      key: health-fix ${{ templates.checks }}
      title: "chore: fix ${{ templates.checks }} errors (${{ plural(vars.initial, 'error') }})"
      body: ${{ fence(templates.errors_left.slice(1)) }}
      type: chore
      priority: 0
    set:
      issue: ${{ result.id }}
    on_error: untracked
    next: claim_issue

  claim_issue:
    do: tracker.claim
    with:
      id: ${{ vars.issue }}
    on_error: untracked
    next: before_fixer

  untracked:
    say: The run goes on with no tracking issue. ${{ error.message }}
    next: before_fixer

  # The ways to end before anything is changed.

  install_first:
    outcome: environment
    exit: 1
    say: |-
      The project's dependencies are not installed, so nothing was changed:${{ templates.missing }}
      Install them, then run health-fix again.${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  nothing_to_run:
    outcome: error
    say: |-
      This project has no check that fixbook can find in its configs, scripts, Makefile or CI. See `fixbook checks`.
      Name one, as in --error-source 'npm test'.

  nothing_to_pick:
    outcome: error
    say: |-
      No diagnostic could be read from --only.
      Give it a checker's output, or a JSON list such as [{"file": "a.ts", "code": "TS2322"}].

  not_this_project:
    outcome: error
    say:
      - >-
        ${{ if has(inputs.only) }}--only${{ else }}--error-list${{ end }}
        names files that this project does not have:${{ templates.some_of(templates.choice.unplaced) }}
      - Check that the output is of this project and this branch, or take those lines out.

  cannot_tell:
    outcome: error
    say:
      - >-
        ${{ templates.checks }} reports none of these, and nothing says which check did,
        so they may still be there:${{ templates.listed(templates.unattributed) }}
      - Name the check with --error-source.

  bad_policy:
    outcome: error
    say: The policy "commit" cannot be "${{ policy.commit }}". Choose from own, all and none.

vars:
  now: null # The measurement of the files as they are,
  measured: "" # and a snapshot from before it was made.
  initial: 0 # How many errors there were.
  issue: null # The tracking issue.

schema:
  vars: { now: Measurement, issue: string }

conditions:
  green: size(vars.now.errors) == 0
  # A plain line names no tool. When no check reports any of them, that may be because theirs was not run.
  only_is_of_another_tool: >-
    size(inputs.error_source) == 0 && size(vars.now.hiding) + vars.now.unchecked == 0
    && cel.bind(lines, templates.choice.unattributed, size(lines) > 0 && lines.all(print, print in vars.now.absent))

templates:
  checks: ${{ vars.now.sources.join('+') }}
  wanted: "${{ has(inputs.only) ? steps.choose_checks.outputs.reported : null }}"
  unattributed: ${{ templates.wanted.filter(d, d.fingerprint in templates.choice.unattributed) }}
  ignore:
    params: [counted]
    value:
      paths: ${{ policy.ignore_paths }}
      single_file_tools: ${{ policy.single_file_tools }}
      counted: ${{ counted.map(d, d.fingerprint) }}
      base: ${{ vars.old_errors }}

  # What two parts give, filled out for a project that has ejected an earlier version of one.
  choice: "${{ merge({'plan': null, 'unplaced': [], 'unattributed': []}, steps.choose_checks.outputs) }}"
  measurement:
    params: [outputs]
    text: >-
      ${{ merge({'plan': null, 'jobs': [], 'partial': false, 'unchecked': 0, 'not_checked': [], 'failed_imports': 0,
          'absent': [], 'gone': [], 'uncovered': [], 'caused': [], 'harm': [], 'ignored': [], 'in_the_way': [],
          'old': [], 'in_base': {}, 'broken_tests': [], 'lost_tests': [], 'mended_tests': [], 'flaky_tests': []}, outputs) }}
