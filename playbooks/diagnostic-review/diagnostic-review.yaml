# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: diagnostic-review
format: 1
description: >-
  Triages what ruff and ty, mypy or pyright find in a Python project: by severity, without the suppressed noise, each
  finding with the code around it and a suggested fix.

# A review runs from agents' hooks, so it waits for no other run unless it comes to write.
lock: on_write

inputs:
  pass:
    enum: [all, lint, typecheck, stats, explain, rule, configure, baseline, curate]
    default: all
    positional: true
    description: What to do.
  code: { type: string, default: "", positional: true, description: "For explain and rule: a ruff, ty or mypy code." }
  path: { type: list<string>, default: [], description: Check only this file or folder. }
  format: { enum: [text, yaml, sarif, github], default: text, description: What to print. }
  new_only: { type: boolean, default: false, description: Leave out what is in the baseline. }
  plan_mode: { type: boolean, default: false, description: "Advise: call no fixer, and change no file of the project." }
  dispatch:
    type: boolean
    description: Let a crossed watch threshold call health-fix. By default, as `watch.dispatch` in the settings says.
  "yes": { type: boolean, default: false, description: "For configure and curate: accept every proposal." }
  tier:
    enum: [configured, partial, unconfigured]
    description: "For configure: the tier to record, in place of the detected one."

# One more key is in phases/triage.yaml: `fixes`, what to suggest for each code.
policy:
  # How much code comes with a finding of each severity: module, function or line.
  depth: { error: module, warning: function, info: line, hint: line }
  # How many lines either side a line scope has.
  context_lines: 2
  # The source of a function with more lines is given on its first finding only, as a module's always is.
  longest_repeat: 200
  # The file that `baseline` writes and --new-only reads.
  baseline: .fixbook/diagnostic-baseline.json
  # How long each checker may take.
  timeout: 10m

start: check_usage
phases:
  # A review goes through these five in turn. `stats` only counts, so it goes from check straight to present.
  prepare:
    description: Refuse flags that do not go together, and read the project's settings, its tier and its type checker.
    file: phases/prepare.yaml
  check:
    description: Run the checkers, give each finding a severity, and set aside those that are suppressed or in the baseline.
    file: phases/check.yaml
  triage:
    description: Sort what is left, and give each finding its category, the code around it and a suggested fix.
    file: phases/triage.yaml
  escalate:
    description: When the counts cross a watch threshold, and dispatch is allowed, call health-fix once and check again.
    file: phases/escalate.yaml
  present:
    description: Write the findings, or the count of each code, in the format that was asked for.
    file: phases/present.yaml

  # The other passes branch off, after prepare or after check.
  look_up:
    description: For explain and rule, fetch the checker's own page on a code.
    file: phases/look-up.yaml
  record:
    description: For baseline, record today's findings, provided that no file changed while they were measured.
    file: phases/record.yaml
  tune:
    description: For configure and curate, propose changes to the settings, and write those that are accepted.
    file: phases/tune.yaml

# Every pass gives a triage block: a header, and what the pass has put in `result`.
vars:
  result: {}

templates:
  header:
    value:
      pass: ${{ inputs.pass }}
      project_tier: ${{ vars.project.tier }}
      ty_coverage_gap: ${{ vars.project.ty_coverage_gap }}
      suppressions_active: ${{ size(vars.project.settings.suppress) }}
  block: ${{ merge(templates.header, vars.result) }}
  block_as_yaml: "${{ inputs.format == 'yaml' ? toYaml(templates.block) : null }}"

schema:
  policy: { depth: map<module | function | line> }
  vars: { result: TriageBlock }
  outputs: TriageBlock

# How it ends. Where a phase cannot go on, it ends in `error` there, and says what to do.
states:
  # Only unsuppressed errors fail a review. It is incomplete when there are none, but a file could not be checked.
  no_errors: &reported
    outcome: pass
    say: ${{ steps.report.outputs.text }}
    document: ${{ steps.report.outputs.document }}
    outputs: ${{ templates.block }}
  errors_remain: { <<: *reported, outcome: fail, exit: 1 }
  incomplete: { <<: *reported, outcome: incomplete, exit: 1 }

  # The other passes judge nothing.
  explained: &done
    outcome: pass
    say: ${{ vars.result.explanation.page }}
    document: ${{ templates.block_as_yaml }}
    outputs: ${{ templates.block }}
  settled:
    <<: *done
    say: |-
      ${{ vars.result.summary }}
      ${{ steps.change_settings.outputs.text }}
  baseline_recorded:
    <<: *done
    say: |-
      ${{ policy.baseline }} holds ${{ plural(vars.result.baseline.count, 'finding') }}. --new-only shows the others.
      ${{ for one in templates.left_out.skipped }}
      ${{ one.file }} was not checked, as ${{ one.reason }}. ${{ one.remedy }}
      ${{ end }}
  baseline_advised:
    <<: *done
    set:
      result: { baseline: { path: "${{ policy.baseline }}", count: "${{ size(steps.filter) }}", written: false } }
    say: Outside plan mode, ${{ plural(size(steps.filter), 'finding') }} would be recorded in ${{ policy.baseline }}.

# What is guaranteed, under an override too.
invariants:
  plan-mode-changes-nothing:
    before: [dispatch, toolkit.edit_settings, toolkit.write_baseline]
    assert: "!inputs.plan_mode"
  dispatch-only-when-allowed: { before: dispatch, assert: conditions.may_dispatch && !vars.watch.dispatched }
  dispatch-only-the-scoped-and-unsuppressed: { before: dispatch, require: scope, since: measure }
  only-configure-and-curate-write-settings: { before: toolkit.edit_settings, require: [configure, curate] }
  no-report-when-a-checker-failed: { before: [report, write_baseline, curate], require: filter.all_ran, since: measure }
  report-what-the-fixer-left: { before: report, require: [measure, dispatch.rehearsed], since: watch.crossed }
