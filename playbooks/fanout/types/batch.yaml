# One run of a batch's playbook.
BatchItem:
  number: integer # Its place in the batch, from 1.
  label: string
  repo: string # A path or a URL. Null is the project that the batch was started in.
  ref: string # Where to start from. Null is the repository's HEAD.
  inputs: map<any>

# An item, and how it has fared.
BatchReport:
  type: BatchItem
  properties:
    status: string # One of fanout-item's, or one that an override adds.
    message: string
    rounds: integer
    run: string?
    outcome: string?
    outputs: map<any>
    worker: string?
    saved: list<string> # Where its ignored results are.
    branch: string? # Where its work is, if that did not land.
    commit: string?
    verified: boolean

# Where the results of one repository have landed.
ResultBranch: item<result<batch.close>.branches>

# The pull request of one repository, or why it has none.
BatchProposal:
  repo: string?
  branch: string
  outcome: string # That of open-pull-request.
  url: string?
  number: integer?
  note: string
  title: string
  body: string
