# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  branch: null
  issue: null
  records: [] # The harness's files that this run wrote, but for the loop state.

schema:
  vars: { branch: string?, issue: integer?, records: list<string> }

templates:
  # ── The branch ──
  new_branch: >-
    ${{ fill(policy.branch, {'feature': templates.feature_in_branch, 'slug': templates.slug, 'id': vars.id, 'run': run.id}) }}
  # An id that git might refuse is made safe.
  feature_in_branch: |-
    ${{ if vars.feature.id.matches('^[A-Za-z0-9_]+([.-][A-Za-z0-9_]+)*$') }}
    ${{ vars.feature.id }}
    ${{ else }}
    ${{ vars.feature.id.slug(40) }}
    ${{ end }}
  # A name without letters gives way to the fix's number.
  slug: |-
    ${{ if vars.name.slug() != '' }}
    ${{ vars.name.slug(policy.slug_length) }}
    ${{ else }}
    ${{ vars.id.split('-').slice(-1)[0] }}
    ${{ end }}
  # `last` would be this run.
  earlier_run: |-
    ${{ if conditions.loop_is_ours && steps.read_loop.run != '' }}
    `fixbook resume ${{ steps.read_loop.run }}`
    ${{ else }}
    `fixbook resume` with its id from `fixbook runs`
    ${{ end }}
  dirty_sources: ${{ steps.note_dirty.dirty.filter(path, !path.startsWith('.claude-harness/')) }}

  # ── The entry ──
  new_entry:
    value:
      name: ${{ vars.name }}
      description: ${{ vars.description }}
      linkedTo:
        featureId: ${{ vars.feature.id }}
        featureName: ${{ vars.feature.name }}
        issueNumber: ${{ vars.feature.issue }}
      type: bugfix
      status: pending
      phase: implementation
      verification: ${{ templates.entry_verification }}
      attempts: 0
      maxAttempts: ${{ vars.max_attempts }}
      relatedFiles: ${{ vars.feature.related_files }}
      github: { issueNumber: "${{ vars.issue }}", prNumber: null, branch: "${{ vars.branch }}" }
      createdAt: ${{ run.now }}
      updatedAt: ${{ run.now }}
  reopened_entry:
    value:
      status: pending
      maxAttempts: ${{ vars.max_attempts }}
      github: { issueNumber: "${{ vars.issue }}", branch: "${{ vars.branch }}" }
      updatedAt: ${{ run.now }}
  entry_verification: >-
    ${{ merge(vars.verification.commands, {'inherited': true, 'notChecked': vars.verification.not_checked}) }}
  from_flags: >-
    ${{ conditions.has_test_flags
        ? {'verification': templates.entry_verification, 'testSelection': vars.verification.test_selection} : {} }}

states:
  open_branch:
    call: open-fix-branch
    with:
      name: ${{ vars.branch.orValue(templates.new_branch) }}
      is_new: ${{ vars.branch == null }}
    next:
      ready:
        when: result.outcome == 'ready'
        set:
          branch: ${{ result.outputs.branch }}
        to: note_dirty
      blocked:
        set:
          reason: ${{ result.outputs.reason }}
        to: cannot_start

  note_dirty:
    do: git.status
    next:
      # Without a journal, what an interrupted attempt left cannot be told from a person's work.
      work_found:
        when: "!conditions.is_new && size(templates.dirty_sources) > 0"
        say: >-
          Uncommitted changes count as yours, and as no attempt: ${{ templates.dirty_sources.join(', ').truncate(300) }}.
          If the earlier run of this fix made them, ${{ templates.earlier_run }} goes on with them.
        to: note_start
      as_expected: { to: note_start }

  note_start:
    do: git.snapshot
    next:
      has_issue: { when: vars.issue != null, to: save_entry }
      has_none: { to: report_bug }

  report_bug:
    call: report-bug
    with:
      fix_id: ${{ vars.id }}
      name: ${{ vars.name }}
      description: ${{ vars.description }}
      feature: ${{ vars.feature }}
      whole_project: ${{ !conditions.has_feature }}
    set:
      issue: ${{ result.outputs.number }}
    next: save_entry

  save_entry:
    do: harness.save_fix
    with:
      id: ${{ vars.id }}
      fields: "${{ merge(conditions.is_new ? templates.new_entry : templates.reopened_entry, templates.from_flags) }}"
    set:
      records: ${{ distinct(vars.records + result.paths) }}
    next:
      loop_is_ours: { when: conditions.loop_is_ours, to: continue_loop }
      other_loop_unfinished: { when: "steps.read_loop.status in ['in_progress', 'escalated']", to: keep_other_loop }
      no_loop: { to: start_loop }
