# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-ask
format: 1
internal: true
description: Asks the agent a question, and makes sure that it left the brain alone.

inputs:
  brain: string! # The brain's folder.
  task: string! # A short label for the question.
  prompt: string! # What the agent is told.
  reply_schema: map<any>! # A JSON Schema that the reply must meet.

policy:
  # Which of the config's `agent.models` reasons about a conflict.
  tier: strong
  # Whether a reply that does not meet its schema is asked for once more. It costs one more call.
  ask_again: true

vars:
  reason: ""

start: watch_brain
finally: clean_up
states:
  watch_brain:
    do: brain.watch
    with:
      brain: ${{ inputs.brain }}
    next: ask

  ask:
    do: agent.ask
    with:
      task: ${{ inputs.task }}
      tier: ${{ policy.tier }}
      prompt: ${{ inputs.prompt }}
      reply_schema: ${{ inputs.reply_schema }}
      ask_again: ${{ policy.ask_again }}
    next: inspect_brain

  inspect_brain:
    do: brain.put_back
    with: &watch
      brain: ${{ inputs.brain }}
      watch: ${{ steps.watch_brain.id }}
    next:
      edited_brain:
        when: size(result.files) > 0 || result.history_changed
        set: { reason: "The agent changed the brain, and that was undone. It may only answer." }
        to: unanswered
      failed:
        when: "!steps.ask.ok"
        set:
          reason: The agent gave no usable answer. ${{ steps.ask.detail }}
        to: unanswered
      answered: { to: answered }

  answered:
    outcome: answered
    outputs:
      reply: ${{ steps.ask.reply }}
      reason: ""

  unanswered:
    outcome: unanswered
    exit: 1
    outputs:
      reply: ${{ dyn({}) }}
      reason: ${{ vars.reason }}

  # An error must not leave the agent's changes in the brain.
  clean_up:
    next:
      watched: { when: has(steps.watch_brain), to: put_back_brain }
      not_watched: { to: cleaned_up }

  put_back_brain:
    do: brain.put_back
    with: *watch
    next: cleaned_up

  cleaned_up:
    outcome: error

invariants:
  the-brain-is-inspected: { before: answered, require: inspect_brain.answered, since: agent.ask }
