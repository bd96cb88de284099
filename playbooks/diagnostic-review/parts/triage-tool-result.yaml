# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: triage-tool-result
format: 1
internal: true
description: >-
  Reviews the Python files that a coding agent has just edited, or that a checker's output names, and says in a few
  lines what it found. `fixbook hook post-tool-use` runs it.

# The review that it calls can write, though never as it is called here.
lock: on_write

inputs:
  tool: { type: string, default: Bash, description: The tool that the agent called. }
  output: { type: string, default: "", description: What the tool printed. }
  edited: { type: string, default: "", description: The file that the tool edited. }
  folder: { type: string, default: ., description: Where the tool ran. }
  plan_mode: { type: boolean, default: false, description: "The agent is only planning: advise, and skip edits." }

policy:
  # The passes that validate an edited file. With none, edits are not validated.
  after_edit: [lint, typecheck]
  # The pass that follows each checker's output.
  after_checker: { ruff: lint, ty: typecheck, mypy: typecheck, pyright: typecheck }
  # The passes that follow pytest's collection errors.
  after_collection_error: [typecheck]
  # A line of any other type checker. The group is the file.
  type_error: >-
    (?:^|\n)(\S[^\n]*?\.pyi?):\d+(?::\d+)?: error: [^\n]*(?:is not assignable to|has no attribute|expects \d+ arguments?, got \d+)
  # A frame of a collection error's traceback, where the fault often is. The group is the file.
  traceback_frame: '(?:^|\n)(?:E +File ")?(\S[^\n"]*?\.py)(?::\d+: in |", line \d+)'
  # Globs of tools whose results only quote files or pages, or are a triage already.
  ignored_tools: [Read, Grep, Glob, WebFetch, WebSearch, "mcp__fixbook__*"]
  # Globs of files that are not the project's own.
  ignored_files: ["**/site-packages/**", "**/node_modules/**"]
  # The most files to review for one result.
  max_files: 20
  # The most findings to list. The rest are counted.
  max_findings: 25

types:
  ReviewPass: lint | typecheck | all

schema:
  policy:
    after_edit: list<ReviewPass>
    after_checker: map<ReviewPass>
    after_collection_error: list<ReviewPass>

start: recognise
phases:
  find_files:
    description: Work out which of the project's files the tool edited or complained of, and which passes each needs.
    file: phases/find-files.yaml
  run_passes:
    description: Review those files, with no fixer.
    file: phases/run-passes.yaml
  tell_agent:
    description: Put the findings in a few lines, errors first, with advice that suits the occasion.
    file: phases/tell-agent.yaml

states:
  triaged:
    outcome: triaged
    say: |-
      ${{ for part in templates.report(steps.choose_tone.advice).filter(part, part != '') }}
      ${{ part.trim() }}
      ${{ end }}
  silent: { outcome: silent }
  could_not_check:
    outcome: error
    say: ${{ vars.failures.join('\n') }}

invariants:
  no-validation-in-plan-mode: { before: review, assert: "!(inputs.plan_mode && inputs.edited != '')" }
  only-the-named-files: { before: review, assert: "size(vars.due[0].paths) > 0" }
