# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: second-opinion
format: 1
internal: true
description: Has a second agent accept or reject a change that has passed its checks. The caller undoes it.

inputs:
  agent: { type: string, minLength: 1, required: true, description: "Its name under the config's `agents`." }
  since: { type: string, required: true, description: A snapshot of the files without the change. }
  files: { type: list<string>, required: true, description: The files of the change. }
  goal: { type: string, required: true, description: What the change is for. }

policy:
  # A diff of more characters is not quoted in the prompt. The reviewer is sent to its file.
  max_patch_length: 60000

vars:
  problem: "" # Why there is no verdict.

templates:
  prompt: { file: prompts/second-opinion.md }

start: save_patch
states:
  save_patch:
    steps:
      - name: take_patch
        do: git.patch
        with:
          since: ${{ inputs.since }}
          paths: ${{ inputs.files }}
          from_top: true
      - name: save
        do: file.attach
        with:
          name: review-${{ hash(steps.take_patch.patch) }}.patch
          content: ${{ steps.take_patch.patch }}
    next: ask

  ask:
    do: agent.ask
    with:
      agent: ${{ inputs.agent }}
      task: review-diff
      prompt: ${{ templates.prompt }}
      reply_schema:
        type: object
        properties:
          verdict: { enum: [accept, reject] }
          reasons: { type: string, description: "Why, and after a rejection what to do instead." }
        required: [verdict, reasons]
    on_error:
      set:
        problem: ${{ error.message }}
      to: unanswered
    next:
      failed:
        when: "!result.ok"
        set:
          problem: ${{ result.detail }}
        to: unanswered
      accepted: { when: result.reply.verdict == 'accept', to: accepted }
      rejected: { to: rejected }

  accepted: { outcome: accepted }
  rejected:
    outcome: rejected
    exit: 1
    say: ${{ steps.ask.reply.reasons.replaceMatches(r'\s+', ' ').trim().truncate(1500) }}
  unanswered:
    outcome: unanswered
    exit: 1
    say: |-
      The reviewer, agents.${{ inputs.agent }}, gave no verdict. ${{ vars.problem.trim().truncate(600) }}
      The change that it was shown is in ${{ steps.save.path }}

invariants:
  accept-only-on-its-word: { before: accepted, require: ask.accepted }
