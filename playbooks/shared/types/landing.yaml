# A finished run of any playbook, whose result is to be verified.
LandedRun: { inputs: map<any>, outputs: map<any> }

# Something that is wrong with merged files.
MergeProblem:
  id: string # An error's fingerprint. Empty when the checks fail only as a whole.
  text: string

# What became of the result of a private work tree.
WorktreeReport:
  status: unchanged | merged | kept
  files: list<string>
  verified: boolean # It is merged, and was checked as it now stands.
  reason: string # Why it is not merged,
  branch: string? # and where it is instead.
  patch: string?
