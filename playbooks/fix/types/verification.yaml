# How a fix is verified. The outputs of inherit-verification.
Verification:
  commands: { build: string?, tests: string?, lint: string?, typecheck: string?, acceptance: string?, custom: list<string> }
  test_selection: TestSelection
  not_checked: list<string> # What the feature asks for in words, and the project's checks that are not installed.

# What the test command is made of.
TestSelection: { command: string?, pattern: string }

# A check that has no command is `not_checked`.
CheckVerdict: passed | failed | not_run | not_checked

# By slot: build, tests, lint, typecheck, and acceptance and custom if there are any.
CheckResults: map<CheckVerdict>
