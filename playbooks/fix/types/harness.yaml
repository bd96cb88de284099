# A feature or a fix, as the harness's files have it.
WorkItem: result<harness.find>.feature

# One thing that is said about how to verify it: a command, a sentence or a past result.
Statement: item<result<harness.find>.project_verification>
