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
