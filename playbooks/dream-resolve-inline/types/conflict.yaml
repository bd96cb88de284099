# What the parts of dream-resolve-inline hand to each other, in the order in which it comes to be known.

# The conflict file, with the payloads and logs that it names.
Conflict: result<contract.conflict>

# A service that disagrees, or a consumer of the contract.
ConflictService: item<Conflict.services>

# How to run the conflict's eval.
ConflictEval:
  command: string!
  timeout: string | number
  failure_line: string # A regular expression for a line that reports a failure.

# A service's command that prints its payload.
PayloadObserver: item<result<brain.observers>.observers>

# What must hold of the payloads once the code has changed.
PayloadCheck:
  observers: list<PayloadObserver>
  timeout: string | number
  contracts: list<ContractInForce> # A payload must conform to one of them.
  any_version: boolean # Or to another version of one.

ContractInForce: { path: string, text: string, at: string }

# How one service stands to the contract. Services that agree have the same `side`.
ContractVerdict: item<result<contract.compare>.payloads>

# What the locked contract says, and the verdict on each service.
GroundTruth: outputs<dream-resolve-inline-ground-truth>

# The eval's output, the logs, the commits and the related decisions.
ConflictEvidence: outputs<dream-resolve-inline-evidence>

ResolutionStrategy: { enum: [REVERT, ADAPT, VERSION, MEDIATE] }

# The strategy, who must change, and the obligations that follow.
ResolutionPlan: outputs<dream-resolve-inline-strategy>

# A change to the code that must pass the eval by itself.
ResolutionStep:
  goal: string
  must_change: list<string> # Services, by name.
  may_change: list<string>

# The agent's account of the cause, the changes and the counterfactuals.
ConflictAnalysis: outputs<dream-resolve-inline-justify>.analysis

# What the agent's account is suspected of.
RedFlag:
  name: string # A rationalisation, or the service that was left out.
  finding: string # As a sentence for the agent.

# An approved change to the contract.
ContractAmendment:
  path: string # In the brain.
  content: string
  expect: string # The text that it replaces, or empty for a new file.

# The decision, as it was committed to the brain.
RecordedDecision: outputs<dream-resolve-inline-record>

# An edit that needs a person's review once the eval has passed.
EditInDoubt:
  type: outputs<inspected-edit>
  properties: { repository: string }

# A resolution that did not work, and was undone.
FailedResolution:
  reason: string
  changed: list<string> # The services that it had to change.
  broken: list<string> # Those beyond the conflict that then failed.
