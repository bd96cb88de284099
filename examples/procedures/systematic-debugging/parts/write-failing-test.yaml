playbook: write-failing-test
format: 1
internal: true
description: Has the agent add a test, and keeps it only if it fails.

inputs:
  prompt: string! # What the agent is told.

start: write
states:
  write:
    steps:
      - { name: edit, call: inspected-edit, with: { task: failing-test, prompt: "${{ inputs.prompt }}" } }
      - { if: "steps.edit.outcome != 'accepted'", outcome: refused, say: "${{ steps.edit.message }}", outputs: { failures: [] } }
      - { name: tests, do: test.run }
    next:
      failing: { when: result.ran && !result.passed, to: red }
      passing: { to: take_back }

  red:
    outcome: red
    outputs: { failures: "${{ steps.tests.failures }}" }

  take_back:
    steps:
      - { do: git.restore, with: { snapshot: "${{ steps.edit.outputs.snapshot }}" } }
    outcome: green
    say: No test failed after the edit, so it was taken back. ${{ steps.tests.reason }}
    outputs: { failures: [] }
