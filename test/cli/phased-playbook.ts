/** Phases, steps, `if`, inline `on_error`, insertions, `branches`, `retry` and `ask`, each once. */
export const phased = {
  'ship.yaml': `
playbook: ship
policy: { lint: false }
vars: { laps: 0 }
start: lint
phases:
  verify:
    description: Run the checks until they hold.
    on_error: { say: A check broke., to: gave_up }
    states:
      lint: { if: policy.lint, do: shell.run, with: { script: "true" }, next: verify }
      verify:
        steps:
          - { do: shell.run, with: { argv: [absent-program] }, on_error: { say: No formatter. } }
          - name: checks
            branches:
              types: { do: file.exists, with: { path: ship.yaml } }
              tests: { do: shell.run, with: { script: "true", read_only: true } }
          - { if: "!steps.checks.tests.ok", outcome: fail, exit: 1 }
        set: { laps: "\${{ vars.laps + 1 }}" }
        next:
          again: { when: vars.laps < 2, to: verify }
          green: { to: version }
  release:
    description: Name the release.
    states:
      version:
        ask: Which version?
        retry: { times: 3, until: result.answer != '', feedback: Give one. }
        next: read
      read: { do: file.read, with: { path: ship.yaml }, on_error: { say: Unreadable., to: gave_up }, next: done }
  rescue:
    states:
      gave_up: { outcome: fail, exit: 1 }
states:
  done: { outcome: pass }
after:
  verify: [{ do: file.exists, with: { path: stamp } }]
before:
  read: [{ name: announce, say: Nearly there. }]
`,
};
