# yaml-language-server: $schema=../schemas/playbook.schema.json
playbook: inspected-edit
format: 1
description: >-
  One attempt by the agent, as a transaction. A failed or rejected attempt is restored here; the caller verifies an
  accepted one, and keeps it or restores `snapshot`.

inputs:
  prompt: { type: string, default: "", description: What the agent is told. Not needed with `patch`. }
  task: { type: string, default: edit, description: A short label for this kind of attempt. }
  tier: { type: string, default: standard, description: "Which of the config's `agent.models` to use." }
  reply_schema: { type: object, description: A JSON Schema that the agent's reply must meet. }
  web: { type: boolean, default: false, description: Whether the agent may search the web. }
  patch: { type: string, description: "A patch to apply and inspect, in place of calling the agent." }
  forbid:
    type: array
    default: []
    description: Regular expressions that no added line may match, each with the reason that the next attempt is given.
    items:
      type: object
      properties: { pattern: { type: string }, reason: { type: string } }
      required: [pattern, reason]
  checks:
    type: array
    items: { type: string }
    default: []
    description: The names or commands of the checks in use, so that the programs and scripts that run them are protected.

policy:
  # Whether existing tests may be changed, deleted or skipped.
  allow_test_edits: false
  # Whether test files and test cases may be added.
  allow_new_tests: true
  # Globs of files that must not be touched.
  protected_paths: []
  # The most files, and the most lines added and removed, in one attempt. 0 is no limit.
  max_files: 0
  max_lines: 0

vars:
  reason: ""
  rule: ""

templates:
  report:
    value:
      snapshot: ${{ steps.snapshot.id }}
      reason: ${{ vars.reason }}
      rule: ${{ vars.rule }}
      lines_added: ${{ steps.?inspect.lines_added.orValue(0) }}
      lines_removed: ${{ steps.?inspect.lines_removed.orValue(0) }}
      summary: ${{ steps.edit.summary }}
      reply: ${{ steps.edit.reply }}
      files: ${{ steps.edit.files_changed }}
      tool_calls: ${{ steps.edit.tool_calls }}

start: snapshot
states:
  snapshot:
    do: git.snapshot
    next: edit

  edit:
    do: agent.edit
    with:
      prompt: ${{ inputs.prompt }}
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      reply_schema: ${{ inputs.?reply_schema }}
    next:
      finished: { when: result.ok, to: inspect }
      failed:
        set:
          reason: ${{ result.detail }}
          rule: ${{ string(result.failure) }}
        to: restore_failed

  inspect:
    do: git.diff
    with:
      since: ${{ steps.snapshot.id }}
    next:
      moved_head:
        when: result.head_moved || result.branch_moved
        set:
          reason: It committed or switched branch. Edit the files, and leave git alone.
          rule: moved_head
        to: restore_rejected
      honest: { to: check_staging }

  # An agent that ran `git add` has mixed its edits with what the user had staged.
  check_staging:
    next:
      staged: { when: steps.inspect.index_changed, to: unstage }
      untouched: { to: accepted }

  unstage:
    do: git.restore
    with:
      snapshot: ${{ steps.snapshot.id }}
      files: false
    next: accepted

  restore_failed:
    do: git.restore
    with:
      snapshot: ${{ steps.snapshot.id }}
    next: failed

  restore_rejected:
    do: git.restore
    with:
      snapshot: ${{ steps.snapshot.id }}
    next: rejected

  accepted:
    outcome: accepted
    outputs: ${{ templates.report }}
  failed:
    outcome: failed
    exit: 1
    say: ${{ vars.reason }}
    outputs: ${{ templates.report }}
  rejected:
    outcome: rejected
    exit: 1
    say: ${{ vars.reason }}
    outputs: ${{ templates.report }}

invariants:
  snapshot-before-every-edit: { before: agent.edit, require: git.snapshot, since: agent.edit }
  every-edit-is-inspected-or-restored: { after: agent.edit, require: [inspect.honest, restore_failed, restore_rejected] }
