# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: file-blockers
format: 1
internal: true
description: >-
  Keeps the tracker true to a measurement. It files or updates a P0 issue for each error that a run could not fix, and
  closes those whose errors are gone.

inputs:
  errors: list<Diagnostic>! # The errors to file.
  present: list<Diagnostic>! # All that the checks report, in scope or not.
  sources: list<string>! # The checks that ran.
  complete: { type: boolean, default: true, description: "False when an error hides others, so that absence proves nothing." }
  approaches: { type: list<string>, default: [], description: "What was tried, and why it failed." }
  research: { type: list<string>, default: [], description: What research found. }
  next_steps: { type: string, default: "", description: The agent's best guess at what might work. }

policy:
  # Above this many errors, blockers are filed by cause, and not one for each error. No more than this many are filed.
  max_blockers: 20
  # The labels of a blocker. It is found again by the first.
  labels: [blocker, tech-debt, needs-deep-research-round-2]

types:
  # The errors of one blocker.
  Group: { key: string, errors: list<Diagnostic> }

schema:
  vars: { groups: list<Group> }
  outputs: { ids: list<string>!, locations: list<string>!, closed: list<string>! }

vars:
  groups: []

templates:
  # ── Which errors share a blocker ──
  # A blocker's key must be the same in the next run, whatever has been edited around its error.
  error_key: { params: [d], text: "${{ d.source }} | error ${{ hash([d.file, d.code, templates.steady_words(d)]) }}" }
  cause_key:
    params: [d]
    text: ${{ d.source }} | cause ${{ if d.code != '' }}${{ d.code }}${{ else }}${{ d.kind }}${{ end }}
  rest_key: { params: [d], text: "${{ d.source }} | other causes" }
  steady_words:
    params: [d]
    text: ${{ if d.kind != 'unreadable' }}${{ d.message.split('\n')[0] }}${{ end }}
  one_each:
    params: [errors]
    text: >-
      ${{ cel.bind(alike, errors.groupBy(d, templates.error_key(d)), alike.map(key,
          alike[key].indices().map(i, {'key': key + ' ' + string(i + 1), 'errors': [alike[key][i]]})).flatten()) }}
  grouped:
    params: [groups]
    text: "${{ groups.map(key, {'key': key, 'errors': groups[key]}).sortBy(group, -size(group.errors)) }}"
  by_cause: ${{ templates.grouped(inputs.errors.groupBy(d, templates.cause_key(d))) }}
  # Each check may need one blocker for the causes that get none of their own.
  room_for_causes: ${{ max(0, policy.max_blockers - size(inputs.sources)) }}
  other_causes: >-
    ${{ templates.grouped(templates.by_cause.slice(templates.room_for_causes).map(group, group.errors).flatten()
        .groupBy(d, templates.rest_key(d))) }}

  # ── Which blockers to close ──
  keys_of:
    params: [errors]
    text: >-
      ${{ templates.one_each(errors).map(group, group.key)
          + errors.map(d, [templates.cause_key(d), templates.rest_key(d)]).flatten().distinct() }}
  ours: >-
    ${{ steps.find_open.issues.filter(issue,
          issue.key != null && inputs.sources.exists(source, issue.key.startsWith(source + ' | '))) }}
  fixed: >-
    ${{ cel.bind(keys, templates.keys_of(inputs.present), templates.ours.filter(issue, inputs.complete && !(issue.key in keys))) }}
  # Errors that were filed one by one and now go by cause, or the other way round.
  regrouped: >-
    ${{ cel.bind(keys, templates.keys_of(inputs.errors), cel.bind(filed, vars.groups.map(group, group.key),
        templates.ours.filter(issue, issue.key in keys && !(issue.key in filed)))) }}

  # ── What a blocker says ──
  place:
    params: [d]
    text: |-
      ${{ if d.file == '' }}
      ${{ d.source }}
      ${{ else }}
      ${{ d.file }}${{ if d.line > 0 }}:${{ d.line }}${{ end }}
      ${{ end }}
  headline: { params: [d], text: "${{ trim(d.code + ' ' + d.message.split('\\n')[0]) }}" }
  line: { params: [d], text: "${{ templates.place(d) }}: ${{ trim(d.code + ' ' + d.message.truncate(4000)) }}" }
  # What a later run knows the error by. The first line of a test's message is only its name.
  pattern:
    params: [d]
    text: |-
      ${{ templates.headline(d) }}
      ${{ if d.kind in ['test', 'collection'] && d.message.contains('\n') }}
      ${{ d.message.split('\n')[1] }}
      ${{ end }}
  tried: |-
    ${{ for i, approach in inputs.approaches }}
    ${{ i + 1 }}. ${{ approach }}
    ${{ else }}
    None.
    ${{ end }}
  findings: |-
    ${{ if size(inputs.research) > 0 }}
    ${{ inputs.research.map(finding, fence(finding)).join('\n\n') }}
    ${{ else }}
    None.
    ${{ end }}
  body: { file: ../prompts/blocker.md }
  unsolved: { file: ../prompts/unsolved.md }

start: group
states:
  group:
    next:
      none: { when: size(inputs.errors) == 0, to: find_open }
      few:
        when: size(inputs.errors) <= policy.max_blockers
        set:
          groups: ${{ templates.one_each(inputs.errors) }}
        to: describe_environment
      few_causes:
        when: size(templates.by_cause) <= policy.max_blockers
        set:
          groups: ${{ templates.by_cause }}
        to: describe_environment
      many_causes:
        set:
          groups: ${{ templates.by_cause.slice(0, templates.room_for_causes) + templates.other_causes }}
        to: describe_environment

  describe_environment:
    do: check.environment
    next: file_issues

  file_issues:
    each: ${{ vars.groups }}
    do: tracker.create
    with:
      key: ${{ item.key }}
      title: >-
        blocker: ${{ templates.headline(item.errors[0]).truncate(100) }}
        (${{ templates.place(item.errors[0]) }}${{ if size(item.errors) > 1 }} and ${{ size(item.errors) - 1 }} more${{ end }})
      body: ${{ templates.body }}
      type: bug
      priority: 0
      labels: ${{ policy.labels }}
    next:
      # With no agent, nothing was learned of why an error is hard.
      agent_tried: { when: run.agent != null, to: remember_unsolved }
      no_agent: { to: find_open }

  remember_unsolved:
    each: ${{ vars.groups }}
    do: memory.save
    with:
      name: unsolved-${{ templates.headline(item.errors[0]).slug(50) }}
      key: ${{ hash(templates.headline(item.errors[0])) }}
      description: "Unsolved: ${{ templates.headline(item.errors[0]).truncate(200) }}"
      body: ${{ templates.unsolved }}
    on_error: not_remembered
    next: find_open

  not_remembered:
    say: What was tried could not be kept for other projects. ${{ error.message }}
    next: find_open

  find_open:
    do: tracker.find
    with:
      labels: ${{ policy.labels.slice(0, 1) }}
    next: close_issues

  close_issues:
    each: >-
      ${{ templates.fixed.map(issue, {'id': issue.id, 'reason': 'The checks no longer report this error.'})
          + templates.regrouped.map(issue, {'id': issue.id, 'reason': 'Its errors are now in other blockers.'}) }}
    do: tracker.close
    with:
      id: ${{ item.id }}
      reason: ${{ item.reason }}
    next: filed

  filed:
    outcome: filed
    outputs:
      ids: ${{ steps.?file_issues.orValue([]).map(issue, issue.id) }}
      locations: ${{ steps.?file_issues.orValue([]).map(issue, issue.location) }}
      closed: ${{ steps.close_issues.map(issue, issue.id) }}
