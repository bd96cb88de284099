# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: second-opinion
defaults:
  inputs: { agent: critic, since: before, files: [a.ts], goal: To round to cents. }
  policy: { max_patch_length: 100 }
scenarios:
  the reviewer is shown the goal and the diff:
    expect:
      outcome: accepted
      with:
        agent.ask: { agent: critic, prompt: { contains: [To round to cents., diff --git] } }

  a long diff is read from its file:
    policy: { max_patch_length: 10 }
    given:
      file.attach: { path: runs/review.patch }
    expect:
      with:
        agent.ask: { prompt: { contains: Read all of runs/review.patch } }

  a rejection gives the reasons:
    given:
      agent.ask: { reply: { verdict: reject, reasons: It drops the cents. } }
    expect: { outcome: rejected, says: It drops the cents. }

  a bad reply is no acceptance:
    given:
      agent.ask: { ok: false, failure: bad_reply }
    expect: { outcome: unanswered }

  nor is a reviewer that cannot be started:
    given:
      agent.ask: { error: claude is not installed. }
    expect: { outcome: unanswered, says: claude is not installed. }
