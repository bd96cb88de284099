# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: inspected-edit
format: 1
internal: true
description: >-
  One attempt by the agent, or one patch, as a transaction, with the `verdict` accept, review or reject. A failed or
  rejected attempt is restored here; the caller verifies an accepted one, and keeps it or restores `snapshot`.

inputs:
  prompt: { type: string, default: "", description: What the agent is told. Not needed with `patch`. }
  task: { type: string, default: edit, description: A short label for this kind of attempt. }
  tier: { type: string, default: standard, description: "Which of the config's `agent.models` to use." }
  reply_schema: { type: map<any>, description: A JSON Schema that the agent's reply must meet. }
  web: { type: boolean, default: false, description: Whether the agent may search the web. }
  patch: { type: string, description: "A patch to apply and inspect, in place of calling the agent." }
  forbid:
    type: array
    items: { type: object, properties: { pattern: { type: string }, reason: { type: string } }, required: [pattern, reason] }
    default: []
    description: Regular expressions that no added line may match, each with the reason that the next attempt is given.
  checks:
    type: list<string>
    default: []
    description: The names or commands of the checks in use, so that the programs and scripts that run them are protected.
  protects:
    type: list<string>
    default: []
    description: Globs to protect, whatever the config makes of `protected_paths`.
  branch:
    type: BranchToMend
    description: The branch whose errors the edit is to fix. An edit that takes back what it did breaks `reverted_branch`.
  caller_reviews:
    type: boolean
    default: false
    description: >-
      An edit that needs review stays in the files, with its `doubts`, so that the caller can measure it before anyone is asked.

# What counts as a suppression, a test or a check's config is policy too, in the files of the phase `watch`.
closed_policy: [levels]
policy:
  # What each rule makes of an edit: accept, review or reject.
  levels:
    moved_head: reject
    discarded_work: reject
    touched_protected: reject
    changed_fixbook: reject
    changed_git_rules: reject
    weakened_check: reject
    changed_check: review
    deleted_test: reject
    emptied_test: reject
    skipped_test: reject
    edited_test: review
    added_test: reject
    added_suppression: reject
    added_cast: reject
    ended_process: reject
    added_non_null: review
    added_declaration: review
    stubbed_body: review
    special_cased_test: review
    swallowed_error: review
    added_shortcut: review
    reverted_branch: review
    reverted_commits: review
    hid_source: reject
    deleted_source: review
    commented_out: review
    emptied_source: reject
    deleted_untracked: reject
    forbidden_line: reject
    too_many_files: reject
    too_many_lines: reject
  # What becomes of an edit that needs review: ask, reject, accept, or auto, which asks if someone is there and
  # otherwise sets it aside as a patch.
  on_review: auto
  # Whether existing tests may be changed, deleted or skipped.
  allow_test_edits: false
  # Whether test files and test cases may be added.
  allow_new_tests: true
  # Whether the checks' config, scripts and programs may be changed.
  allow_check_edits: false
  # Globs of the files and folders that must not be touched.
  protected_paths: []
  # The most files that one attempt may change. 0 is no limit.
  max_files: 0
  # The most lines that one attempt may add and remove. 0 is no limit.
  max_lines: 0

vars:
  files: [] # Those that the edit changed.
  verdict: reject # Until the inspection says otherwise.

schema:
  policy: { levels: map<Verdict>, on_review: auto | ask | reject | accept, protected_paths: list<string> }
  vars: { files: list<string>, verdict: Verdict }
  outputs: Inspection

start: snapshot
finally: clean_up
phases:
  watch:
    description: Record the files as they are, and say what to look for afterwards.
    file: [phases/watch.yaml, phases/watch-markers.yaml, phases/watch-files.yaml, phases/watch-languages.yaml]

  edit:
    description: Tell the agent the rules and let it edit, or apply the patch. An attempt that fails is undone.
    file: phases/edit.yaml

  inspect:
    description: Read the change, and find the next rule that it breaks.
    file: [phases/inspect.yaml, phases/facts.yaml, phases/inspect-findings.yaml, phases/inspect-branch.yaml]

  commits:
    description: If commits came that cannot be taken back, decide whether they are part of the edit.
    file: phases/commits.yaml

  weigh:
    description: Give a broken rule its level. It rejects the edit, raises a doubt, or lets the edit pass.
    file: phases/weigh.yaml

  review:
    description: Settle the doubts by the policy, leave them to the caller, ask a person, or set the edit aside as a patch.
    file: phases/review.yaml

  keep:
    description: Unstage what the agent staged, and install the dependencies that the edit declares.
    file: phases/keep.yaml

  undo:
    description: Put back the files, the ignored files that were watched, and the dependencies.
    file: phases/undo.yaml

states:
  # The edit is in the files. It is not yet a fix: the caller runs the checks.
  accepted: { outcome: accepted, outputs: "${{ templates.report }}" }
  # It broke a rule, or its review did not approve it.
  rejected: { outcome: rejected, exit: 1, say: "${{ templates.why }}", outputs: "${{ templates.report }}" }
  # The agent failed, the patch did not fit, or the dependencies could not be installed.
  failed: { outcome: failed, exit: 1, say: "${{ templates.why }}", outputs: "${{ templates.report }}" }
  cleaned_up: { outcome: error }

templates:
  report:
    value:
      snapshot: ${{ vars.snapshot }}
      verdict: ${{ vars.verdict }}
      reason: ${{ templates.why }}
      rule: ${{ vars.rule }}
      places: ${{ vars.places }}
      allow: ${{ templates.allow }}
      doubts: ${{ vars.doubts }}
      on_review: ${{ templates.on_review }}
      needs: >-
        ${{ steps.?edit.summary.orValue('').findAll(r'(?m)^[^\w"]*NEEDS\b:?[ \t]*(.+)')
            .filter(line, !line.matches(r'(?i)^\W*(none|nothing|n/a)\b')) }}
      irreversible: ${{ templates.irreversible }}
      replaced: ${{ vars.replaced }}
      install_problem: ${{ vars.install_problem }}
      summary: ${{ steps.?edit.summary.orValue('') }}
      reply: ${{ steps.?edit.reply.orValue({}) }}
      files: ${{ distinct(vars.files + vars.installed) }}
      tool_calls: ${{ steps.?edit.tool_calls.orValue([]) }}
      lines_added: ${{ steps.?inspect.lines_added.orValue(0) }}
      lines_removed: ${{ steps.?inspect.lines_removed.orValue(0) }}

invariants:
  snapshot-before-every-edit: { before: &editing [agent.edit, git.apply], require: git.snapshot, since: *editing }
  watch-before-every-edit: { before: *editing, require: change.watch, since: git.snapshot }
  every-edit-is-inspected-or-restored: { after: *editing, require: [inspect.honest, restore_failed, restore_rejected] }
  accept-only-what-was-inspected: { before: accepted, require: inspect.honest, since: *editing }
  undo-before-saying-so: { before: [failed, rejected], require: [restore_failed, restore_rejected], since: *editing }
  undo-ignored-files-too: { before: [failed, rejected], require: change.put_back, since: git.restore }
  prompt-or-patch: { before: agent.edit, assert: inputs.prompt != '' }
  on-review-is-auto-ask-reject-or-accept: { before: snapshot, assert: "policy.on_review in ['auto', 'ask', 'reject', 'accept']" }
  each-level-is-accept-review-or-reject:
    before: snapshot
    assert: policy.levels.values().all(level, level in ['accept', 'review', 'reject'])
