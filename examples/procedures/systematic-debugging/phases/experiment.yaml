templates:
  hypothesise: { file: ../prompts/hypothesise.md }
  experiment: { file: ../prompts/experiment.md }

states:
  hypothesise:
    do: agent.ask
    with: { task: hypothesise, prompt: "${{ templates.hypothesise }}", reply_schema: Hypothesis }
    retry: { times: 2, until: result.ok, feedback: "${{ result.detail }}" }
    on_error: { say: "${{ error.message }}", to: stuck }
    next:
      no_idea:
        when: result.reply.cause == ''
        append: { lessons: "Not understood: ${{ result.reply.reason }}" }
        to: ask_for_lead
      testable: { to: experiment }

  experiment:
    steps:
      - { do: agent.edit, with: { task: experiment, prompt: "${{ templates.experiment }}" } }
      - { name: trial, do: shell.run, with: { argv: "${{ templates.reproduction }}", writes: [] } }
      - { do: git.restore, with: { snapshot: "${{ steps.untouched.id }}" } }
    next:
      confirmed:
        when: steps.trial.ok
        set: { wrong_hypotheses: 0 }
        say: "Confirmed: ${{ steps.hypothesise.reply.cause }}"
        to: write_test
      refuted:
        set: { wrong_hypotheses: "${{ vars.wrong_hypotheses + 1 }}" }
        append: { lessons: "Refuted: ${{ steps.hypothesise.reply.cause }}" }
        say: "Refuted: ${{ steps.hypothesise.reply.cause }}"
        to: count_hypotheses

  count_hypotheses:
    next:
      too_many: { when: vars.wrong_hypotheses >= policy.max_hypotheses, to: ask_for_lead }
      another: { to: hypothesise }

  ask_for_lead:
    ask: |-
      The cause is not found yet.
      ${{ for lesson in vars.lessons }}
      - ${{ lesson }}
      ${{ end }}
      Where should the search go next? An empty answer ends it.
    next:
      none: { when: result.answer == '', to: stuck }
      lead:
        set: { wrong_hypotheses: 0 }
        append: { lessons: "A person's lead: ${{ result.answer }}" }
        to: trace
