# After the procedure in github.com/obra/superpowers, skills/systematic-debugging/SKILL.md.
playbook: systematic-debugging
format: 1
description: Finds a bug's cause by experiment before it allows a fix, and turns to a person when it is stuck.

inputs:
  symptom: { type: string!, positional: true, description: What goes wrong. }
  reproduce: string! # A shell command that fails while the bug is there.

policy:
  # How often the command is run, to tell a steady bug from one that comes and goes.
  reproductions: 3
  # After so many wrong hypotheses in a row, a person is asked for a lead.
  max_hypotheses: 3
  # After so many failed fixes, a person is asked whether the design is at fault.
  max_fixes: 3

types:
  Evidence:
    origin: string! # Where the wrong value first arises, as file:line.
    trace: list<string>! # The way from there to the symptom.
    differences: list<string>! # How similar code that works differs.
  Hypothesis:
    cause: string! # The one cause that you suspect, or empty if you cannot name one.
    reason: string! # What speaks for it, or what you do not understand.
    experiment: string! # The smallest change that would prove it.

vars:
  lessons: [] # What each later prompt is told: dead ends, and what a person said.
  wrong_hypotheses: 0
  failed_fixes: 0

schema:
  vars: { lessons: list<string> }
  outputs: { cause: string, lessons: list<string> }

templates:
  bug: { file: prompts/bug.md }
  reproduction: { value: [sh, -c, "${{ inputs.reproduce }}"] }

start: observe
phases:
  investigate:
    description: See the bug happen, and trace it to where it starts.
    file: phases/investigate.yaml
  experiment:
    description: Try one hypothesis at a time, and take each trial back.
    file: phases/experiment.yaml
  repair:
    description: Write a test that fails, then one fix.
    file: phases/repair.yaml

states:
  stuck:
    outcome: stuck
    exit: 1
    say: |-
      The bug is not fixed, and the files are as they were.
      ${{ for lesson in vars.lessons }}
      - ${{ lesson }}
      ${{ end }}
    outputs: { lessons: "${{ vars.lessons }}" }

invariants:
  no-fix-without-a-cause: { before: fix, require: experiment.confirmed, since: hypothesise }
  test-before-fix: { before: fix, require: write_test }
  commit-only-when-cured: { before: git.commit, require: verify.cured, since: fix }
