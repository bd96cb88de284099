# The outputs of inspected-edit, whichever way it ends. A copy of it that was ejected earlier has only the first group,
# so a caller reads the others with `.?`.
Inspection:
  snapshot: string # The files before the edit.
  rule: string # The rule that turned the edit down, or how the attempt failed. Otherwise empty.
  reason: string # What the next attempt is told of that.
  summary: string # The agent's own account.
  reply: map<any> # What it answered to `reply_schema`.
  files: list<string> # Those that changed.
  tool_calls: list<ToolCall>
  lines_added: integer
  lines_removed: integer

  verdict: Verdict
  places: list<Place> # Where `rule` was broken.
  allow: string # The setting that would let the edit through.
  doubts: list<Doubt> # What nobody has approved.
  on_review: ReviewCourse
  needs: list<string> # What the agent says that it needs, such as a person.
  irreversible: string # Unless empty, commits of a refused edit stay, and the caller must stop and say this.
  replaced: string # A snapshot of the edit, once it is undone.
  install_problem: string # Why the dependencies could not be put back with the files.

Verdict: accept | review | reject

# What becomes of an edit that needs review, given the policy and who is there.
ReviewCourse: accept | reject | ask | set_aside

# Line 0 is the whole file.
Place: { file: string, line: integer }

# A rule that an edit broke, and that leaves the verdict to a person.
Doubt:
  rule: string
  what: string # What the edit did, as a sentence.
  advice: string # What to do instead.
  allow: string # The setting that would let it through.
  places: list<Place>

BranchToMend:
  snapshot: string! # Its base, as git.base gives it.
  now: string # The branch before any fix. Without it, earlier fixes count as part of the branch.
  failing: list<string>! # The files that have errors to fix.

# Whether a person approved, by the rule that they were asked about.
ReviewAnswers: map<boolean>

# The outputs of set-aside: where the patch is, and how to apply or allow it.
SetAside: { path: string, note: string }

# A regular expression that no added line may match, and the reason that the next attempt is given.
ForbiddenLine: { pattern: string!, reason: string! }

ToolCall: item<result<agent.edit>.tool_calls>
