# One entry of a review's findings. What it does not say is empty, or 0.
ReviewFinding: result<findings.get>.finding

# A rule that binds the fixes in some paths.
AntiPattern: item<result<findings.anti_patterns>.entries>

# A part of the plan: the paths that belong together, tests included.
PlanSlice: item<result<findings.slices>.slices>

# What a finding's scanner said before the fix.
FindingScan:
  checks: list<string> # The project's checks that run it. None when it cannot be run.
  plan: CheckPlan?
  diagnostics: list<Diagnostic>
  finding: list<string> # The fingerprints of those that are the finding.
  note: string # Why the scanner cannot show that the finding is fixed, if so.

# A fix in the work tree. It is stored until its record is written, so that a re-run can take it up.
FindingFix:
  run: string # The run that began it.
  before: string # A snapshot from before the first attempt,
  tested: string # and one of the files as they were last tested.
  files: list<string>
  adjusted: list<string> # Those of them that were changed by hand afterwards.
  made_by_tests: list<string> # Files that the tests wrote, which are no part of it.
  tests_before: list<string> # The records of how each test ended without it.
  scan: FindingScan? # Null unless the finding is a scanner's.
  summary: string # What the agent said of it.
  deviation_reason: string? # Why it departs from the suggested fix, if it does.
