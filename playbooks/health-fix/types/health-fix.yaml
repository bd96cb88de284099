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
