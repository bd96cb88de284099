# What an earlier run learned: a fix, an error that it left unsolved, or a lesson.
Skill: item<result<memory.search>.entries>

# What recall-fixes found for some errors.
Recalled:
  patches: list<Skill> # Those with a patch to try.
  skills: list<Skill> # Those whose prose goes into the prompt.
  lessons: list<Skill> # What was learned of other errors.
  approaches: list<string> # What the open blockers say has failed.

# A sign of a wrong approach, such as LOOP, and what the next prompt says of it.
Signal: { name: string, advice: string }

# The branches that a pull request may have to do with. Those that it could lead to are named as on the remote.
PullRequestPlan:
  own_branch: string! # The one to make for it, or empty.
  started_on: string? # The one that is checked out, if the remote has it.
  since: string? # The one that the run is compared with, if it is a branch that the remote has.
