# One entry of a review's findings. What it does not say is empty, or 0.
ReviewFinding: result<findings.get>.finding

# A rule that binds the fixes in some paths.
AntiPattern: item<result<findings.anti_patterns>.entries>

# A part of the plan: the paths that belong together, tests included.
PlanSlice: item<result<findings.slices>.slices>

# A fix in the work tree. It is stored until its record is written, so that a re-run can take it up.
FindingFix:
  run: string # The run that began it.
  before: string # A snapshot from before the first attempt,
  tested: string # and one of the files as they were last tested.
  files: list<string>
  adjusted: list<string> # Those of them that were changed by hand afterwards.
  made_by_tests: list<string> # Files that the tests wrote, which are no part of it.
  tests_before: list<string> # The records of how each test ended without it.
  summary: string # What the agent said of it.
  deviation_reason: string? # Why it departs from the suggested fix, if it does.
