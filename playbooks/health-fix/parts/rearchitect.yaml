# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: rearchitect
format: 1
internal: true
description: >-
  The last resort. It traces the cause, questions the assumptions, and tries another design in a throwaway copy. The
  project is not touched: the result is a patch.

inputs:
  brief: string! # The errors, what has been tried, and the research.
  sources: list<string>! # The checks to run.
  plan: CheckPlan # What choose-checks gave with them.
  baseline: list<Diagnostic>! # What those checks report now.
  tier: { type: string, default: strong, description: "Which of the config's `agent.models` to use." }
  allow_test_edits: { type: boolean, default: false, description: Whether the prototype may change tests. }

schema:
  outputs:
    analysis: string! # The cause, as the agent traced it.
    summary: string! # What it says of its prototype.
    patch: string!
    setback: string! # Why there is no patch.

vars:
  analysis: ""

templates:
  question: { file: ../prompts/trace-cause.md }
  prompt: { file: ../prompts/prototype.md }

start: trace_cause
finally: clean_up
states:
  trace_cause:
    do: agent.ask
    with:
      prompt: ${{ templates.question }}
      task: trace-cause
      tier: ${{ inputs.tier }}
    set:
      analysis: ${{ if result.ok }}${{ trim(result.summary) }}${{ end }}
    next: make_copy

  make_copy:
    do: git.worktree
    with:
      link_dependencies: ${{ policyOf('open-worktree').link_dependencies }}
      ignored: ${{ policyOf('open-worktree').ignored }}
    next: prototype

  prototype:
    call: prototype-fix
    in: ${{ steps.make_copy.path }}
    with:
      prompt: ${{ templates.prompt }}
      sources: ${{ inputs.sources }}
      plan: ${{ inputs.?plan }}
      baseline: ${{ inputs.baseline }}
      tier: ${{ inputs.tier }}
      allow_test_edits: ${{ inputs.allow_test_edits }}
    next: discard_copy

  discard_copy:
    do: git.discard
    next:
      promising: { when: steps.prototype.outcome == 'promising', to: promising }
      fruitless: { to: fruitless }

  promising:
    outcome: promising
    outputs: &report
      analysis: ${{ vars.analysis }}
      summary: ${{ steps.prototype.outputs.summary }}
      patch: ${{ steps.prototype.outputs.patch }}
      setback: ${{ steps.prototype.outputs.setback }}
  fruitless:
    outcome: fruitless
    exit: 1
    outputs: *report

  clean_up:
    do: git.discard

invariants:
  think-first: { before: agent.edit, require: trace_cause }
  edit-only-in-a-copy: { before: agent.edit, require: git.worktree }
  leave-no-copy: { after: git.worktree, require: git.discard }
