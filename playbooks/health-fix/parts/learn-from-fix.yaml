# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: learn-from-fix
format: 1
internal: true
description: Keeps a fix that was hard to find as a skill with its patch, and any lesson in how it was found.

inputs:
  errors: list<Diagnostic>! # The errors that the agent fixed.
  attempts: list<Attempt>! # The agent's attempts, oldest first.
  since: string! # The snapshot from before its first attempt.
  files: list<string>! # The files that kept attempts changed.
  unsolved: { type: list<string>, default: [], description: The skills that called these errors unsolved. }

policy:
  # A fix is worth keeping when it took research, the strong tier, or this many rounds.
  rounds_worth_learning: 3
  # A longer patch is of no use to another run, and only the prose is kept.
  longest_patch: 200000

schema:
  outputs: { path: string } # Of the skill.

conditions:
  was_hard: templates.successes.exists(a, a.researched || a.tier == 'strong' || a.round >= policy.rounds_worth_learning)

templates:
  successes: ${{ inputs.attempts.filter(a, a.setback == '') }}
  last: ${{ templates.successes[size(templates.successes) - 1] }}
  headlines: ${{ inputs.errors.map(d, trim(d.code + ' ' + d.message.split('\n')[0]).truncate(300)).distinct().slice(0, 20) }}
  # The first line of a test's message is only its name, so a later run knows the error by the second too.
  test_complaints: >-
    ${{ inputs.errors.map(d, d.kind in ['test', 'collection'], d.message.split('\n').slice(1, 2)).flatten()
        .map(line, line.truncate(300)).distinct().slice(0, 20) }}
  skill: { file: ../prompts/learned-fix.md }

start: weigh
states:
  weigh:
    next:
      hard_won: { when: size(inputs.errors) > 0 && conditions.was_hard, to: take_patch }
      obvious: { to: nothing_new }

  take_patch:
    do: git.patch
    with:
      whose: own
      since: ${{ inputs.since }}
      paths: ${{ inputs.files }}
    next: list_versions

  list_versions:
    do: check.environment
    next: save

  save:
    do: memory.save
    with:
      name: fix-${{ templates.headlines[0].slug(50) }}
      key: ${{ hash(templates.headlines) }}
      description: "Fixes: ${{ templates.headlines[0] }}"
      body: ${{ templates.skill }}
      patch: "${{ size(steps.take_patch.patch) <= policy.longest_patch ? steps.take_patch.patch : null }}"
    next: retire_unsolved

  retire_unsolved:
    each: ${{ inputs.unsolved }}
    do: memory.mark
    with:
      path: ${{ item }}
      status: solved
    next:
      # A failing test always points at another file than its fix, which teaches nothing.
      cause_was_elsewhere:
        when: inputs.errors.all(d, d.kind == 'finding' && d.file != '' && !(d.file in inputs.files))
        to: note_elsewhere
      message_misled: { when: "'SAME ERROR' in templates.last.signals", to: note_misleading }
      no_lesson: { to: learned }

  note_elsewhere:
    do: memory.lesson
    with:
      title: The cause of "${{ templates.headlines[0].truncate(80) }}" was in another file
      signal: ${{ templates.headlines[0] }}
      lesson: Look at what the reported file uses, before editing it. ${{ templates.last.summary }}
    next: learned

  note_misleading:
    do: memory.lesson
    with:
      title: The message "${{ templates.headlines[0].truncate(80) }}" misled
      signal: ${{ templates.headlines[0] }}, unchanged after several different fixes
      lesson: Trace the whole code path before editing where the message points. ${{ templates.last.summary }}
    next: learned

  learned:
    outcome: learned
    outputs:
      path: ${{ steps.save.path }}
  nothing_new:
    outcome: nothing_new
