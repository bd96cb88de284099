# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  reason: "" # Why it is blocked.
  blocker_path: null # Once it is written.

schema:
  vars: { blocker_path: string }

templates:
  blocker_file: prds/${{ vars.conflict.task_id }}/blockers/contract-conflict-${{ run.id }}.md
  blocker: { file: ../prompts/conflict-blocker.md }
  in_conflict: ${{ vars.conflict.services.filter(s, !s.consumer).map(s, s.name) }}

states:
  write_blocker:
    do: brain.commit
    with:
      brain: ${{ vars.brain }}
      message: "blocker: a conflict over ${{ vars.conflict.contract }} needs a person"
      files:
        - path: ${{ templates.blocker_file }}
          content: ${{ templates.blocker }}
          redact: true
      no_verify: ${{ policy.no_verify }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
    on_error: no_blocker
    set:
      blocker_path: ${{ vars.brain }}/${{ templates.blocker_file }}
    say: The blocker ${{ if run.dry_run }}would be${{ else }}is${{ end }} ${{ vars.blocker_path }}.
    next: blocked

  no_blocker:
    say: No blocker file could be written. ${{ error.message }}
    next: blocked
