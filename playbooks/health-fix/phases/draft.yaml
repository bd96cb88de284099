# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # When the errors are taken one file at a time, so many agents work at once, each in a private work tree.
  jobs: 1

states:
  # Only the agents work at once. Each one's patch is then inspected and judged here, in turn, like any other edit.
  make_drafts:
    each: ${{ vars.drafts }}
    parallel: ${{ policy.jobs }}
    call: draft-fix
    isolate: true
    with:
      prompt: ${{ item.prompt }}
      tier: ${{ vars.tier }}
      checks: ${{ templates.guarded }}
      inspection: ${{ templates.inspection }}
    set:
      drafts: ${{ indices(result).map(at, merge(vars.drafts[at], result[at].outputs)) }}
    on_error: drafts_failed
    next: take_draft

  drafts_failed:
    set:
      files_to_go: ${{ vars.drafts.map(one, one.file) }}
      draft: ${{ vars.drafts[0] }}
      drafts: []
    say: The files are taken in turn. ${{ error.message }}
    next: read_signals

  take_draft:
    do: git.snapshot
    set:
      draft: ${{ templates.drafts_to_go[0] }}
      drafts: ${{ templates.drafts_to_go.slice(1) }}
      file: ${{ templates.drafts_to_go[0].file }}
      sent: ${{ templates.drafts_to_go[0].sent }}
      signals: ${{ templates.drafts_to_go[0].signals }}
    next:
      has_patch: { when: vars.draft.patch != '', to: apply_draft }
      changed_nothing:
        when: vars.draft.attempt.outcome == 'accepted'
        set: &as_drafted
          findings: ${{ templates.findings_of(templates.drafted) }}
          change: "${{ templates.change_of(merge(templates.drafted, {'snapshot': result.id})) }}"
        to: before_judging
      came_to_nothing:
        set:
          <<: *as_drafted
          setback: ${{ templates.refusal_of(vars.draft.attempt) }}
          undone: true
          refused: ${{ vars.draft.attempt.outcome != 'failed' }}
        to: after_change

  apply_draft:
    call: inspected-edit
    with:
      patch: ${{ vars.draft.patch }}
      checks: ${{ templates.guarded }}
      branch: ${{ templates.branch_at_stake }}
      caller_reviews: true
    policy: ${{ templates.inspection }}
    set:
      findings: "${{ templates.findings_of(merge(result.outputs, {'needs': templates.drafted.?needs})) }}"
      change: >-
        ${{ templates.change_of(merge(result.outputs,
            {'summary': templates.drafted.summary, 'tool_calls': templates.drafted.tool_calls})) }}
    next:
      # An earlier file's fix changed the same lines, so this one gets an attempt on the files as they now are.
      overtaken:
        when: result.outputs.?rule == 'not_applied' && !run.finishing
        set:
          files_to_go: ["${{ vars.file }}"]
        to: read_signals
      accepted: { when: result.outcome == 'accepted', to: before_judging }
      restored:
        set:
          setback: ${{ templates.refusal_of(result) }}
          undone: true
          refused: ${{ result.outcome != 'failed' }}
          install_problem: ${{ result.outputs.?install_problem.orValue('') }}
        to: weigh_rest

vars:
  drafts: []
  draft: null # The one at hand.

schema:
  policy:
    jobs: { type: integer, minimum: 1 }
  vars: { drafts: list<Draft>, draft: Draft }

conditions:
  # A person does one edit at a time.
  in_parallel: >-
    policy.jobs > 1 && vars.level == 'decompose' && run.agent != 'manual' && vars.draft == null
    && size(vars.drafts) + size(vars.files_to_go) > 0

templates:
  next_draft:
    value:
      file: ${{ vars.file }}
      sent: ${{ vars.sent }}
      signals: ${{ vars.signals }}
      prompt: ${{ steps.write_prompt.outputs.prompt }}
  drafts_to_go: ${{ cel.bind(files, templates.files_with_errors, vars.drafts.filter(one, one.file in files)) }}
  drafted: ${{ vars.draft.attempt.outputs }}
