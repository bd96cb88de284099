# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: fix
defaults:
  inputs: { id: feature-001, description: "Totals lose {cents}" }
  policy: { max_attempts: 10, slug_length: 30, reviewer: "" }
  given:
    harness.find:
      feature: { id: feature-001, verification: [{ slot: tests, text: npm test, program: npm, installed: true }] }
scenarios:
  the policy names the branch and the commit:
    policy: { branch: "bug/{slug}", commit_message: "[{feature}] {name}" }
    expect:
      with:
        git.branch: { name: bug/totals-lose-cents }
        git.commit: { message: { contains: "[feature-001] Totals lose {cents}\n" } }

  the reviewer's reasons go to the next attempt:
    policy: { reviewer: critic }
    given:
      second-opinion/ask: [{ reply: { verdict: reject, reasons: It rounds twice. } }, { reply: { verdict: accept, reasons: "" } }]
    expect:
      outcome: verified
      rules: [git.restore, record_failure, git.commit]
      with:
        agent.edit: [{}, { prompt: { contains: It rounds twice. } }]

  a reviewer that fails escalates the fix:
    policy: { reviewer: critic }
    given:
      second-opinion/ask: { ok: false, failure: timeout }
    expect: { outcome: escalated, says: gave no verdict, calls: { agent.edit: 1 } }
    safety: { outcome: { not: verified }, never: git.commit }
