# One edit by the agent, and what became of it.
Attempt:
  round: integer
  tier: string
  researched: boolean
  signals: list<string> # The names of those that its prompt had.
  sent: list<string> # The fingerprints of the errors that its prompt had.
  summary: string
  files: list<string>
  calls: list<string>
  setback: string # Why it was no progress. Empty if it was.
  undone: boolean
  refused: boolean # A rule or a reviewer stopped it, and not the measurement.

# The edit being judged.
Change:
  snapshot: string # From before it.
  summary: string
  files: list<string>
  calls: list<string> # The agent's tool calls, a line each.

# What the inspection and the judge have against a change.
Objection:
  rule: string # The one that stopped it, if any.
  reason: string
  lacks_permission: boolean # A person could let it through. Other edits that a rule stops are merely wrong.
  allow: string # The setting that would.
  places: outputs<inspected-edit>.places
  doubts: outputs<inspected-edit>.doubts
  on_review: string
  needs: list<string> # What the agent said that it lacks.
  growth: integer # Lines added, less lines removed.
  up_for_review: boolean
  by_tests: boolean # The rule is one of the judge's, which no policy lifts.
  whole: string # A snapshot with all of the change.
  fixes: list<string> # The errors that all of it was measured to fix,
  harm: list<Harm> # and what it broke.
  divided: boolean # Its good part has been looked for,
  part: outputs<keep-good-part> # and this is what was found.

# One file's prompt, and then what an agent made of it in a private work tree.
Draft:
  file: string
  sent: list<string>
  signals: outputs<read-signals>.signals
  prompt: string
  patch: string
  attempt: outputs<draft-fix>.attempt

# An error on which no further attempt is spent.
Hold:
  fingerprint: string
  why: string
  terms: string # A hash of the policy that stood in the way.

# An error that a kept change took away.
Mended:
  fingerprint: string
  by: string # fixer, recipe, memory or agent.
  place: string # Its file, or else its check.
  complaint: string

# Code around an error, from its first line.
ErrorExcerpt: { file: string!, line: integer!, source: string! }

# A recipe to try, as recipe.find gives it. The `origin` of one that this run has just learned is `new`.
Recipe:
  id: string
  name: string
  text: string
  origin: string
  failures_in_a_row: integer
  helped_here: boolean
  only: list<string> # When its sites have been halved, the fingerprints of this half.

# Errors that are likely to have one fix.
ErrorGroup: item<result<recipe.group>.groups>

# A kept fix of a group's sample.
Lesson:
  group: ErrorGroup
  since: string
  until: string
  fixed: list<Diagnostic>
  outline: list<string>
  served: boolean # A recipe from it has helped, or has been stopped by a rule that would stop another too.
  asked: boolean # The agent has been asked for a recipe.
