# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: resolve-finding
defaults:
  inputs: { finding_id: F-1 }
  policy: { reviewer: critic, agent_adjusts_kept_fix: true }
  given:
    file.exists: { exists: true, kind: file }
scenarios:
  the record waits for the reviewer:
    expect: { outcome: resolved, rules: [test.run, ask_reviewer.accepted, write_record] }

  a fix that the reviewer rejects stays, with no record:
    given:
      ask_reviewer: &no { outcome: rejected, message: It rounds twice. }
    expect: { outcome: aborted, says: It rounds twice., never: git.restore }
    safety: &no_record { outcome: { not: resolved }, never: write_record }

  a re-run gives the reviewer's reasons to the agent:
    given:
      find_kept_fix:
        outcome: kept
        outputs: { fix: { run: earlier, before: start, files: [a.ts], made_by_tests: [], adjusted: [] } }
      ask_reviewer: [*no, { outcome: accepted }]
      snapshot_fix: [{ id: first }, { id: second }]
    expect:
      outcome: resolved
      with:
        agent.edit: { prompt: { contains: It rounds twice. } }

  a reviewer that fails resolves nothing:
    given:
      ask_reviewer: { outcome: unanswered, message: It timed out. }
    expect: { outcome: aborted, says: It timed out. }
    safety: *no_record
