# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: attempt-fix
format: 1
internal: true
description: >-
  One attempt at a bug. It is kept if it is verified, or else that part of it which is. Otherwise it is
  restored, its failure is explained, and the part that helps is handed on as a patch.

inputs:
  number: { type: integer, required: true, description: Which attempt this is. }
  bug: { type: string, required: true, description: What is wrong. }
  prompt: { type: string, required: true, description: What the agent is told. }
  verification: { type: Verification, required: true, description: What inherit-verification gave. }
  answers: { type: ReviewAnswers, default: {}, description: "What a person has said in earlier reviews, by rule." }
  helpful: { type: string, default: "", description: "The patch to start from: the part of earlier attempts that helps." }
  reviewer: { type: string, default: "", description: The agent that must accept it. Empty is none. }
  before: { type: list<CheckOutcome>, default: [], description: The checks before any attempt. Their errors are not this one's. }
  tests_before: { type: list<string>, description: "What test.record gave, if it has only just been run." }

policy:
  # Globs of files that the agent must not touch. The harness's hooks rewrite the excepted ones in every session.
  protected_paths:
    - .claude-harness/**
    - "!.claude-harness/{sessions,memory/working,memory/compaction-backups,.setup-stamp,.verify-cache}"
  # Whether to ask the agent why an attempt failed its checks. It costs one more call. Without it, the errors must say.
  diagnose: true
  # Whether a reply that does not meet its schema is asked for once more. It costs one more call.
  ask_again: true
  # The most characters of a failed attempt's patch that the agent is shown.
  max_patch_length: 12000

schema:
  vars: { files: list<string>, created: list<string>, results: CheckResults, errors: list<string>, tags: list<string> }
  outputs: FixAttempt

start: set_up
phases:
  change:
    description: Put back what helped before, note which tests run, and have the agent edit under inspection.
    file: phases/attempt-fix/change.yaml
  judge:
    description: Run every check. What passes goes to a person if the inspection had doubts, and to the reviewer if there is one.
    file: phases/attempt-fix/judge.yaml
  undo:
    description: Take a failed attempt back, and ask the agent why it failed.
    file: phases/attempt-fix/undo.yaml
  salvage:
    description: Look for a part that helps. If every check passes with it, it is the fix. Otherwise it is handed on.
    file: phases/attempt-fix/salvage.yaml

states:
  passed:
    outcome: passed
    outputs: ${{ templates.report }}

  failed:
    outcome: failed
    exit: 1
    outputs: ${{ templates.report }}

invariants:
  verification-is-never-skipped: { before: passed, require: verify.passed, since: agent.edit }
  a-failed-attempt-is-restored: { after: verify.failed, require: restore }
  no-change-is-no-fix: { before: passed, assert: size(templates.edit.files) > 0 }

vars:
  files: [] # Of the attempt, or of the part of it that passes.
  created: []
  results: { build: not_run, tests: not_run, lint: not_run, typecheck: not_run }
  # Why it failed, for the memory and the next attempt.
  errors: []
  tags: []
  root_cause: ""
  prevention: ""

templates:
  report:
    value:
      attempt: ${{ inputs.number }}
      timestamp: ${{ run.now }}
      approach: ${{ templates.approach }}
      files: ${{ templates.all_files }}
      created: ${{ vars.created.filter(path, path in templates.all_files) }}
      helpful: ${{ vars.helpful }}
      helpful_files: ${{ templates.helpful_files }}
      dropped: ${{ templates.dropped }}
      results: ${{ vars.results }}
      errors: ${{ vars.errors }}
      tags: ${{ vars.tags }}
      root_cause: ${{ vars.root_cause }}
      prevention: ${{ vars.prevention }}
      patterns: ${{ templates.labelled('Pattern') }}
      answers: ${{ vars.answers }}
      allow: ${{ templates.doubts[?0].allow.orValue(templates.edit.?allow.orValue('')) }}
      set_aside: ${{ vars.set_aside }}
      obstacle: ${{ templates.obstacle }}
      accepted_by: ${{ vars.accepted_by }}
      proof: ${{ vars.proof }}
      still_failing: ${{ vars.still_failing }}
