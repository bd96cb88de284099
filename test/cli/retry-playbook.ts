export const retry = `playbook: retry
policy:
  # How often to try.
  max_attempts: 3
vars:
  attempt: 0
conditions:
  exhausted: vars.attempt >= policy.max_attempts
start: verify
states:
  verify:
    do: shell.run
    with: { script: "echo x >> tries; test $(wc -l < tries) -ge 3" }
    next:
      passed: { when: result.ok, to: done }
      spent: { when: conditions.exhausted, to: gave_up }
      again:
        set:
          attempt: \${{ vars.attempt + 1 }}
        to: verify
  done:
    outcome: pass
    outputs:
      attempts: \${{ vars.attempt }}
  gave_up: { outcome: fail, exit: 1, say: Gave up. }
`;

export const retryProject = { '.fixbook/playbooks/retry.yaml': retry };
