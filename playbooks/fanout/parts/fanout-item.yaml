# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: fanout-item
format: 1
internal: true
description: Runs one item of a batch, and lands its result if it succeeded and still passes on top of the others.

inputs:
  item: { type: BatchItem, required: true, description: One of fanout's items. }
  subject: { type: string, required: true, description: How the commit's subject begins. }
  verify: { type: string, default: "", description: A command that verifies the landing. }
  round: { type: integer, default: 1, description: Which go at the item this is. }
  earlier_branch: { type: string, description: The branch of the go before. }

vars:
  answer: null # To the question that the run waits for.
  # landed, unchanged, failed, error, refused (by git or a hook), conflict, or broken (by those before it).
  status: ""
  message: ""

types:
  Answer: { type: object, properties: { question: string!, approved: boolean, text: string } }

schema:
  vars:
    answer: Answer
    status: landed | unchanged | failed | error | refused | conflict | broken | ''
  outputs: BatchReport

conditions:
  changed_nothing: steps.run_item.branch == null
  got_through: vars.status in ['landed', 'unchanged']

templates:
  paused_for:
    params: [reason]
    text: ${{ steps.run_item.outcome == 'paused' && steps.run_item.outputs.?reason == reason }}
  branch: "${{ conditions.got_through ? null : steps.?run_item.branch.orValue(inputs.?earlier_branch) }}"
  mark: ${{ if conditions.got_through }}✓${{ else }}✗${{ end }}
  reason: ${{ if !conditions.got_through }}. ${{ truncate(vars.message.split('\n')[0], 100) }}${{ end }}

start: run_item
states:
  run_item:
    do: batch.run
    with:
      item: ${{ inputs.item }}
      round: ${{ inputs.round }}
      subject: ${{ inputs.subject }} ${{ inputs.item.label }}
      answer: ${{ vars.answer }}
    set:
      message: ${{ result.message }}
    on_error: could_not_run
    next:
      asks_in_words: { when: result.question != null && templates.paused_for('question'), to: ask_in_words }
      asks: { when: result.question != null, to: ask }
      needs_an_agent:
        when: templates.paused_for('manual')
        set:
          status: error
          message: |-
            It needs an agent that works unattended.
            ${{ if result.worker == null }}Name one${{ else }}Give the worker one${{ end }} with `fixbook init` or --agent.
        to: report
      asks_on_a_worker:
        when: templates.paused_for('approval') || templates.paused_for('question')
        set:
          status: error
          message: |-
            It asks for an approval or an answer, which cannot reach a worker.
            Run it without --queue.
        to: report
      could_not_finish: { when: result.exit >= 2, set: { status: error }, to: report }
      did_not_succeed: { when: result.exit != 0, set: { status: failed }, to: report }
      # Half of a fix must not land.
      beyond_a_commit:
        when: size(result.left_out) > 0
        set:
          status: error
          message: |-
            It changed ${{ result.left_out.slice(0, 5).join(', ') }}, in a repository within this one.
            No commit here can hold that. `fixbook diff ${{ result.run }}` shows its work.
        to: report
      nothing_to_land: { when: conditions.changed_nothing, set: { status: unchanged }, to: drop_branches }
      commit_refused:
        when: result.refusal != null
        set:
          status: refused
          message: |-
            Git or one of its hooks refused to commit it:
            ${{ result.refusal }}
        to: report
      succeeded: { to: land }

  ask:
    approve: "${{ inputs.item.label }}: ${{ steps.run_item.message }}"
    set:
      answer:
        question: ${{ steps.run_item.question }}
        approved: ${{ result.approved }}
    next: run_item

  ask_in_words:
    ask: "${{ inputs.item.label }}: ${{ steps.run_item.message }}"
    set:
      answer:
        question: ${{ steps.run_item.question }}
        text: ${{ result.answer }}
    next: run_item

  land:
    do: batch.land
    with:
      item: ${{ inputs.item }}
      round: ${{ inputs.round }}
      command: ${{ inputs.verify }}
    on_error: could_not_run
    next:
      landed: { when: result.status == 'landed', set: { status: landed }, to: drop_branches }
      there_already: { when: result.status == 'redundant', set: { status: unchanged }, to: drop_branches }
      in_conflict:
        when: result.status == 'conflict'
        set:
          status: conflict
          message: |-
            ${{ if size(result.conflicts) > 0 }}
            It conflicts with earlier results in ${{ result.conflicts.join(', ') }}.
            ${{ else }}
            ${{ result.message }}
            ${{ end }}
        to: report
      # Running the item again would mend nothing.
      cannot_be_verified:
        when: result.verdict in ['error', 'not_run']
        set:
          status: error
          message: |-
            It could not be verified.
            ${{ result.message }}
        to: report
      now_fails:
        set:
          status: broken
          message: |-
            It fails on the result branch${{ if result.run != null }} (run ${{ result.run }})${{ end }}.
            ${{ result.message }}
        to: report

  drop_branches:
    do: batch.drop
    with:
      item: ${{ inputs.item }}
      round: ${{ inputs.round }}
    next: report

  could_not_run:
    set:
      status: error
      message: ${{ trim(error.message + '\n' + error.hint) }}
    next: report

  report:
    say: "${{ templates.mark }} ${{ inputs.item.label }}: ${{ vars.status }}${{ templates.reason }}"
    next: reported

  reported:
    outcome: reported
    outputs:
      number: ${{ inputs.item.number }}
      label: ${{ inputs.item.label }}
      repo: ${{ inputs.item.repo }}
      ref: ${{ inputs.item.ref }}
      inputs: ${{ inputs.item.inputs }}
      status: ${{ vars.status }}
      message: ${{ vars.message }}
      rounds: ${{ inputs.round }}
      run: ${{ steps.?run_item.run }}
      outcome: ${{ steps.?run_item.outcome }}
      outputs: ${{ steps.?run_item.outputs.orValue({}) }}
      worker: ${{ steps.?run_item.worker }}
      saved: ${{ steps.?run_item.saved.orValue([]) }}
      branch: ${{ templates.branch }}
      commit: ${{ steps.?land.commit }}
      verified: ${{ vars.status == 'landed' && steps.?land.verdict != 'not_checked' }}

invariants:
  only-successes-land: { before: batch.land, require: run_item.succeeded, since: batch.run }
  no-work-is-dropped: { before: batch.drop, require: [land.landed, land.there_already, run_item.nothing_to_land] }
