# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# Making a recipe of the agent's fix. Five errors are of one kind, and its sample is the fifth.
playbook: health-fix

# The policy that these scenarios count on, so that they still hold in a project that has tuned it.
defaults:
  policy:
    { discover: true, format: true, max_failed_imports: 20, allow_check_edits: false, on_review: auto, max_trials: 8,
      max_refusals: 2, commit: own, push: false, partial_no_verify: false, allow_test_edits: false, flat_rounds: 2,
      thrash_edits: 3, same_error_attempts: 3, loop_window: 6, assess_every: 3, jobs: 1,
      recipes: [project, package, learned], recipe_trials: 3, large_group: 3, sample_size: 1, group_order: largest,
      samples_per_group: 3, recipe_tries: 3 }
  given:
    agent.edit: { summary: Changed a type. }
    check.run: [&five_left { diagnostics: 5 }, &four_left { diagnostics: 4 }, &green { diagnostics: 0 }]
    recipe.group:
      - groups: [&five { key: alike, fingerprints: [fingerprint-5, fingerprint-4, fingerprint-3, fingerprint-2, fingerprint-1] }]
      - groups: [{ key: alike, fingerprints: [fingerprint-4, fingerprint-3, fingerprint-2, fingerprint-1] }]
    recipe.derive:
      recipes: [&rename { id: rename, name: rename, text: rename, fingerprint: fingerprint-5, explains: 1, broad: { id: any, text: any } }]
    recipe.rewrite: { patch: a patch, sites: 4 }

scenarios:
  # ── The sample ──
  the agent fixes a sample, and a recipe from its edit fixes the rest with no call:
    expect:
      outcome: pass
      says: Kept it for next time, in recipe.yaml
      calls: { agent.edit: 1, agent.ask: 0 }
      outputs: { rounds: 1, agent_calls: 1, fixed_by: { recipes: 4, agent: 1 } }
      with:
        write_prompt: { errors: &fifth [{ fingerprint: fingerprint-5 }] }
        agent.edit: { prompt: { contains: These are 1 of 5 errors of one kind. } }
        recipe.derive: { fixed: *fifth }
        recipe.record: { text: rename, result: helped, sites: 4 }

  a few errors go to the agent all at once:
    given:
      check.run: [{ diagnostics: 2 }, *green]
    expect: { outcome: pass, with: { write_prompt: { errors: [{}, {}] } }, never: [recipe.group, recipe.derive] }

  so do many, when learned recipes are not wanted:
    policy: { recipes: [project] }
    given:
      check.run: &at_once [*five_left, *green]
    expect: { outcome: pass, with: { write_prompt: { errors: &all_five [{}, {}, {}, {}, {}] } }, never: [recipe.group, recipe.derive] }

  or when they cannot be grouped:
    given:
      check.run: *at_once
      recipe.group: { error: A file is too large. }
    expect: { outcome: pass, says: A file is too large., with: { write_prompt: { errors: *all_five } } }

  an error that hides others is mended before any sample is taken:
    until: attempt
    given:
      check.run: { diagnostics: [{ kind: syntax }, {}, {}, {}, {}] }
    expect: { with: { write_prompt: { errors: *all_five } } }

  the largest group comes first:
    until: attempt
    given: &two_groups
      check.run: { diagnostics: 8 }
      recipe.group: { groups: [{ key: fewer, fingerprints: [fingerprint-8, fingerprint-7, fingerprint-6] }, *five] }
    expect: { with: { write_prompt: { errors: *fifth } } }

  unless the policy says otherwise:
    until: attempt
    policy: { group_order: smallest, sample_size: 2 }
    given: *two_groups
    expect: { with: { write_prompt: { errors: [{ fingerprint: fingerprint-7 }, { fingerprint: fingerprint-8 }] } } }

  an agent that has stalled on a sample gets all the errors:
    given:
      check.run: [*five_left, *five_left, *five_left, *green]
      recipe.group: { groups: [*five] }
    expect: { outcome: pass, with: { write_prompt: [{ errors: *fifth }, { errors: *fifth }, { errors: *all_five }] } }

  a group gets only so many samples:
    policy: { samples_per_group: 1 }
    given:
      check.run: [*five_left, *four_left, &three_left { diagnostics: 3 }, *green]
      recipe.rewrite: { patch: a patch, sites: [{ fingerprint: fingerprint-4 }] }
    expect: { outcome: pass, with: { write_prompt: [{ errors: *fifth }, { errors: [{}, {}, {}] }] }, never: agent.ask }

  # ── From the edit alone ──
  a fix that was undone teaches nothing:
    policy: { max_rounds: 2 }
    given:
      attempt: { outcome: rejected, outputs: { rule: added_suppression, reason: It added a suppression. } }
    expect: { outcome: fail, never: recipe.derive }
    safety: { never: [recipe.record, git.commit] }

  nor does one that the agent calls a one-off:
    given:
      agent.edit: { summary: "ONE-OFF: each caller needs its own default." }
    expect:
      outcome: pass
      with: { write_prompt: &sample_then_rest [{ errors: *fifth }, { errors: [{}, {}, {}, {}] }] }
      never: [recipe.derive, agent.ask]

  an edit that the same change made in two ways is not repeated:
    policy: { recipe_tries: 0 }
    given:
      recipe.derive: { recipes: [{ <<: *rename, is_contradicted: true }] }
    expect: { outcome: pass, with: { write_prompt: *sample_then_rest }, never: [recipe.rewrite, agent.ask] }

  nor one that may be only half of the fix:
    until: ask_for_recipe
    given:
      recipe.derive: { recipes: [*rename], edits_elsewhere: 1 }
    expect: { rules: close_lesson.worth_asking, never: recipe.rewrite }

  the same edit at the calls of two functions is made at those of any:
    given:
      recipe.derive: { recipes: [*rename, { <<: *rename, id: other, text: other }] }
    expect: { outcome: pass, with: { recipe.rewrite: [{ recipe: any }] } }

  what the agent has repeated by hand until none is left is kept for the next project:
    given:
      check.run: *at_once
      recipe.derive: &proven { recipes: [{ <<: *rename, explains: 5 }] }
    expect: { outcome: pass, with: { recipe.record: { text: rename, result: helped } }, never: recipe.rewrite }

  a recipe that cannot be kept loses no fix:
    given:
      check.run: *at_once
      recipe.derive: *proven
      recipe.record: { error: The disk is full. }
    expect: { outcome: pass, says: The disk is full., calls: { git.commit: 1 } }

  without ast-grep, the agent gets the rest:
    given:
      recipe.derive: { error: { code: no-ast-grep, message: ast-grep is not installed. } }
    expect:
      outcome: pass
      says: No recipe was learned. ast-grep is not installed.
      with: { write_prompt: *sample_then_rest }
      calls: { recipe.derive: 1, agent.ask: 0 }

  # ── From the agent ──
  when none follows from the edit, the agent writes one:
    given:
      recipe.derive: &not_local { recipes: [], outline: ["name: identifier"] }
      agent.ask: &answer { reply: { recipe: a recipe } }
      recipe.verify: &verified { is_for: 1, matched: 1, recipe: { id: written, name: written, text: written } }
    expect:
      outcome: pass
      says: The agent wrote the recipe written.
      calls: { agent.edit: 1, agent.ask: 1 }
      outputs: { rounds: 1, agent_calls: 2, fixed_by: { recipes: 4, agent: 1 } }
      with:
        ask_for_recipe: { fixed: *fifth, others: [{}, {}, {}, {}], outline: ["name: identifier"] }
        recipe.record: { text: written, result: helped }

  if that holds nowhere either, it is not asked again, and gets the rest:
    given:
      check.run: [*five_left, *four_left, *four_left, *four_left, *green]
      agent.ask: *answer
      recipe.verify: *verified
    expect:
      outcome: pass
      rules: [sort_out_sites.none_holds, agent.ask, sort_out_sites.none_holds, close_lesson.barren]
      calls: { agent.edit: 2, agent.ask: 1 }
      outputs: { agent_calls: 3, fixed_by: { recipes: 0, agent: 5 } }
      with: { write_prompt: *sample_then_rest }

  it is not asked for a recipe for the last few errors:
    given:
      check.run: [*five_left, { diagnostics: 2 }, *green]
      recipe.derive: *not_local
    expect: { outcome: pass, calls: { agent.edit: 2, agent.ask: 0 } }

  nor for another recipe when a rule has stopped the first:
    policy: { max_rounds: 2 }
    given:
      change.inspect: [{}, { casts_added: 4 }]
    expect: { outcome: partial, rules: apply_recipe.refused, outputs: { fixed_by: { recipes: 0, agent: 1 } }, never: agent.ask }

  nor once the run is told to finish:
    resumes: [{ before: before_fixer, visit: 2, finishing: true }]
    given: { recipe.derive: *not_local }
    expect: { outcome: partial, calls: { agent.ask: 0, git.commit: 1 } }
