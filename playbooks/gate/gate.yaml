# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: gate
format: 1
description: >-
  Judges a change that anyone made, with no model and no edit. Errors that the base had do not count. New ones do, and
  so do lost tests and shortcuts.

# The config, the overrides and the plugins are the base's, so a change cannot loosen its own gate.
policy_from: base

inputs:
  since:
    type: string
    description: Judge all that was done since the branch left this one, such as main. By default, the uncommitted work.
  base: { type: string, description: "Compare with exactly this commit, in place of `since`." }
  error_source:
    type: list<string>
    default: []
    description: The checks to run, as for health-fix. By default, those that `fixbook checks` lists.
  scope: { enum: [blocking-only, all], default: blocking-only, description: Whether new warnings count too. }
  format: { enum: [text, json, sarif, github, markdown], default: text, description: What to print. }

start: find_base
phases:
  look:
    description: Find the base and measure it, unless that is remembered. Then read the diff for shortcuts and lost tests.
    file: phases/look.yaml
  measure:
    description: Run the checks on the change, and tell its errors from those that the base had.
    file: phases/measure.yaml
  weigh:
    description: Give each finding its level. The strictest is the verdict.
    file: phases/weigh.yaml
  report:
    description: Say each finding with its file, line and remedy, and what was and was not checked.
    file: phases/report.yaml

states:
  pass: &verdict
    outcome: pass
    say: ${{ templates.text }}
    outputs: ${{ templates.outputs }}
    document: ${{ templates.document }}
  review: { <<: *verdict, outcome: review, exit: 1 }
  fail: { <<: *verdict, outcome: fail, exit: 1 }

invariants:
  pass-only-with-no-finding: { before: pass, assert: size(vars.findings) == 0 }
  inspect-before-judging: { before: weigh, require: [inspect, find_base.unchanged], since: git.base }

closed_policy: [levels]
policy:
  # What each rule makes of a change: accept, review or reject, which fails it. `inherit` is the level that the rule has
  # for an agent's edit, in inspected-edit.levels.
  levels:
    # The checks
    new_error: reject
    failing_test: reject
    lost_test: reject
    broke_checks: reject
    lost_check: review
    maybe_old_error: review
    unchecked: review
    # The checks' config
    changed_fixbook: review
    changed_git_rules: review
    weakened_check: inherit
    changed_check: inherit
    touched_protected: inherit
    # The tests
    deleted_test: inherit
    emptied_test: inherit
    skipped_test: inherit
    edited_test: inherit
    retired_test: review
    shortcut_in_test: review
    # The code
    added_suppression: inherit
    added_cast: inherit
    ended_process: inherit
    added_non_null: inherit
    added_declaration: inherit
    stubbed_body: inherit
    special_cased_test: inherit
    swallowed_error: inherit
    added_shortcut: inherit
    hid_source: inherit
    commented_out: inherit
    deleted_source: inherit
    emptied_source: review
  # A test that goes together with a source file, or with so many more lines of source than came, is `retired_test`.
  min_retired_lines: 5
  # The most findings that the text and the Markdown list. The other formats have all.
  most_listed: 50

schema:
  policy: { levels: map<accept | review | reject | inherit> }
