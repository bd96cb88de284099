# One thing that a checker or a test runner reported.
Diagnostic: item<result<check.run>.diagnostics>

# A diagnostic, and what measure-errors takes it for.
ClassedDiagnostic:
  type: Diagnostic
  properties: { class: string } # blocking, warning, environment, or one that an override adds.

# How to run the checks.
CheckPlan: result<check.plan>

# A stretch of lines that a change wrote.
Hunk: item<result<git.hunks>.hunks>

# The outputs of measure-errors.
Measurement:
  sources: list<string>
  plan: CheckPlan
  jobs: result<check.run>.jobs
  partial: boolean # Some results are from before.
  not_checked: list<Unchecked>
  only: list<string> # The fingerprints of the wanted diagnostics, or null for all.
  all: list<ClassedDiagnostic>
  errors: list<ClassedDiagnostic> # Those that count.
  environment: list<ClassedDiagnostic>
  ignored: list<ClassedDiagnostic> # Those that would count, but for their path.
  old: list<ClassedDiagnostic> # Those that would count, but that the base has too.
  in_base: map<integer> # As keys, the fingerprints of all that are known to be old.
  in_the_way: list<string> # The fingerprints of those in such a path that count, since they hide others.
  ignore: Ignoring
  excused: list<string>
  hindered: map<integer>
  absent: list<string>
  failed_imports: integer
  hiding: list<ClassedDiagnostic> # After these, a checker has not seen everything.
  unchecked: integer
  introduced: list<ClassedDiagnostic>
  introduced_environment: list<ClassedDiagnostic>
  gone: list<ClassedDiagnostic>
  uncovered: list<ClassedDiagnostic>
  caused: list<ClassedDiagnostic>
  harm: list<Harm>
  met: list<string>
  tests: result<test.compare>.records
  tests_run: boolean
  broken_tests: result<test.compare>.broken
  lost_tests: result<test.compare>.lost
  mended_tests: result<test.compare>.mended
  flaky_tests: result<test.compare>.flaky
  rank: list<integer> # Lower is better.

# Which errors a measurement leaves out.
Ignoring:
  paths: list<string> # Globs of their files and folders.
  single_file_tools: list<string> # With these, a broken file hides nothing in another.
  counted: list<string> # The fingerprints of those that count all the same.
  base: BaseErrors # What was there before the branch.

# What the checks say where a branch began, and how to find it again in the branch's files.
BaseErrors:
  diagnostics: list<Diagnostic>
  snapshot: string
  renames: result<git.base>.renames

# Something that was not checked.
Unchecked: { what: string, why: string }

# Something that a change broke, in words.
Harm: { file: string, line: integer, text: string }

# What keep-good-part left in the files.
GoodPart:
  snapshot: string
  files: list<string>
  rank: list<integer>
  dropped: list<string> # What was left out and why, in words.
  review: { doubts: list<Doubt>, on_review: string } # What the inspection made of it.
