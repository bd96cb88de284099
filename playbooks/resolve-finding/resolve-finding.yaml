# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: resolve-finding
format: 1
description: Fixes one finding of a code review, runs the tests of its slice, and writes a resolution record.

inputs:
  finding_id: { type: string, required: true, positional: true, description: The id of a finding in docs/findings.json. }
  summary:
    type: string
    description: The record's fix_summary, in place of the agent's. For a fix that you adjusted by hand.
  deviation_reason: { type: string, pattern: '\S', description: Why your adjusted fix departs from the suggested one. }

policy:
  # The review's findings. The file is only ever read.
  findings_file: docs/findings.json
  # The plan, whose slices say which tests belong to a path.
  slices_file: docs/plan.slices.yml
  # The folders that may hold anti-patterns, with an INDEX.md.
  anti_pattern_folders: [.substrate/anti-patterns, .substrate/anti-pattern]
  # Where the records go.
  resolutions_folder: docs/resolutions
  # Globs of what a fix must not touch, besides all of the above.
  protected_paths: []
  # The most files that a fix may change. 0 is no limit.
  max_files: 5
  # The most lines that a fix may add and remove, its new tests included. 0 is no limit.
  max_lines: 200
  # Which of the config's `agent.models` makes the fix.
  tier: standard
  # The name, under the config's `agents`, of a second agent that must accept the fix. Empty is none.
  reviewer: ""
  # The most characters of source code in the prompt.
  max_source_characters: 20000
  # Whether a finding in a test file may change what that file's tests check, without a review.
  edit_own_test: true
  # Whether the scanner of an imported finding is run before and after the fix, if it is one of the project's checks.
  rescan: true
  # When a re-run finds that the kept fix still fails, whether the agent is asked to adjust it.
  agent_adjusts_kept_fix: true

vars:
  finding: {}
  fix: {} # Empty until there is one in the work tree.
  problem: "" # Why the finding is not resolved.

schema:
  policy: { protected_paths: list<string>, reviewer: string }
  vars: { finding: ReviewFinding, fix: FindingFix }
  outputs: { finding_id: string!, already_resolved: boolean!, record: string?, files_changed: list<string>! }

start: read_finding
phases:
  validate:
    description: Look up the finding. Go on only if it is in scope, names a path, and has not been resolved already.
    file: phases/validate.yaml

  prepare:
    description: Load the anti-patterns and the slices. If an aborted run left a fix, take that straight to the tests.
    file: phases/prepare.yaml

  fix:
    description: Give the agent one attempt at a minimal fix, and undo it if it breaks the rules.
    file: phases/fix.yaml

  test:
    description: Run the finding's scanner and the tests of the fix's slices, and run them again if someone changes the files meanwhile.
    file: phases/test.yaml

  approve:
    description: Put a doubtful fix to a person, and undo it unless approved. Ask the reviewer, if the policy names one.
    file: phases/approve.yaml

  fall_short:
    description: Leave a fix that failed in the work tree, for a re-run. In a re-run, the agent may adjust it once.
    file: phases/fall-short.yaml

  record:
    description: Write the resolution record.
    file: phases/record.yaml

states:
  resolved:
    outcome: resolved
    say:
      - { if: run.dry_run, text: "Would resolve ${{ inputs.finding_id }} in ${{ vars.finding.path }}, if the tests pass." }
      - { if: "!run.dry_run", text: "${{ templates.confirmation }}" }
    outputs:
      finding_id: ${{ inputs.finding_id }}
      already_resolved: false
      record: ${{ templates.record_path }}
      files_changed: ${{ vars.fix.files }}

  already_resolved:
    outcome: resolved
    say: |-
      Already resolved: ${{ inputs.finding_id }}
        Resolution record: ${{ templates.record_path }}
      To resolve it again, delete that record.
    outputs:
      finding_id: ${{ inputs.finding_id }}
      already_resolved: true
      record: ${{ templates.record_path }}
      files_changed: []

  # The finding is not known to be in scope. No file was touched.
  refused:
    outcome: refused
    exit: 1
    say: ${{ vars.problem }}
    outputs: &unresolved
      finding_id: ${{ inputs.finding_id }}
      already_resolved: false
      record: null
      files_changed: ${{ vars.fix.?files.orValue([]) }}

  # The finding, its location or an anti-pattern is unusable, or there is no test command. No file was touched.
  cannot_resolve: { outcome: cannot_resolve, exit: 1, say: "${{ vars.problem }}", outputs: *unresolved }

  # The attempt was undone, or the fix stays in the work tree with no record.
  aborted: { outcome: aborted, exit: 1, say: "${{ vars.problem }}", outputs: *unresolved }

invariants:
  # Before anything is changed.
  only-findings-in-scope:
    before: &changes [agent.edit, test.run, file.write, store.set]
    require: read-finding/check_scope.in_scope
  only-findings-with-a-path: { before: *changes, require: read-finding/check_location.located }
  anti-patterns-before-source: { before: [code.scope, git.patch, agent.edit], require: load_anti_patterns.loaded }

  # The attempt.
  one-attempt-a-run: { before: attempt, assert: "!vars.attempted" }
  failing-tests-undo-nothing: { before: undo_attempt, require: attempt, since: test.run }

  # The record.
  one-finding-a-run: { before: write_record, require: read_finding.found, since: write_record }
  no-record-without-passing-tests: { before: file.write, require: run-slice-tests/run_tests.passed, since: agent.edit }
  no-record-against-the-scanner: { before: write_record, assert: "!conditions.scanner_objects" }
  no-record-without-a-review: { before: write_record, assert: "!conditions.in_doubt" }
  no-record-without-the-reviewer: { before: write_record, assert: "!conditions.awaits_reviewer" }
  no-success-without-a-record: { before: resolved, require: write_record, since: agent.edit }
  findings-are-read-only: { before: write_record, assert: "!(policy.findings_file in vars.fix.files + [templates.record_path])" }
  the-record-names-a-change: { before: write_record, assert: size(vars.fix.files) > 0 }
  a-deviation-has-a-reason: { before: write_record, assert: templates.deviation_reason != '' }
  no-suggestion-no-deviation: { before: write_record, assert: conditions.has_suggestion || templates.deviation_reason == null }
