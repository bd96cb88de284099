# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: write-fix-prompt
format: 1
internal: true
description: >-
  Writes the prompt for one attempt at some errors: causes first, identical failures folded, the code around them and
  the commands that show them. However many there are, it lists a batch and points to a file.

inputs:
  errors: list<Diagnostic>! # The errors to fix.
  jobs: { type: Measurement.jobs, default: [], description: Those of the measurement that found them. }
  sent: { type: list<string>, default: [], description: "The fingerprints in earlier prompts, once for each time." }
  signals: { type: list<Signal>, default: [], description: What read-signals gave. }
  approaches: { type: list<string>, default: [], description: "What has failed, and how." }
  skills: { type: list<Skill>, default: [], description: Notes from earlier runs. }
  research: { type: list<string>, default: [], description: What research found. }
  excerpts: { type: list<ErrorExcerpt>, default: [], description: Code around the errors. }
  intent: { type: string, default: "", description: What describe-branch gave. }
  assessment: { type: string, default: "", description: The agent's last self-assessment. }
  allow_test_edits: { type: boolean, default: false, description: "Whether tests may change, for a prompt of your own." }

policy:
  # The most errors that one prompt lists, and the most that it names of the tests that fail alike.
  most_errors: 40
  most_tests_alike: 5
  # The most commands that it gives.
  most_commands: 8
  # The most of the caller's excerpts in one prompt, and the most characters of each. With 0 it shows no code at all.
  most_excerpts: 8
  longest_excerpt: 4000
  # The code that is read from the files: its characters in all, and those of one line.
  code_budget: 8000
  longest_line: 200
  # The lines on either side of an error, and on either side of a failure inside its test.
  lines_around: 2
  lines_of_test: 12
  # The tools whose findings come before those of linters.
  compilers: [tsc, vue-tsc, svelte-check, mypy, pyright, ty, go-build, cargo-check]
  # A missing module or export, which comes before what may follow from it.
  missing_imports:
    - ^(TS(1192|2305|2306|2307|2459|2460|2613|2614|2724|2792)|E043[23]) # tsc and rustc
    - (?i)(cannot find|could not (resolve|import)|no) (module|package)|unresolved.import|import-not-found|MissingImports
    - (?i)cannot import name|unknown import symbol|does not provide an export
    - '(?i)module \S+ has no (attribute|member)|undefined: \w+\.\w'

schema:
  vars: { batch: list<Diagnostic> }
  outputs:
    prompt: string!
    brief: string! # The errors and what is known of them, without the instructions.
    sent: list<string>! # The fingerprints of the errors that it stands for.

vars:
  batch: null # The errors that the prompt lists, in its order.
  error_file: "" # Where all are listed, if they do not fit.

templates:
  prompt: { file: ../prompts/fix-errors.md }
  brief: |
    ${{ templates.evidence.trim() }}${{ templates.background.join('') }}
  evidence: { file: ../prompts/error-brief.md }

start: classify
phases:
  choose:
    description: Pick the errors to list. Causes come before symptoms, and those sent least often get their turn.
    file: phases/choose-errors.yaml
  write:
    description: Read the code around them, and put the errors in a file if they do not all fit.
    file: phases/write-prompt.yaml

states:
  written:
    outcome: written
    outputs:
      prompt: ${{ templates.prompt }}
      brief: ${{ templates.brief }}
      sent: ${{ templates.entries.map(entry, entry.all).flatten().map(d, d.fingerprint) }}
