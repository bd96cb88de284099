# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: fix
format: 1
description: >-
  Fixes a bug: in any project with --bug, or in a feature of a .claude-harness project, with that feature's memory and
  verification commands. Given the id of a fix, it takes that fix up again.

inputs:
  id: { type: string, default: "", positional: true, description: "The feature that has the bug, or a fix to take up." }
  description: { type: string, default: "", positional: true, description: What is wrong. Its first line names the fix. }
  bug: { type: string, default: "", description: "The same, for a bug that needs no feature and no harness." }
  test_pattern: { type: string, default: "", description: "Run only the tests that the runner's own filter matches." }
  verify: { type: string, default: "", description: A command in place of the test command. }
  max_attempts: { type: integer, minimum: 1, description: "How many attempts to make, in place of the policy's." }

policy:
  # How many attempts a fix gets before it is escalated.
  max_attempts: 10
  # It is escalated sooner when a check could not run in this many attempts in a row.
  max_unrunnable: 3
  # And when so many attempts have needed the same review or permission.
  max_refusals: 2
  # An error is a recurring issue once this many attempts have met it.
  recurring_after: 2
  # The most of the feature's past successes, and of its failures, that a prompt lists. The newest are kept.
  max_memories: 10
  # The most characters of the description in the branch's name.
  slug_length: 30
  # The name of a new fix's branch, with any of {feature}, {slug}, {id} and {run}. One that is taken gets a number.
  branch: fix/{feature}-{slug}
  # The commit's first line, with any of {feature}, {name}, {id} and {run}. The account of the fix follows it.
  commit_message: "fix({feature}): {name}"
  # The name, under the config's `agents`, of a second agent that must accept the fix. Empty is none.
  reviewer: ""

schema:
  policy:
    branch: { type: string, minLength: 1, placeholders: [feature, slug, id, run] }
    commit_message: { type: string, minLength: 1, placeholders: [feature, name, id, run] }
    reviewer: string
  outputs:
    fix: string
    feature: string
    branch: string?
    issue: integer?
    attempts: integer
    commit: string?
    results: CheckResults?
    verification: Verification
    not_checked: list<string>
    recurring: list<string>
    proof: Proof?
    failed_before: list<string>

start: find
phases:
  identify:
    description: Look the id up. A feature gets a new fix with the next number, and a fix is taken up on its own branch.
    file: phases/identify.yaml
  remember:
    description: Read what has worked and failed for the feature, and the attempts that this fix has already had.
    file: phases/remember.yaml
  inherit:
    description: Take over the feature's verification commands. A fix that is already closed is only measured again.
    file: phases/inherit.yaml
  register:
    description: Give the fix a branch, an issue and an entry among the harness's fixes.
    file: phases/register.yaml
  prepare:
    description: Start the harness's loop, and see whether the build works before anything is changed.
    file: phases/prepare.yaml
  repair:
    description: Measure every check, then have the agent try until an attempt passes. Each failure is undone, remembered, and told to the next.
    file: phases/repair.yaml
  complete:
    description: Mark the fix as passing, remember what worked, and commit it.
    file: phases/complete.yaml
  escalate:
    description: Hand the fix to a person, with what was tried and the errors that kept coming back.
    file: phases/escalate.yaml

states:
  # ── How it can end ──
  verified:
    outcome: verified
    say:
      - ${{ box(templates.verified_box) }}
      - { if: steps.commit.outputs.commit != null, text: "${{ templates.next_step }}" }
      - ${{ steps.commit.outputs.notes.join('\n') }}
    outputs: ${{ templates.report }}

  already_verified:
    outcome: verified
    say: ${{ box([vars.id + ' was verified before, and still passes.', templates.verdicts(steps.recheck.outputs.results)]) }}
    outputs: ${{ templates.report }}

  # A dry run claims no pass.
  rehearsed:
    outcome: verified
    say: |-
      No command was run. The steps shown are those that follow when every check passes.
      ${{ templates.bullets('Also asked for, and not checked:', vars.verification.not_checked) }}
    outputs: "${{ merge(templates.report, {'commit': null, 'results': null, 'proof': null}) }}"

  escalated:
    outcome: escalated
    exit: 1
    say:
      - ${{ box(['⚠️  FIX ESCALATION REQUIRED', templates.escalation]) }}
      - "Every attempt was undone. To try again: fixbook run fix ${{ shellWord(vars.id) }}"
      - ${{ templates.set_aside }}
    outputs: ${{ templates.report }}

  # Nothing has been written to the harness's files.
  cannot_start:
    outcome: error
    say: ${{ vars.reason }}

invariants:
  write-nothing-without-commands:
    { before: [open_branch, tracker.create, harness.save_fix, harness.save_loop], require: inherit_commands.chosen }
  edit-on-the-fix-branch: { before: agent.edit, require: open_branch.ready }
  record-the-fix-before-editing: { before: agent.edit, require: save_entry }
  start-the-loop-before-editing: { before: agent.edit, require: [start_loop, continue_loop] }
  consult-memory-before-editing: { before: agent.edit, require: harness.recall }
  build-before-the-first-attempt: { before: agent.edit, require: [record_health, check_health.has_none] }
  stay-within-max-attempts: { before: attempt, assert: vars.attempt < vars.max_attempts }
  succeed-only-when-verified:
    { before: [mark_passing, record_success, git.commit, verified], require: attempt.passed, since: agent.edit }
  commit-only-what-the-reviewer-accepted:
    before: [mark_passing, git.commit]
    assert: policy.reviewer == '' || templates.last.?accepted_by == policy.reviewer
  record-every-failure: { after: attempt.failed, require: record_failure }
  record-every-success: { after: attempt.passed, require: record_success }
  close-the-loop: { after: [start_loop, continue_loop], require: [complete_loop, escalate_loop] }

progress:
  attempts: "${{ vars.verification == null ? null : string(vars.attempt) + '/' + string(vars.max_attempts) }}"

vars:
  reason: "" # Why the fix cannot start, or is escalated.

templates:
  report:
    value:
      fix: ${{ vars.id }}
      feature: ${{ vars.feature.id }}
      branch: ${{ vars.branch }}
      issue: ${{ vars.issue }}
      attempts: ${{ vars.attempt }}
      commit: ${{ steps.?commit.outputs.commit }}
      results: ${{ steps.?attempt.outputs.results.orValue(steps.?recheck.outputs.results) }}
      verification: ${{ vars.verification }}
      not_checked: ${{ vars.verification.not_checked }}
      recurring: "${{ templates.recurring.map(e, templates.first_line(e.error)) }}"
      proof: ${{ templates.proof }}
      failed_before: ${{ templates.failed_before }}
  first_line: { params: [text], text: "${{ text.trim().split('\\n')[0].trim() }}" }
  short: { params: [text], text: "${{ templates.first_line(text).truncate(120) }}" }
  # A list under its heading, after an empty line. Nothing when it is empty.
  bullets:
    params: [heading, lines]
    text: |-
      ${{ if size(lines) > 0 }}

      ${{ heading }}
      ${{ for line in lines }}
      - ${{ line }}
      ${{ end }}
      ${{ end }}
