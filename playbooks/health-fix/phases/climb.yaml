# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # From this many rounds in a row without progress, each one adds to the stall count that drives the ladder.
  flat_rounds: 2
  # The agent assesses itself after every so many rounds. 0 is never.
  assess_every: 3

states:
  # The stall count picks the rung.
  plan_round:
    next:
      asked_to_finish: { when: run.finishing, to: give_up }
      nothing_within_reach: { when: size(templates.open) == 0, to: give_up }
      no_agent:
        when: "!conditions.has_agent"
        append:
          notes: >-
            No agent is configured, so no model was tried. Name one with `--agent claude`, or with `agent: { use: claude }`
            in .fixbook/config.yaml. With `--agent manual`, you make the edits.
        to: give_up
      out_of_rounds:
        when: policy.max_rounds > 0 && vars.round >= policy.max_rounds
        append:
          notes: Stopped after ${{ plural(vars.round, 'round') }}, which is the limit of max_rounds.
        to: give_up
      not_stalled:
        when: vars.stalls == 0
        set: { level: direct }
        to: start_round
      stronger_model:
        when: "!conditions.on_strong_tier && 'stronger_model' in policy.ladder.slice(0, vars.stalls)"
        to: use_strong_tier
      # With no stronger model to move to, it takes that rung too.
      different_approach:
        when: templates.rung in ['different_approach', 'stronger_model'] && 'different_approach' in policy.ladder
        set: { level: different_approach }
        say: Stalled. Asking for a different approach.
        to: start_round
      web_research:
        when: templates.rung == 'web_research'
        set: { level: web_research }
        say: Stalled. Searching the web.
        to: look_up
      decompose:
        when: templates.rung == 'decompose'
        set:
          level: decompose
          files_to_go: ${{ templates.files_with_errors }}
        say: Stalled. Taking one file at a time.
        to: start_round
      deep_research:
        when: templates.rung == 'deep_research'
        set: { level: deep_research }
        say: Stalled. Researching the installed versions.
        to: look_up
      rearchitect:
        when: templates.rung == 'rearchitect'
        set: { level: rearchitect }
        say: Stalled. Tracing the cause, and trying another design in a copy.
        to: start_round
      # No rule has taken this rung, as when an override has removed its own.
      rung_skipped:
        when: vars.stalls < size(policy.ladder)
        set:
          stalls: ${{ vars.stalls + 1 }}
        to: plan_round
      blockers:
        say: Every strategy has been tried.
        to: give_up

  use_strong_tier:
    set: { tier: strong, stalls: 0, level: stronger_model }
    say: Stalled. Moving to the strong tier.
    next: start_round

  look_up:
    call: research-errors
    with:
      errors: ${{ templates.open }}
      deep: ${{ vars.level == 'deep_research' }}
      tier: ${{ vars.tier }}
    set:
      research: ${{ distinct(vars.research + result.outputs.findings) }}
    next: start_round

  start_round:
    set:
      round: ${{ vars.round + 1 }}
      round_progressed: false
      editor: agent
      drafts: []
      draft: null
    next:
      # A person who does the edits needs no pause to think.
      time_to_assess:
        when: policy.assess_every > 0 && vars.round > 1 && (vars.round - 1) % policy.assess_every == 0 && run.agent != 'manual'
        to: assess
      go_on: { to: read_signals }

  assess:
    do: agent.ask
    with:
      prompt: ${{ templates.self_assessment }}
      task: self-assessment
      tier: ${{ vars.tier }}
    set:
      assessment: ${{ if result.ok }}${{ result.summary.trim().truncate(1500) }}${{ end }}
    next: read_signals

  # After a round without progress. Without this look, every further attempt would be blamed for what someone else has broken.
  look_around:
    call: still-measured
    with:
      since: ${{ vars.measured }}
      earlier: ${{ vars.changes.slice(-1) }}
    next:
      holds: { when: result.outcome == 'same', to: count_stalls }
      outdated:
        set:
          changes: ${{ result.outputs.changes }}
        to: drop_flat_edits

  drop_flat_edits:
    call: go-back
    with:
      snapshot: ${{ vars.best_snapshot }}
    set:
      now: ${{ vars.best }}
    say: ${{ result.message }}
    next: note_anew

  count_stalls:
    next:
      keeps_breaking_a_rule:
        when: conditions.has_stronger_tier && templates.earlier_refusals >= policy.max_refusals
        set:
          stalls: ${{ max(vars.stalls, indices(policy.ladder).filter(at, policy.ladder[at] == 'stronger_model')[0]) + 1 }}
        to: plan_round
      stalled:
        when: conditions.stalled
        set:
          stalls: ${{ vars.stalls + 1 }}
        to: plan_round
      not_yet: { to: plan_round }

vars:
  round: 0
  round_progressed: false
  flat: 0 # Rounds in a row without progress.
  stalls: 0
  tier: standard
  level: direct # The rung of this round.
  assessment: "" # The agent's, of itself.
  research: []

schema:
  vars: { research: outputs<research-errors>.findings }

conditions:
  has_agent: run.agent != null
  stalled: vars.flat >= policy.flat_rounds
  on_strong_tier: vars.tier == 'strong'
  has_stronger_tier: "!conditions.on_strong_tier && 'stronger_model' in policy.ladder"

templates:
  rung: ${{ policy.ladder.slice(vars.stalls - 1)[?0].orValue('') }}
  self_assessment: { file: ../prompts/self-assessment.md }
