# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-evidence
defaults:
  inputs:
    brain: /brain
    folders: [decisions]
    eval: { command: npm run eval, timeout: 1m, failure_line: ^FAIL }
    conflict: { contract: contracts/a.md, eval: npm run eval, eval_output: "", services: [{ logs: billing.log, log_text: no user }] }
    truth:
      status: Locked
      says: user_id is an integer
      at: POST /orders 201
      services:
        - { name: orders, path: orders, deltas: [], disagreements: [] }
        - { name: billing, path: billing, disagreements: [], deltas: [{ kind: renamed, field: userId, expected: user_id }] }

scenarios:
  each service's history is searched for its own spelling of the field:
    given:
      shell.run: [{ ok: false, exit_code: 1, stdout: FAIL billing }]
      find_decisions: [{ decisions: [{ id: D007, terms: [user_id] }, { id: D009, terms: [contracts/a.md] }] }]
    expect:
      outputs: { related: [D009, D007], failures: [FAIL billing] }
      with: { git.pickaxe: [{ path: orders, text: user_id }, { path: billing, text: userId, any_change: false }] }
  an eval that already passes is pointed out:
    expect: { outcome: gathered, says: The eval passes before any change }
  the eval's saved output is cited after its fresh one:
    inputs: { conflict: { contract: contracts/a.md, eval: npm run eval, eval_output: result.json, eval_text: 1 failed, services: [] } }
    expect:
      outputs:
        items:
          - { type: contract }
          - { type: eval-output, reference: npm run eval }
          - { type: eval-output, reference: result.json, finding: 1 failed }
          - { type: commit-history }
          - { type: commit-history }
