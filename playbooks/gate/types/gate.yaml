# Something that a change did, before it is given a level.
Observation:
  rule: string # A key of the gate's `levels`.
  file: string # Empty when it is about no file,
  line: integer # and 0 when about no line.
  message: string
  remedy: string

# One that counts against the change.
GateFinding:
  type: Observation
  properties: { level: fail | review, fingerprint: string }
