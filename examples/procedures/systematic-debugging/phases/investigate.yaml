templates:
  trace: { file: ../prompts/trace.md }

states:
  observe:
    steps:
      - { name: untouched, do: git.snapshot }
      - { name: history, do: shell.run, with: { argv: [git, log, "-5", --stat, "--format=%h %s"], read_only: true } }
      - name: reproduce
        each: ${{ range(policy.reproductions) }}
        do: shell.run
        with: { argv: "${{ templates.reproduction }}", writes: [] }
    next:
      steady: { when: "result.all(attempt, !attempt.ok)", say: The bug shows every time., to: trace }
      unsteady: { to: not_reproduced }

  # One passing run could not confirm a hypothesis about a bug that comes and goes.
  not_reproduced:
    outcome: not_reproduced
    exit: 1
    say: >-
      The command failed in ${{ size(steps.reproduce.filter(attempt, !attempt.ok)) }} of
      ${{ plural(policy.reproductions, 'run') }}. Find one that fails every time.

  trace:
    do: agent.ask
    with: { task: trace, prompt: "${{ templates.trace }}", reply_schema: Evidence }
    retry: { times: 2, until: result.ok, feedback: "${{ result.detail }}" }
    on_error: { say: "${{ error.message }}", to: stuck }
    next: hypothesise
