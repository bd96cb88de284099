# One attempt at a bug. The outputs of attempt-fix, whichever way it ends. An attempt from the harness's memory has only the
# first group, and a copy of attempt-fix that was ejected earlier only the first two, so the others are read with `.?`.
FixAttempt:
  attempt: integer
  timestamp: string
  approach: string # In one line, from the agent's account.
  files: list<string>
  errors: list<string>
  root_cause: string
  prevention: string # What the next one should do instead.
  patterns: list<string> # What later work on the feature can use.

  created: list<string> # Those of `files` that are new.
  results: CheckResults
  tags: list<string> # How it failed, such as `tests` and `not_run`.

  helpful: string # The part of it that helps, as a patch.
  helpful_files: list<string>
  dropped: string # What the next one is told of the other parts.
  answers: ReviewAnswers
  allow: string # The setting that would have let the edit through.
  set_aside: string # Where an edit that awaits review is, and how to apply it.
  obstacle: string # Why another attempt would be wasted, or empty.
  accepted_by: string # The reviewer that accepted it, or empty.
  proof: Proof? # Null when its checks brought a new error, or were not run.
  still_failing: list<CheckOutcome> # The checks that fail. If it passed, they fail only as they did before.

# What shows that the bug is gone.
Proof:
  kind: test | check | none
  evidence: list<string> # The tests or commands that fail on the old code and pass on the new.
  reason: string # Why there is none, or empty.

TestName: item<result<test.compare>.broken>

# One run of one verification command. The outputs of run-one-check. A copy of that which was ejected earlier has only the
# first group, so the others are read with `.?`.
CheckOutcome:
  slot: string
  verdict: CheckVerdict
  errors: list<string> # Without those in `old`.
  tags: list<string>

  command: string
  diagnostics: result<check.run>.diagnostics
  old: list<OldFailure>
  records: list<string> # Of the tests.
  first_try: list<string> # Of an earlier run of them on the same files.
  some_passed: boolean # Of the tests that the runner lists.

# An error that was there before the edit.
OldFailure:
  slot: string
  error: string
  file: string
  test: string # Its name, or empty.
  is_same: boolean # False when the check's output cannot be read, and differs, so that it may hold a new error too.

# The part of a failed attempt that helps. The outputs of divide-attempt.
HelpfulPart:
  files: list<string>
  tests: list<string> # The attempt's own tests, which are in the files too.
  dropped: list<string> # Each part that was left out, and what it caused.
