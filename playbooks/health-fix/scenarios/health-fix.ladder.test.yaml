# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# What is tried when rounds make no progress.
playbook: health-fix

# The policy that these scenarios count on, so that they still hold in a project that has tuned it.
defaults:
  policy:
    { discover: true, format: true, max_failed_imports: 20, allow_check_edits: false, on_review: auto, max_trials: 8,
      max_refusals: 2, commit: own, push: false, partial_no_verify: false, allow_test_edits: false, flat_rounds: 2,
      thrash_edits: 3, same_error_attempts: 3, loop_window: 6, assess_every: 3, jobs: 1 }
  given:
    agent.edit: { summary: Changed a type. }

scenarios:
  an idle agent climbs all seven levels in ten rounds:
    given:
      check.run: { diagnostics: [{ file: a.ts }] }
      change.inspect: { files: [] }
    expect:
      outcome: fail
      outputs: { rounds: 10, remaining: 1, commit: null }
      rules:
        - plan_round.different_approach
        - plan_round.stronger_model
        - plan_round.web_research
        - plan_round.decompose
        - plan_round.deep_research
        - plan_round.rearchitect
        - plan_round.blockers
        - give_up
        - update_blockers.filed
      calls: { agent.edit: 10, assess: 3, git.commit: 0 }
      with:
        agent.edit: [{ tier: standard }, { tier: standard }, { tier: standard }, { tier: strong }]

  progress resets the counts, and keeps the tier and the research:
    given:
      check.run: [&two { diagnostics: 2 }, *two, *two, *two, *two, *two, *two, { diagnostics: 1 }, { diagnostics: 0 }]
      research.search: { results: [{ title: Upgrade the plugin }] }
    expect:
      outcome: pass
      rules: [plan_round.web_research, after_change.round_with_progress, plan_round.not_stalled, learn.learned]
      with:
        agent.edit:
          [{}, {}, {}, {}, {}, {}, {}, { tier: strong, prompt: { contains: [untrusted, Upgrade the plugin] } }]

  there is no limit on rounds while there is progress:
    given:
      check.run:
        [
          { diagnostics: 12 },
          { diagnostics: 11 },
          { diagnostics: 10 },
          { diagnostics: 9 },
          { diagnostics: 8 },
          { diagnostics: 7 },
          { diagnostics: 6 },
          { diagnostics: 5 },
          { diagnostics: 4 },
          { diagnostics: 3 },
          { diagnostics: 2 },
          { diagnostics: 1 },
          { diagnostics: 0 },
        ]
    expect: { outcome: pass, outputs: { rounds: 12 }, never: [count_stalls, use_strong_tier] }

  decomposing makes a measured attempt for each file, as one round:
    given:
      check.run:
        [
          &three { diagnostics: 3 },
          *three,
          *three,
          *three,
          *three,
          *three,
          *three,
          *three,
          *three,
          *three,
          { diagnostics: 0 },
        ]
    expect:
      outcome: pass
      outputs: { rounds: 8 }
      calls: { agent.edit: 10, after_change.next_file: 2 }

  with jobs, the agents work at once and their patches are judged in turn:
    policy: { jobs: 3 }
    given:
      check.run: &stalled_then_mended [*three, *three, *three, *three, *three, *three, *three, *three, *three, *three, { diagnostics: 0 }]
      git.patch: { patch: A patch. }
    expect:
      outcome: pass
      outputs: { rounds: 8 }
      calls: { agent.edit: 10, git.worktree: 3, git.discard: 3, apply_draft: 3, after_change.next_draft: 2, after_change.next_file: 0 }

  a draft that no longer applies gets an attempt of its own:
    policy: { jobs: 3 }
    given:
      check.run: *stalled_then_mended
      git.patch: { patch: A patch. }
      git.apply: [{ applied: true }, { applied: false }, { applied: true }]
    expect:
      outcome: pass
      rules: [apply_draft.overtaken, write_prompt.in_place, after_change.next_draft]
      calls: { agent.edit: 11, git.worktree: 3 }

  a draft that failed, or changed nothing, is an attempt like any other:
    policy: { jobs: 3 }
    until: rearchitect
    given:
      check.run: *three
      draft-fix/attempt:
        - { outcome: failed, outputs: { reason: It timed out. } }
        - { outcome: rejected, outputs: { replaced: its-files, places: [{ file: a.ts }] } }
        - { outcome: accepted }
      git.patch: [{ patch: A patch. }, { patch: "" }]
      apply_draft: { outcome: rejected, outputs: { reason: It skips a test. } }
    expect:
      rules: [take_draft.came_to_nothing, apply_draft.restored, take_draft.changed_nothing]
      with: { draft-fix/take_patch: [{ until: its-files }] }

  a person is given one file at a time, whatever the jobs:
    policy: { jobs: 3 }
    agent: manual
    given:
      check.run: *stalled_then_mended
    expect: { outcome: pass, never: make_drafts }

  when no private tree can be had, the files are taken in turn:
    policy: { jobs: 3 }
    given:
      check.run: *stalled_then_mended
      git.worktree: { error: No room. }
    expect: { outcome: pass, calls: { agent.edit: 10, after_change.next_file: 2 } }

  a prototype that helps is applied and measured:
    given:
      judge:
        [
          &flat { outputs: { errors: 1, all: 1, rank: [0, 1, 1] } },
          *flat,
          *flat,
          *flat,
          *flat,
          *flat,
          *flat,
          *flat,
          *flat,
          { outputs: { errors: 0, rank: [0, 0, 0] } },
        ]
    expect:
      outcome: pass
      rules:
        [
          plan_round.rearchitect,
          git.worktree,
          git.discard,
          rearchitect.promising,
          apply_prototype.accepted,
          judge.progress,
        ]

  a prototype is inspected again in the project:
    given:
      judge: *flat
      apply_prototype: { outcome: rejected }
    expect: { outcome: fail, rules: [apply_prototype.restored, plan_round.blockers] }

  a copy that cannot be made is a round without progress:
    given:
      check.run: { diagnostics: 1 }
      git.worktree: { error: The disk is full. }
    expect: { outcome: fail, rules: [prototype_failed, plan_round.blockers] }

  a run that ends with errors goes back to its best tree:
    given:
      check.run: [{ diagnostics: 3 }, { diagnostics: 1 }]
      git.snapshot: { id: other }
      keep: { id: best }
    expect:
      outcome: partial
      with:
        give_up: { snapshot: best }

  the self-assessment guides the next round:
    given:
      check.run: [*two, *two, *two, *two, { diagnostics: 0 }]
      assess: { summary: Look at the caller. }
    expect:
      with:
        agent.edit: [{}, {}, {}, { prompt: { contains: [Look at the caller., STALLED, THRASH, SAME ERROR] } }]
